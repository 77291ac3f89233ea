"""What may be cast or used, on whom, and with what choice."""

from typing import assert_never

from rules.character.usables import Usable, spell_usable, usables
from rules.combat.actions import refuse_unless_gm
from rules.combat.maneuvers import targets_each
from rules.errors import RuleError
from rules.hints import Hint
from rules.magic.maintaining import casting_limit, maintained
from rules.model.catalogue import BookEntry, Spell
from rules.model.creatures import Character, Creature, Enemy, Guest, Monster, is_hazard
from rules.model.deeds import ChooseDeed, ContestDeed, DispelDeed
from rules.model.scene import Scene
from rules.model.timed_effects import Casting
from rules.model.traits import Attribute, State
from rules.modifiers.amounts import evaluate
from rules.modifiers.health import state
from rules.modifiers.held_entries import limit_bonus, talents
from rules.modifiers.prepared import castable_spells
from rules.modifiers.sources import company
from rules.names import NAME_LIMIT, Keyed, clean, fold, pick

TARGET_LIMIT = 25
_EXAMPLE = Hint.CAST_ON_TARGETS


def spells_to_name(scene: Scene, caster: Creature) -> list[Usable]:
    """Return the spells that a caster could be told to cast, prepared ones first. For an enemy that is all of them."""
    known = scene.catalogue.spells if isinstance(caster, Enemy) else getattr(caster, "spells", ())
    return [spell_usable(scene, key) for key in dict.fromkeys([*castable_spells(scene, caster), *known])]


def spell_named(scene: Scene, caster: Creature, name: str) -> Usable:
    """Return the spell with exactly that name, or else the closest among the caster's own."""
    nameable = spells_to_name(scene, caster)
    exact = next((key for key, spell in scene.catalogue.spells.items() if fold(spell.name) == fold(name)), None)
    return spell_usable(scene, exact) if exact else pick(name, nameable, f"spell of {caster.name}'s", Hint.SHOW_SPELLS)


def talent_named(scene: Scene, user: Creature, name: str) -> Usable:
    """Return the creature's talent, item or offer of that name, or refuse one that is not used as an action."""
    active = [usable for usable in usables(scene, user) if not isinstance(usable.entry, Spell)]
    passive = [Usable(key, entry) for key, entry in talents(scene.catalogue, user) if not entry.target]
    named = pick(name, active + passive, f"talent or item that {user.name} can use", Hint.SHOW_SHEET)
    if not named.entry.target:
        how = "the table applies it" if named.entry.coverage == "narrative" else "it applies by itself"
        raise RuleError(f"{named.name} needs no action: {how}. {named.entry.summary}", Hint.SHOW_SHEET)
    return named


def usable_of(scene: Scene, actor: Creature, key: str) -> Usable:
    """Return what a stored key such as `spell.fireball` stands for, or refuse if the actor has lost it."""
    kind, _, name = key.partition(".")
    if kind == "spell" and name in scene.catalogue.spells:
        return spell_usable(scene, name)
    usable = next((each for each in usables(scene, actor) if each.key == key), None)
    if usable is None:
        raise RuleError(f"{actor.name} can no longer use that.", Hint.SHOW_SHEET)
    return usable


def aura_of(scene: Scene, actor: Creature, usable: Usable) -> Casting | None:
    """Return the actor's maintained casting of this aura, which casting it again only moves."""
    castings = maintained(scene, actor.id, usable.key) if usable.entry.target == "aura" else []
    return castings[-1] if castings else None


