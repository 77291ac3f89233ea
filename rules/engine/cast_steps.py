"""Casting a spell or using a talent or item, as steps."""

from collections.abc import Iterable, Sequence

from rules.character.gear import remove_item
from rules.character.timed_effects import break_effects, end_effects
from rules.character.usables import Usable
from rules.checks.rolling import settle_open_roll
from rules.combat.actions import Intent, permit, spend_action
from rules.combat.attacks import AttackPlan, declare_attack
from rules.combat.creature_checks import roll_check
from rules.combat.enemies import resistance_tn
from rules.combat.granted_attacks import take_granted_attack
from rules.dice.pool import Pool
from rules.engine.attack_steps import opening_steps
from rules.engine.deeds.contests import result_of, spellcraft_check
from rules.engine.deeds.dispatch import only_if
from rules.engine.results import Announced, Results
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
from rules.magic.spell_checks import is_binding_hindered
from rules.model.catalogue import BookEntry, Spell
from rules.model.creatures import Character, Creature, Monster
from rules.model.deed_state import EVERY_BODY, DeedState, TriggerEvent
from rules.model.deeds import ApplyDeed, ChooseDeed, ContestDeed, DamageDeed, Deed, DispelDeed, ResistDeed
from rules.model.events import BindingFailed, CastingEnded, ResistanceUnmet, Rolled
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.steps import (
    CANCEL,
    AmendStep,
    CastStep,
    DeedStep,
    MenuOption,
    Prompt,
    SeparateAction,
    SpreadStep,
    TriggerStep,
    deed_steps,
)
from rules.model.timed_effects import Casting
from rules.modifiers.amounts import evaluate
from rules.modifiers.health import full_health, state
from rules.modifiers.prepared import SPELLCRAFT
from rules.modifiers.weapons import spell_as_weapon

_ORDER, _NOBODY = "order", "nobody"


def _checked_usable(scene: Scene, step: CastStep) -> tuple[Creature, Usable, list[str]]:
    """Return the actor, what they use, and notes of what a GM has allowed. Refuse if they cannot use it now."""
    actor = scene.creature(step.actor)
    usable = usable_of(scene, actor, step.key)
    entry = usable.entry
    notes = check_ready(scene, actor, usable, by_gm=step.by_gm)
    if not (aura_of(scene, actor, usable) or (usable.timed and entry.free)):
        spell = entry if isinstance(entry, Spell) else None
        attacked = (
            [target_id for target_id in step.targets or () if target_id != actor.id]
            if spell and spell.type == "attack"
            else []
        )
        maneuvers = step.maneuvers if spell and spell.attack else []
        notes += permit(scene, actor, Intent(maneuvers, spell=spell, attacked=attacked), by_gm=step.by_gm)
    return actor, usable, notes


def rolls_a_test(entry: BookEntry) -> bool:
    """Return whether whoever uses the entry makes a test, and so can Invoke Order."""
    tested = (
        isinstance(deed, ContestDeed | DispelDeed) or (isinstance(deed, ResistDeed) and deed.to == "self")
        for deed in entry.do
    )
    return entry.test is not None or bool(isinstance(entry, Spell) and entry.attack) or any(tested)


def ask(scene: Scene, step: CastStep) -> Prompt | None:
    """Ask for the entry's choice and then for its targets, where the command left them out."""
    try:
        actor, usable, _ = _checked_usable(scene, step)
    except RuleError:
        return None
    entry, cancel = usable.entry, {CANCEL: "Cancel"}
    title = f"{actor.name}: {entry.name}"
    if entry.choose and step.choice is None and (choices := choices_for(scene, actor, entry)):
        options = [MenuOption(key, name) for name, key in choices]
        return Prompt(step.user, title, [entry.summary], cancel, options=options)
    if step.targets is not None or entry.target == "self":
        return None
    buttons = {_NOBODY: "Nobody else" if entry.target == "aura" else "✋ Someone not listed"}
    if rolls_a_test(entry) and isinstance(actor, Character):
        buttons[_ORDER] = "Order: on" if step.order else "Order: off"
    reach = (entry.area or entry.range) if isinstance(entry, Spell) else None
    possible = possible_targets(scene, actor, entry)
    options = [MenuOption(str(each.id), each.name, state(scene, each).label) for each in possible[: TARGET_LIMIT * 2]]
    details = [
        entry.summary,
        f"Choose who is {reach}." if reach and entry.fills_an_area else "Choose a target.",
    ]
    if unlisted := len(possible) - len(options):
        details.append(f"{unlisted} more are not listed. The command's target option can name any of them.")
    return Prompt(step.user, title, details, buttons | cancel, options=options, most=most_targets(scene, actor, entry))


