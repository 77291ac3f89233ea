"""The private cards behind a turn's buttons, and the public card of an action."""

from bot.features.fights.attack_setup import (
    AttackSetup,
    chosen_weapon,
    decode_maneuvers,
    encode_maneuvers,
    weapons_by_code,
)
from bot.features.shared.event_cards import entry_notes
from bot.ui.parts import Args, Block, Button, Card, Choice, Colour, Menu, Tap, menus
from bot.ui.text import bold, dotted, lines, plain, small
from rules.combat.actions import allowed_actions
from rules.combat.maneuvers import raised_tn, stacked_tn, targets_each
from rules.combat.order import is_down
from rules.combat.view import visible_state
from rules.combat.weapon_choice import weapons_of
from rules.model.catalogue import BookEntry
from rules.model.creatures import Character, Creature, is_group
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.modifiers.sources import company, is_foe

MOVE_AWAY = "Move away"
_STACK_SIZES = (4, 3, 2, 1)
"""A menu takes each choice once, and these add up to every count of a maneuver that stacks."""


def names_of(actors: list[Creature]) -> str:
    """Return the first creature's name, and how many more there are."""
    return actors[0].mention + (f" and {len(actors) - 1} more" if len(actors) > 1 else "")


def target_menus(
    scene: Scene, actors: list[Creature], tap: Tap, args: Args, *, foes: bool, least: int = 1, most: int = 1
) -> list[Block]:
    """Return the menus from which the actors' targets are chosen.

    They list the actors' allies or, with `foes`, everyone else with the other side first. The fallen come last.
    """
    fight = scene[Fight].get_or_create(scene[Combatant].get_or_create(actors[0].id).fight)
    side, actor_ids = is_foe(scene, actors[0].id), {actor.id for actor in actors}
    others = [
        other
        for other in scene.combatants(fight)
        if other.id not in actor_ids and (foes or is_foe(scene, other.id) == side)
    ]
    choices = []
    for combatant in sorted(others, key=lambda other: (is_down(scene, other), is_foe(scene, other.id) == side)):
        seen = visible_state(scene, scene.read(combatant.id))
        if seen.role != "hazard":
            defense = None if seen.defense is None else f"Defense {seen.defense}"
            choices.append(
                Choice(seen.name, combatant.id, dotted(seen.state.label, defense, seen.role, *seen.ailments))
            )
    if len(choices) < least:
        return ["There is nobody to choose." if foes else "There is no ally in this fight."]
    wanted = "a target" if foes else "an ally"
    return menus("Choose two targets" if least == 2 else f"Choose {wanted}", tap, args, choices, least, most)


def attack_setup_card(scene: Scene, actors: list[Creature], setup: AttackSetup) -> Card:
    """Return the card on which maneuvers, a weapon and Order are chosen. Choosing the target makes the attack."""
    first = actors[0]
    weapons, maneuvers = weapons_of(scene, first), decode_maneuvers(scene.catalogue, setup.maneuvers)
    weapon = chosen_weapon(weapons, setup.weapon) or weapons[0]
    raised = f"TN +{raised_tn(scene, first, weapon, maneuvers)}" if maneuvers else None
    blocks: list[Block] = [
        lines(
            f"### {plain(names_of(actors))}: attack",
            small(dotted(plain(weapon.label), raised, "choosing the target rolls")),
        )
    ]
    if choices := _maneuver_choices(scene, first, maneuvers):
        # What is chosen here replaces the maneuvers so far, so this id need not hold them.
        blocks.append(
            Menu("Add maneuvers", Tap.ATTACK_MANEUVERS, setup._replace(maneuvers=""), choices, 0, len(choices))
        )
    if len(weapons) > 1:
        choices = [Choice(item.label, code, chosen=item is weapon) for code, item in weapons_by_code(weapons).items()]
        blocks += menus("Weapon", Tap.ATTACK_WEAPON, setup, choices)
    if isinstance(first, Character):
        toggled = setup._replace(order=int(not setup.order))
        blocks.append([Button("Order: on" if setup.order else "Order: off", Tap.ATTACK_SETUP, toggled)])
    targets = targets_each(scene, maneuvers)
    # One group of minions has bodies enough for a Cleave.
    has_group = any(is_group(foe) and not foe.felled for foe in company(scene, first, allied=False))
    least = 1 if has_group else targets
    blocks += target_menus(scene, actors, Tap.ATTACK_AT, setup, foes=True, least=least, most=targets * len(actors))
    return Card(blocks, Colour.FIGHT, private=True)


def _maneuver_choices(scene: Scene, attacker: Creature, chosen: list[str]) -> list[Choice]:
    """Return the maneuvers that can be added to an attack, with the chosen ones ticked."""
    choices = []
    for key in allowed_actions(scene, scene[Combatant].get_or_create(attacker.id)).maneuvers:
        maneuver, unticked = scene.catalogue.maneuvers[key], chosen.count(key)
        if maneuver.tn is None:
            continue
        for times in _STACK_SIZES if maneuver.stacks else (1,):
            name = f"{maneuver.name} ×{times}" if maneuver.stacks else maneuver.name
            label, ticked = f"{name} (+{stacked_tn(maneuver, times)} TN)", unticked >= times
            choices.append(Choice(label, encode_maneuvers([key] * times), maneuver.summary, ticked))
            if ticked:
                unticked -= times
    return choices


def maneuvers_card(scene: Scene, actors: list[Creature], args: Args) -> Card:
    """Return the menu of maneuvers that those who are up can use."""
    maneuvers = (
        (key, scene.catalogue.maneuvers[key])
        for key in allowed_actions(scene, scene[Combatant].get_or_create(actors[0].id)).maneuvers
    )
    choices = [
        Choice(maneuver.name + (f" (attack, +{maneuver.tn} TN)" if maneuver.tn else ""), key, maneuver.summary)
        for key, maneuver in maneuvers
    ]
    choices.append(
        Choice(MOVE_AWAY, MOVE_AWAY, "Not an action. Aggressive and Focused enemies whom you leave get a free attack.")
    )
    return choice_card(f"{names_of(actors)}: maneuver", menus("Choose one", Tap.MANEUVER_PICK, args, choices))


def choice_card(title: str, blocks: list[Block], note: str | None = None) -> Card:
    """Return a private card that asks for one step of an action."""
    return Card([lines(f"### {plain(title)}", small(note)), *blocks], Colour.FIGHT, private=True)


def action_card(scene: Scene, actors: list[Creature], news: str, entry: BookEntry | None, notes: list[str]) -> Card:
    """Return the public card of an action that needs no roll, with End turn if the actors are up."""
    combatant = scene[Combatant].read_or_none(actors[0].id)
    fight = scene[Fight].get_or_create(combatant.fight) if combatant else None
    end_turn = (
        [Button("End turn", Tap.END_TURN, (fight.turn_id,), "success")]
        if fight and fight.acting in [each.id for each in actors]
        else None
    )
    return Card(
        [
            lines(
                f"{bold(names_of(actors))} {plain(news)}.",
                small(*(entry_notes(entry) if entry else ()), *map(plain, notes)),
            ),
            end_turn,
        ],
        Colour.FIGHT,
    )