def check_ready(scene: Scene, actor: Creature, usable: Usable, *, by_gm: bool) -> list[str]:
    """Refuse what cannot be done now. Return a note where a GM allows it all the same."""
    entry, timed = usable.entry, usable.timed
    if isinstance(actor, Guest) and not timed:
        raise RuleError(f"{actor.name} has no sheet, so the table applies their spells.", Hint.NEW_CHARACTER)
    if getattr(actor, "dead", False):
        raise RuleError(f"{actor.name} is dead.", Hint.LIST_CHARACTERS)
    if timed and timed.offer and timed.offer.daily and timed.tried_day == scene.campaign.day:
        return refuse_unless_gm(f"{actor.name} has tried that today.", by_gm=by_gm, example=Hint.REST_PARTY)
    if not isinstance(entry, Spell) or aura_of(scene, actor, usable):
        return []
    if entry.type == "summons" and isinstance(actor, Monster) and actor.bond and _summoning_depth(scene, actor) > 1:
        raise RuleError("What a summons has summoned can summon nothing more.", Hint.SHOW_FIGHT)
    castings = maintained(scene, actor.id)
    if sum(casting.key == usable.key for casting in castings) >= casting_limit(scene, actor, usable):
        raise RuleError(
            f"{actor.name} is maintaining {entry.name}, so it cannot be cast again. Stop it first.", Hint.SHOW_SPELLS
        )
    if other := next(
        (held for held in castings if held.type == entry.type == "summons" and held.key != usable.key), None
    ):
        raise RuleError(
            f"{actor.name} is maintaining {other.name}, and can have one summons at a time.", Hint.SHOW_SPELLS
        )
    key = usable.key.removeprefix("spell.")
    if isinstance(actor, Enemy) or key in castable_spells(scene, actor):
        return []
    lack = "has not prepared" if key in getattr(actor, "spells", ()) else "does not know"
    return refuse_unless_gm(f"{actor.name} {lack} {entry.name}.", by_gm=by_gm, example=Hint.SHOW_SPELLS)


def _summoning_depth(scene: Scene, creature: Creature | None) -> int:
    """Return 0 for a creature that nobody summoned, 1 for its summons, 2 for theirs, and so on."""
    casting = creature.bond if isinstance(creature, Monster) else None
    if casting is None:
        return 0
    return 1 + _summoning_depth(scene, scene.read_or_none(casting.caster))


def most_targets(scene: Scene, actor: Creature, entry: BookEntry) -> int:
    """Return how many targets the actor can choose for one use of the entry."""
    if entry.fills_an_area:
        return TARGET_LIMIT
    twinned = isinstance(entry, Spell) and entry.type == "attack"
    return 1 + (limit_bonus(scene.catalogue, actor, "targets") if twinned else 0)


def possible_targets(scene: Scene, actor: Creature, entry: BookEntry) -> list[Creature]:
    """Return the creatures that the entry could be used on, read-only, the likeliest first."""
    if entry.target == "dead":
        fallen = (
            creature
            for creature in scene.everyone()
            if isinstance(creature, Enemy) and state(scene, creature) == State.DOWN
        )
        here = {creature.id for allied in (True, False) for creature in company(scene, actor, allied=allied)}
        return [
            *(creature for creature in scene[Character].read_all() if creature.dead),
            *(enemy for enemy in fallen if enemy.id in here),
        ]
    allies, foes = company(scene, actor), company(scene, actor, allied=False)
    is_attack = isinstance(entry, Spell) and entry.type == "attack"
    hostile = is_attack or any(isinstance(deed, ContestDeed | DispelDeed | ChooseDeed) for deed in entry.do)
    others = foes + allies if hostile or (entry.target == "aura" and entry.do) else allies + foes
    targets = [actor, *others] if entry.target == "anyone" else others
    return sorted(
        (creature for creature in targets if not is_hazard(creature)),
        key=lambda creature: hostile and state(scene, creature) == State.DOWN,
    )