def perform(scene: Scene, step: CastStep, answer: str | None) -> Results:
    """Cast or use the entry or, where there is an answer, return the step with that answer filled in."""
    actor, usable, notes = _checked_usable(scene, step)
    entry = usable.entry
    if answer is not None:
        return [_with_answer(step, entry, answer)]
    if entry.choose and step.choice is None:
        example = Hint.USE_NAMED_WITH_CHOICE.with_values(entry.name, "Torch")
        if isinstance(entry, Spell):
            example = Hint.CAST_NAMED_WITH_CHOICE.with_values(entry.name, "Torch")
        raise RuleError(
            f"Say what {entry.name} makes." if entry.choose == "item" else "There is nothing to choose.", example
        )
    if step.order and not (rolls_a_test(entry) and isinstance(actor, Character)):
        raise RuleError(f"{actor.name} makes no test for {entry.name} that could take Order.", Hint.SHOW_SPELLS)
    targets = [*map(scene.creature, step.targets or ())]
    check_targets(scene, actor, entry, targets, step.maneuvers)
    if aura := aura_of(scene, actor, usable):
        return _move_aura(scene, actor, entry, aura, targets)
    casting = new_casting(scene, actor, usable)
    if isinstance(entry, Spell) and entry.attack and targets:
        plan = AttackPlan(
            [actor], targets, spell_as_weapon(entry), step.maneuvers, step.order, spell=entry, bond=casting
        )
        attack = declare_attack(scene, step.user, plan, by_gm=step.by_gm)
        attack.notes = list(dict.fromkeys(notes + attack.notes))
        return [*opening_steps(scene, attack), _cue_cast(actor, targets)]
    deed_state = _pay_for(scene, actor, usable, casting, step)
    released = _release_last_victim(scene, entry, casting, targets)
    return [
        Announced(actor, entry, targets, notes),
        *released,
        *_casting_steps(scene, actor, entry, deed_state, targets),
    ]


def _release_last_victim(scene: Scene, entry: BookEntry, casting: Casting, targets: list[Creature]) -> Results:
    """End a contested talent's hold on its last victim when it is turned on someone new, whoever then wins."""
    if not any(isinstance(deed, ContestDeed) for deed in entry.do):
        return []
    earlier = maintained(scene, casting.caster, casting.key)
    if len(earlier) < casting.most or {each.id for each in carriers(scene, earlier[0])} & {each.id for each in targets}:
        return []
    end_casting(scene, earlier[0])
    return [CastingEnded(casting=casting.name, replaced=True)]


def _with_answer(step: CastStep, entry: BookEntry, answer: str) -> CastStep:
    if entry.choose and step.choice is None:
        return step.model_copy(update={"choice": answer})
    if answer == _ORDER:
        return step.model_copy(update={"order": not step.order})
    return step.model_copy(update={"targets": [] if answer == _NOBODY else [*map(int, answer.split(","))]})


def _pay_for(scene: Scene, actor: Creature, usable: Usable, casting: Casting, step: CastStep) -> DeedState:
    """Spend the action and any consumable, and return the state that the entry's deeds start from."""
    item, timed = usable.item, usable.timed
    values = {"health": full_health(scene, actor), "item-power": item.magic.power if item and item.magic else 0}
    deed_state = DeedState(
        name=usable.name, actor=actor.id, source=actor.id, bond=casting, values=values, order=step.order
    )
    deed_state.chosen = [step.choice] if step.choice else []
    deed_state.bodies = EVERY_BODY if usable.entry.fills_an_area else 1
    if timed:
        timed.tried_day = scene.campaign.day
        deed_state.name = deed_state.timed = timed.name
        deed_state.source, deed_state.bond, deed_state.values = timed.source or actor.id, timed.bond, timed.values
    if item and item.consumable and isinstance(actor, Character):
        remove_item(actor, item, 1)
    granted = take_granted_attack(actor) if casting.type == "attack" else None
    if granted:
        deed_state.boost = granted
    elif not usable.entry.free:
        spend_action(scene, actor.id)
    if casting.type == "attack":
        break_effects(scene, actor, "attack")
    return deed_state


def _target_deeds(entry: BookEntry) -> list[Deed]:
    """Return the deeds that the entry does to each of its targets."""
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


