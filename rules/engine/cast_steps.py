"""Casting a spell or using a talent or item, as steps."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.character.gear import remove_item
from rules.character.timed_effects import break_effects, end_effects
from rules.character.usables import Usable
from rules.checks.rolling import settle_open_roll
from rules.combat.actions import Intent, permit, spend_action
from rules.combat.attacks import AttackPlan, declare_attack
from rules.combat.creature_checks import roll_check
from rules.dice.pool import Pool
from rules.engine.attack_steps import opening_steps
from rules.engine.deeds.contests import spellcraft_check
from rules.errors import RuleError
from rules.hints import Hint
from rules.magic.casting import (
    TARGET_LIMIT,
    aura_of,
    check_ready,
    check_targets,
    choices_for,
    most_targets,
    new_casting,
    possible_targets,
    usable_of,
)
from rules.magic.maintaining import carriers, end_casting, maintained
from rules.model.catalogue import BookEntry, Spell
from rules.model.creatures import Character, Creature
from rules.model.deed_state import DeedState, News, TriggerEvent
from rules.model.deeds import ApplyDeed, ChooseDeed, ContestDeed, DamageDeed, Deed, DispelDeed, ResistDeed
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import (
    CANCEL,
    AmendStep,
    CastStep,
    DeedStep,
    Prompt,
    SeparateAction,
    SpreadStep,
    TriggerStep,
    deed_steps,
)
from rules.model.timed_effects import Casting
from rules.modifiers.amounts import evaluate
from rules.modifiers.health import full_health, state
from rules.modifiers.weapons import spell_as_weapon

_ORDER, _NOBODY = "order", "nobody"


class Announced(NamedTuple):
    actor: Creature
    news: str
    entry: BookEntry
    notes: list[str]


def _opened(scene: Scene, step: CastStep) -> tuple[Creature, Usable, list[str]]:
    actor = scene.creature(step.actor)
    usable = usable_of(scene, actor, step.key)
    entry = usable.entry
    notes = check_ready(scene, actor, usable, by_gm=step.by_gm)
    if not (aura_of(scene, actor, usable) or (usable.timed and entry.free)):
        spell = entry if isinstance(entry, Spell) else None
        attacked = [key for key in step.targets or () if key != actor.id] if spell and spell.type == "attack" else []
        notes += permit(scene, actor, Intent(spell=spell, attacked=attacked), by_gm=step.by_gm)
    return actor, usable, notes


def rolls_a_test(entry: BookEntry) -> bool:
    """Whether its user does, and so can Invoke Order."""
    own = (
        isinstance(deed, ContestDeed | DispelDeed) or (isinstance(deed, ResistDeed) and deed.to == "self")
        for deed in entry.do
    )
    return entry.test is not None or bool(isinstance(entry, Spell) and entry.attack) or any(own)


def ask(scene: Scene, step: CastStep) -> Prompt | None:
    try:
        actor, usable, _ = _opened(scene, step)
    except RuleError:
        return None
    entry, cancel = usable.entry, {CANCEL: "Cancel"}
    title = f"{actor.name}: {entry.name}"
    if entry.choose and step.choice is None and (choices := choices_for(scene, actor, entry)):
        options = [(key, name, "") for name, key in choices]
        return Prompt(step.user, title, [entry.summary], cancel, options=options)
    if step.targets is not None or entry.target == "self":
        return None
    buttons = {_NOBODY: "Nobody else" if entry.target == "aura" else "✋ Someone not listed"}
    if rolls_a_test(entry) and isinstance(actor, Character):
        buttons[_ORDER] = "Order: on" if step.order else "Order: off"
    reach = getattr(entry, "range", None)
    possible = possible_targets(scene, actor, entry)
    options = [(str(each.id), each.name, state(scene, each).label) for each in possible[: TARGET_LIMIT * 2]]
    details = [
        entry.summary,
        f"Choose who is {reach}." if reach and entry.target in ("aura", "others", "several") else "Choose a target.",
    ]
    if unlisted := len(possible) - len(options):
        details.append(f"{unlisted} more are not listed. The command's target option can name any of them.")
    return Prompt(step.user, title, details, buttons | cancel, options=options, most=most_targets(scene, actor, entry))


def perform(scene: Scene, step: CastStep, answer: str | None) -> list[object]:
    actor, usable, notes = _opened(scene, step)
    entry = usable.entry
    if answer is not None:
        return [_answered(step, entry, answer)]
    if entry.choose and step.choice is None:
        example = f"/{'cast' if isinstance(entry, Spell) else 'use'} name:{entry.name} choice:Torch"
        raise RuleError(
            f"Say what {entry.name} makes." if entry.choose == "item" else "There is nothing to choose.", example
        )
    if step.order and not (rolls_a_test(entry) and isinstance(actor, Character)):
        raise RuleError(f"{actor.name} makes no test for {entry.name} that could take Order.", Hint.SHOW_SPELLS)
    targets = [*map(scene.creature, step.targets or ())]
    check_targets(scene, actor, entry, targets, step.maneuvers)
    if aura := aura_of(scene, actor, usable):
        return _move_aura(scene, actor, entry, aura, targets)
    bond = new_casting(scene, actor, usable)
    if isinstance(entry, Spell) and entry.attack and targets:
        plan = AttackPlan([actor], targets, spell_as_weapon(entry), step.maneuvers, step.order, spell=entry, bond=bond)
        attack = declare_attack(scene, step.user, plan, by_gm=step.by_gm)
        attack.notes = list(dict.fromkeys(notes + attack.notes))
        return [*opening_steps(scene, attack), _cast_at(actor, targets)]
    work = _begin(scene, actor, usable, bond, step)
    aimed = f" on {', '.join(each.mention for each in targets)}" if targets and targets != [actor] else ""
    news = f"{'casts' if isinstance(entry, Spell) else 'uses'} {entry.name}{aimed}"
    released = _release(scene, entry, bond, targets)
    return [Announced(actor, news, entry, notes), *released, *_unfold(scene, actor, entry, work, targets)]


def _release(scene: Scene, entry: BookEntry, bond: Casting, targets: list[Creature]) -> list[News]:
    """Turning a contested talent on someone new frees its last victim, whoever then wins."""
    earlier = (
        maintained(scene, bond.caster, bond.key) if any(isinstance(deed, ContestDeed) for deed in entry.do) else []
    )
    if len(earlier) < bond.most or {each.id for each in carriers(scene, earlier[0])} & {each.id for each in targets}:
        return []
    end_casting(scene, earlier[0])
    return [News(text=f"The earlier {bond.name} ends.")]


def _answered(step: CastStep, entry: BookEntry, answer: str) -> CastStep:
    if entry.choose and step.choice is None:
        return step.model_copy(update={"choice": answer})
    if answer == _ORDER:
        return step.model_copy(update={"order": not step.order})
    return step.model_copy(update={"targets": [] if answer == _NOBODY else [*map(int, answer.split(","))]})


def _begin(scene: Scene, actor: Creature, usable: Usable, bond: Casting, step: CastStep) -> DeedState:
    """Spend what it costs."""
    item, timed = usable.item, usable.timed
    values = {"health": full_health(scene, actor), "item-power": item.magic.power if item and item.magic else 0}
    work = DeedState(name=usable.name, actor=actor.id, source=actor.id, bond=bond, values=values, order=step.order)
    work.chosen = [step.choice] if step.choice else []
    if timed:
        timed.tried_day = scene.campaign.day
        work.name = work.timed = timed.name
        work.source, work.bond, work.values = timed.source or actor.id, timed.bond, timed.values
    if item and item.consumable and isinstance(actor, Character):
        remove_item(actor, item, 1)
    if not usable.entry.free:
        spend_action(scene, actor.id)
    if bond.type == "attack":
        break_effects(scene, actor, "attack")
    return work


def _for_each_target(entry: BookEntry) -> list[Deed]:
    if isinstance(entry, Spell) and entry.attack:
        # There is no Defense to meet, so the table says whether it hits.
        damage = [DamageDeed(kind="damage", dice=entry.attack.damage, own=True)] if entry.attack.damage else []
        return [
            ChooseDeed(
                kind="choose",
                to="self",
                question="✋ Does it hit?",
                options={"A hit": [*damage, *entry.do], "A miss": []},
            )
        ]
    gift: list[Deed] = [] if entry.gives is None else [ApplyDeed(kind="apply", effects=entry.gives, benefit=True)]
    return (entry.do or gift) if entry.target == "aura" else gift + entry.do


def _unfold(scene: Scene, actor: Creature, entry: BookEntry, work: DeedState, targets: list[Creature]) -> list[object]:
    keys = [actor.id] if entry.target == "self" else [each.id for each in targets]
    steps: list[object] = []
    if entry.target == "aura":
        # The caster's own part runs out with the others'.
        rounds = max((deed.rounds for deed in entry.do if isinstance(deed, ApplyDeed)), default=0)
        steps += deed_steps(
            [ApplyDeed(kind="apply", to="self", effects=entry.gives or [], benefit=True, rounds=rounds)], work
        )
        keys = [key for key in keys if key != actor.id or entry.do]
        if not keys:
            return steps
    spread = SpreadStep(work=work, deeds=_for_each_target(entry), targets=keys)
    attack = entry.attack if isinstance(entry, Spell) else None
    if entry.test is None and not (attack and not attack.sure):
        return [*steps, spread]
    check = spellcraft_check(scene, work)
    check.boost = (entry.name, Pool(flat=bonus)) if (bonus := evaluate(scene, actor, entry.test or 0)) else None
    spread.rolls = [roll_check(scene, actor, check, order=work.order).id]
    work.order = False
    return [*steps, AmendStep(roll=spread.rolls[0], always=True), spread]


def _move_aura(scene: Scene, actor: Creature, entry: BookEntry, bond: Casting, targets: list[Creature]) -> list[object]:
    """It takes no action. Those who stay in it keep what they have."""
    keys, inside = {each.id for each in targets}, {each.id for each in carriers(scene, bond)}
    for key in inside - keys - {actor.id}:
        end_effects(scene, key, lambda effect: effect.until == "maintained" and effect.bond == bond)
    lasting = [deed for deed in _for_each_target(entry) if isinstance(deed, ApplyDeed)]
    work = DeedState(name=entry.name, actor=actor.id, source=actor.id, bond=bond)
    steps = (
        step for key in sorted(keys - inside) for step in deed_steps(lasting, work.model_copy(update={"target": key}))
    )
    news = f"keeps {entry.name} over {', '.join(each.mention for each in targets) or 'nobody else'}"
    return [Announced(actor, news, entry, []), *steps]


def _cast_at(actor: Creature, targets: Iterable[Creature]) -> TriggerStep:
    return TriggerStep(cues=[TriggerEvent("cast", actor.id, each.id) for each in targets if each.id != actor.id])


def spread(scene: Scene, step: SpreadStep, _answer: str | None) -> list[object]:
    """Players who must answer for themselves do so side by side."""
    work, results = step.work, list[object]()
    actor = scene.read_or_none(work.actor)
    if actor is None or not all(map(scene[Roll].get, step.rolls)):
        return []
    for roll in map(scene[Roll].get_or_create, step.rolls):
        settle_open_roll(scene, roll.roller, roll.id)
        work.values["result"] = max(0, roll.throws[0].total)
        results.append(News(text=f"{actor.mention}: {roll.title} {roll.throws[0].total}.", roll=roll.id))
    alone = len(step.targets) < 2 or any(isinstance(deed, ContestDeed | DispelDeed) for deed in step.deeds)
    targets: Sequence[int | None] = step.targets or [None]
    for key in targets:
        steps: list[DeedStep | TriggerStep] = [*deed_steps(step.deeds, work.model_copy(update={"target": key}))]
        if key and work.bond and work.bond.type and not work.timed:
            steps.append(_cast_at(actor, filter(None, [scene.read_or_none(key)])))
            steps += (
                [TriggerStep(cues=[TriggerEvent("augmented", key, bond=work.bond)])]
                if work.bond.type == "augment"
                else []
            )
        results += steps if alone else [SeparateAction(steps)]
    return results