def check_targets(
    scene: Scene, actor: Creature, entry: BookEntry, targets: list[Creature], maneuvers: list[str]
) -> None:
    """Refuse targets or maneuvers that the entry cannot take."""
    others = [each for each in targets if each.id != actor.id]
    if maneuvers and not (isinstance(entry, Spell) and entry.attack and targets):
        raise RuleError("Maneuvers go only with an attack against someone's Defense.", Hint.SHOW_SPELLS)
    if entry.target == "self" and others:
        raise RuleError(
            f"{entry.name} works only on {actor.name}. Leave out the target.", Hint.CAST_NAMED.with_values(entry.name)
        )
    if entry.target in ("other", "others") and len(others) < len(targets):
        raise RuleError(f"{entry.name} is for someone else.", _EXAMPLE)
    if len(targets) > (most := most_targets(scene, actor, entry) * targets_each(scene, maneuvers)):
        raise RuleError(f"{entry.name} takes {'one target' if most == 1 else f'{most} targets'} at most.", _EXAMPLE)
    for target in targets:
        if is_hazard(target):
            raise RuleError(f"{target.name} is a hazard, and cannot be a target.", Hint.SHOW_FIGHT)
        # An enemy has no death of its own, so a felled one counts as dead, but only for raising it.
        dead = target.dead if isinstance(target, Character) else (entry.target == "dead" and target.felled)
        if dead != (entry.target == "dead"):
            raise RuleError(f"{target.name} is {'dead' if dead else 'not dead'}.", Hint.LIST_CHARACTERS)


def choices_for(scene: Scene, actor: Creature, entry: BookEntry) -> list[Keyed]:
    """Return what the actor can choose from when using the entry. An item is typed, so it has no list."""
    catalogue = scene.catalogue
    match entry.choose:
        case "attribute":
            return [Keyed(each.label, each) for each in Attribute]
        case "skill" | "emphases":
            return [Keyed(skill.name, key) for key, skill in catalogue.skills.items()]
        case "known-spell":
            unready = [key for key in getattr(actor, "spells", ()) if key not in castable_spells(scene, actor)]
            return [Keyed(catalogue.spells[key].name, key) for key in unready]
        case "any-spell":
            have = [*getattr(actor, "spells", ()), *getattr(actor, "spellbook", ())]
            return [Keyed(spell.name, key) for key, spell in catalogue.spells.items() if key not in have]
        case "item" | None:
            return []
        case _:
            assert_never(entry.choose)


def read_choice(scene: Scene, actor: Creature, entry: BookEntry, text: str) -> str:
    """Return the key of the choice that the text names or, where an item is chosen, its name."""
    if entry.choose is None:
        raise RuleError(f"{entry.name} takes no choice.", Hint.CAST_NAMED.with_values(entry.name))
    if entry.choose == "item":
        example = Hint.CAST_NAMED_WITH_CHOICE.with_values(entry.name, "Rope")
        return clean(text, "An item's name", example, NAME_LIMIT - 12)
    text = scene.catalogue.vocabulary.get(fold(text), text)
    return pick(text, choices_for(scene, actor, entry), f"choice for {entry.name}", Hint.SHOW_SPELLS).key


def new_casting(scene: Scene, actor: Creature, usable: Usable) -> Casting:
    """Return a casting with a new id, to be carried by everything that this use brings about."""
    entry = usable.entry
    spell = entry if isinstance(entry, Spell) else None
    return Casting(
        id=scene.new_id(),
        caster=actor.id,
        key=usable.key,
        name=entry.name,
        type=spell.type if spell else None,
        usual=max(1, evaluate(scene, actor, entry.castings)),
        most=casting_limit(scene, actor, usable),
        aura=entry.target == "aura",
        bound=bool(spell and spell.bound),
        excused=bool(usable.item and usable.item.consumable)
        or all(each.key != usable.key for each in usables(scene, actor)),
    )


def default_targets(actor: Creature, entry: BookEntry) -> list[int] | None:
    """Return the targets where none is named: the actor, if it suits anyone and dispels nothing, or None to ask."""
    if entry.target == "anyone" and not any(isinstance(deed, DispelDeed) for deed in entry.do):
        return [actor.id]
    return None