def _casting_steps(
    scene: Scene, actor: Creature, entry: BookEntry, deed_state: DeedState, targets: list[Creature]
) -> Results:
    """Make the entry's own test, if it has one, and return the steps that do its deeds."""
    target_ids = [actor.id] if entry.target == "self" else [each.id for each in targets]
    steps: Results = []
    if entry.target == "aura":
        # The caster's own part runs out with the others'.
        rounds = max((deed.rounds for deed in entry.do if isinstance(deed, ApplyDeed)), default=0)
        steps += deed_steps(
            [ApplyDeed(kind="apply", to="self", effects=entry.gives or [], benefit=True, rounds=rounds)], deed_state
        )
        target_ids = [target_id for target_id in target_ids if target_id != actor.id or entry.do]
        if not target_ids:
            return steps
    spread_step = SpreadStep(work=deed_state, deeds=_target_deeds(entry), targets=target_ids)
    attack = entry.attack if isinstance(entry, Spell) else None
    spread_step.touches = isinstance(entry, Spell) and entry.is_touch_attack
    check = spellcraft_check(scene, actor, deed_state, targets)
    if is_binding_hindered(scene, actor, entry, check):
        spread_step.rolls = [roll_check(scene, actor, check, tn=0).id]
        return [*steps, AmendStep(roll=spread_step.rolls[0]), spread_step]
    if entry.test is None and not (attack and not attack.sure):
        return [*steps, spread_step]
    if bonus := evaluate(scene, actor, entry.test or 0):
        check.boost = (entry.name, Pool(flat=bonus))
    spread_step.overcomes = isinstance(entry, Spell) and entry.overcomes
    spread_step.rolls = [roll_check(scene, actor, check, order=deed_state.order).id]
    deed_state.order = False
    return [*steps, AmendStep(roll=spread_step.rolls[0], always=True), spread_step]


def _move_aura(scene: Scene, actor: Creature, entry: BookEntry, casting: Casting, targets: list[Creature]) -> Results:
    """Change who is inside an aura, which takes no action. Whoever stays in it keeps what they have."""
    target_ids, inside = {each.id for each in targets}, {each.id for each in carriers(scene, casting)}
    for creature_id in inside - target_ids - {actor.id}:
        end_effects(scene, creature_id, lambda effect: effect.until == "maintained" and effect.bond == casting)
    lasting = [deed for deed in _target_deeds(entry) if isinstance(deed, ApplyDeed)]
    deed_state = DeedState(name=entry.name, actor=actor.id, source=actor.id, bond=casting, bodies=EVERY_BODY)
    steps = (
        step
        for creature_id in sorted(target_ids - inside)
        for step in deed_steps(lasting, deed_state.model_copy(update={"target": creature_id}))
    )
    return [Announced(actor, entry, targets, [], moves_aura=True), *steps]


def _cue_cast(actor: Creature, targets: Iterable[Creature]) -> TriggerStep:
    """Return the step that lets the caster's triggers answer a casting on others."""
    return TriggerStep(cues=[TriggerEvent("cast", actor.id, each.id) for each in targets if each.id != actor.id])


def spread(scene: Scene, step: SpreadStep) -> Results:
    """Settle the casting's test, and return its deeds for each target.

    Targets get separate actions, so that players who must answer for themselves do so side by side.
    """
    deed_state = step.work
    results: Results = []
    actor = scene.read_or_none(deed_state.actor)
    if actor is None or not all(map(scene[Roll].get, step.rolls)):
        return []
    for roll in map(scene[Roll].get_or_create, step.rolls):
        settle_open_roll(scene, roll.roller, roll.id)
        results.append(Rolled(who=actor.mention, result=result_of(roll)))
        if not roll.succeeded:
            return [*results, BindingFailed(cause=deed_state.name)]
        deed_state.values["result"] = max(0, result_of(roll).total)
    one_action = len(step.targets) < 2 or any(isinstance(deed, ContestDeed | DispelDeed) for deed in step.deeds)
    targets: Sequence[int | None] = step.targets or [None]
    for target_id in targets:
        target = scene.read_or_none(target_id)
        if step.overcomes and isinstance(target, Character | Monster) and _resists(target, deed_state):
            results.append(ResistanceUnmet(who=target.mention, cause=deed_state.name))
            continue
        steps = _steps_for_target(step, target_id, target)
        if target_id and deed_state.bond and deed_state.bond.type and not deed_state.timed:
            steps.append(_cue_cast(actor, filter(None, [target])))
            if deed_state.bond.type == "augment":
                steps.append(TriggerStep(cues=[TriggerEvent("augmented", target_id, bond=deed_state.bond)]))
        results += steps if one_action else [SeparateAction(steps)]
    return results


def _resists(target: Creature, deed_state: DeedState) -> bool:
    return deed_state.values.get("result", 0) < resistance_tn(target.power)


def _steps_for_target(step: SpreadStep, target_id: int | None, target: Creature | None) -> list[DeedStep | TriggerStep]:
    """Return the steps that do a casting's deeds to one target, after their wards have answered any touch."""
    deeds, steps = step.deeds, list[DeedStep | TriggerStep]()
    if step.overcomes and not isinstance(target, Character | Monster):
        deeds = [only_if("✋ Does it meet their Resistance TN?", deeds)]
    if step.touches and target:
        touch = TriggerEvent("targeted", target.id, step.work.actor, SPELLCRAFT, ("touch", "magic"))
        steps.append(TriggerStep(cues=[touch]))
    return [*steps, *deed_steps(deeds, step.work.model_copy(update={"target": target_id}))]
