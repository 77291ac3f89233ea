"""The private cards behind a turn's buttons, and the news of an action."""

from string import ascii_lowercase
from typing import NamedTuple

from bot.features.shared.event_cards import entry_notes
from bot.ui.parts import Args, Block, Button, Card, Choice, Colour, Menu, Tap, menus
from bot.ui.text import bold, dotted, lines, plain, small
from rules.combat.actions import allowed_actions
from rules.combat.attacks import targets_each, tn_raises, weapons_of
from rules.combat.order import is_down
from rules.combat.view import visible_state
from rules.errors import offered_choice
from rules.model.catalogue import BookEntry, Catalogue
from rules.model.creatures import Character, Creature
from rules.model.fight import Combatant, Fight
from rules.model.scene import Scene
from rules.modifiers.sources import is_foe

MOVE_AWAY = "Move away"


class Setup(NamedTuple):
    """An attack's choices so far. They travel in the card's ids, so nothing is stored until the dice are rolled."""

    turn_id: int
    used: int
    """Actions taken when the card was made, so that one card makes one attack."""
    letters: str = ""
    """A letter for each maneuver."""
    weapon: int = 0
    order: int = 0

    def maneuvers(self, catalogue: Catalogue) -> list[str]:
        keys = dict(zip(ascii_lowercase, catalogue.maneuvers, strict=False))
        return [offered_choice(keys, letter) for letter in self.letters]


def letter_of(catalogue: Catalogue, key: str) -> str:
    return ascii_lowercase[list(catalogue.maneuvers).index(key)]


def names_of(actors: list[Creature]) -> str:
    return actors[0].mention + (f" and {len(actors) - 1} more" if len(actors) > 1 else "")


def target_menus(
    scene: Scene, actors: list[Creature], tap: Tap, args: Args, *, foes: bool, least: int = 1, most: int = 1
) -> list[Block]:
    """Allies only or, for `foes`, everyone else with the other side first. The fallen come last."""
    fight, side = (
        scene[Fight].get_or_create(scene[Combatant].get_or_create(actors[0].id).fight),
        is_foe(scene, actors[0].id),
    )
    others = [c for c in scene.combatants(fight) if all(c.id != actor.id for actor in actors)]
    others = [c for c in others if foes or is_foe(scene, c.id) == side]
    choices = []
    for combatant in sorted(others, key=lambda c: (is_down(scene, c), is_foe(scene, c.id) == side)):
        seen = visible_state(scene, scene.read(combatant.id))
        if seen.role != "hazard":
            note = dotted(
                seen.state.label, None if seen.defense is None else f"Defense {seen.defense}", seen.role, *seen.ailments
            )
            choices.append(Choice(seen.name, combatant.id, note))
    if len(choices) < least:
        return ["There is nobody to choose." if foes else "There is no ally in this fight."]
    wanted = "two targets" if least == 2 else "a target" if foes else "an ally"
    return menus(f"Choose {wanted}", tap, args, choices, least, most)


def attack_setup_card(scene: Scene, actors: list[Creature], setup: Setup) -> Card:
    catalogue, first = scene.catalogue, actors[0]
    weapons, chosen = weapons_of(scene, first), setup.maneuvers(catalogue)
    weapon = weapons[min(setup.weapon, len(weapons) - 1)]
    options = []
    for key in allowed_actions(scene, scene[Combatant].get_or_create(first.id)).maneuvers:
        maneuver, left = catalogue.maneuvers[key], chosen.count(key)
        for times in () if maneuver.tn is None else (4, 3, 2, 1) if maneuver.stacks else (1,):
            label = f"{maneuver.name}{f' ×{times}' if maneuver.stacks else ''} (+{(maneuver.tn or 0) * times} TN)"
            options.append(Choice(label, letter_of(catalogue, key) * times, maneuver.summary, chosen=left >= times))
            left -= times * (left >= times)
    raised = max(0, sum(modifier.pool.flat for modifier in tn_raises(scene, first, weapon, chosen)))
    each = targets_each(scene, chosen)
    toggle = Button(
        "Order: on" if setup.order else "Order: off", Tap.ATTACK_SETUP, setup._replace(order=1 - setup.order)
    )
    weapon_choices = [Choice(item.label, index, None, chosen=item is weapon) for index, item in enumerate(weapons)]
    return Card(
        [
            lines(
                f"### {plain(names_of(actors))}: attack",
                small(dotted(plain(weapon.label), f"TN +{raised}" if chosen else None, "choosing the target rolls")),
            ),
            Menu("Add maneuvers", Tap.ATTACK_MANEUVERS, setup, options, 0, len(options)) if options else None,
            *menus("Weapon", Tap.ATTACK_WEAPON, setup, weapon_choices if len(weapons) > 1 else []),
            [toggle] if isinstance(first, Character) else None,
            *target_menus(scene, actors, Tap.ATTACK_AT, setup, foes=True, least=each, most=each * len(actors)),
        ],
        Colour.FIGHT,
        private=True,
    )


def maneuvers_card(scene: Scene, actors: list[Creature], args: Args) -> Card:
    maneuvers = (
        (key, scene.catalogue.maneuvers[key])
        for key in allowed_actions(scene, scene[Combatant].get_or_create(actors[0].id)).maneuvers
    )
    choices = [
        Choice(each.name + (f" (attack, +{each.tn} TN)" if each.tn else ""), key, each.summary)
        for key, each in maneuvers
    ]
    choices.append(
        Choice(MOVE_AWAY, MOVE_AWAY, "Not an action. Aggressive and Focused enemies whom you leave get a free attack.")
    )
    return choice_card(f"{names_of(actors)}: maneuver", menus("Choose one", Tap.MANEUVER_PICK, args, choices))


def choice_card(title: str, blocks: list[Block], note: str | None = None) -> Card:
    return Card([lines(f"### {plain(title)}", small(note)), *blocks], Colour.FIGHT, private=True)


def action_card(scene: Scene, actors: list[Creature], news: str, entry: BookEntry | None, notes: list[str]) -> Card:
    place = scene[Combatant].read_or_none(actors[0].id)
    fight = scene[Fight].get_or_create(place.fight) if place else None
    end = (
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
            end,
        ],
        Colour.FIGHT,
    )
