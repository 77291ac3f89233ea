"""Rolling up Agents, monsters, people, Aspects and Goals, on the book's tables or on ours where its own are lost."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from rules.campaign.challenges import TOP_POWER
from rules.character.magic_items import roll_d100, roll_d100_up_to
from rules.errors import within
from rules.hints import Hint
from rules.model.catalogue import BookEntry
from rules.model.challenge import Agent, Generated
from rules.model.creatures import Nature
from rules.model.scene import Scene
from rules.model.traits import Attribute, Origin, Role, Stance
from rules.names import slug

ROLES = (Role.CONTROLLER, Role.DEFENDER, Role.LEADER, Role.STRIKER)
_RESURRECTIONS = ("dead-nerves", "immortal", "disease-bearer")
"""The talents that can be an undead's Resurrection.

The last is a Leader's talent too, so it is taken for the Resurrection only where there is no other.
"""
_NAMED_ROWS = 80
_DOMAINS = {
    "attribute": ("Threshold", ("15", "20", "25", "30", "35")),
    "skill": ("bonus", ("+3", "+4", "+5", "+6", "+7")),
    "emphasis": ("test", ("6k3", "8k4", "11k5", "12k6", "14k7")),
}
"""For each kind of Domain that an Aspect can have: what measures it, and its value at each Power."""


class TableRoller:
    """Rolls on the catalogue's tables, and remembers which house tables it has used so that a result can say so."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.house: list[str] = []

    def on(self, key: str) -> str:
        """Roll a d100 on the table with that key, and return the row's text."""
        table = self.scene.catalogue.tables[key]
        if table.house and table.name not in self.house:
            self.house.append(table.name)
        return table.at(roll_d100(self.scene))

    def evenly(self, keys: Sequence[str], besides: Iterable[str] = ()) -> str:
        """Return one of the keys by a d100 that they share equally, rolling again for any that is in `besides`."""
        while (key := keys[(roll_d100(self.scene) - 1) * len(keys) // 100]) in besides:
            continue
        return key

    def of_eighty(self, keys: Iterable[str]) -> str:
        """Return one of eighty keys by a d100, rolling again above 80."""
        return list(keys)[roll_d100_up_to(self.scene, _NAMED_ROWS) - 1]

    def result(self, title: str, *lines: str, **keep: Any) -> Generated:
        """Return what was rolled, ready to show.

        `keep` gives the `agent`, `asset`, `goal` or `item` that a GM could keep. With any of these the result is also
        stored in the scene.
        """
        generated = Generated(
            id=self.scene.new_id(), title=title, lines=[*filter(None, lines)], house=self.house, **keep
        )
        return self.scene[Generated].add(generated) if keep else generated


def roll_talents(roller: TableRoller, role: Role, number: int, have: Sequence[str] = ()) -> list[str]:
    """Return the talents in `have`, followed by up to `number` new ones rolled from the role's list."""
    keys, talents = roller.scene.catalogue.role_talents[role], [*have]
    for _ in range(min(number, len({*keys} - {*have}))):
        talents.append(roller.evenly(keys, talents))
    return talents


def resurrection_of(nature: Nature) -> str | None:
    """Return the key of the talent that is an undead's Resurrection, or None if it has none or is not undead."""
    return next((key for key in _RESURRECTIONS if key in nature.talents and nature.origin == Origin.UNDEAD), None)


def give_resurrection(roller: TableRoller, nature: Nature, shared: str | None = None) -> None:
    """Give an undead a Resurrection: `shared`, or else a random one.

    If it has that talent already as a Leader, it gets another Leader's talent instead.
    """
    key = shared or slug(roller.on("resurrection"))
    if key in nature.talents:
        nature.talents = roll_talents(roller, Role.LEADER, 1, nature.talents)
    else:
        nature.talents = [*nature.talents, key]


def _roll_relative_power(roller: TableRoller, power: int) -> int:
    """Return a random Power that is below, equal to or above the given one."""
    direction = {"below": -1, "equal": 0, "above": 1}[roller.on("relative-power")]
    if direction:
        power += direction * int(roller.on("power-offset"))
    return max(0, min(power, TOP_POWER))


def _roll_fighter(roller: TableRoller, power: int, origin: Origin, role: Role | None = None) -> Agent:
    """Return an Agent with a random Power near the given one, a role, a stance and talents, but no name yet."""
    power, role = _roll_relative_power(roller, power), role or Role(roller.on("role").lower())
    stance = Stance(roller.on("tactics").lower())
    nature = Nature(role=role, origin=origin, talents=roll_talents(roller, role, power))
    return Agent(name="", power=power, stance=stance, nature=nature)


def _roll_full_name(roller: TableRoller) -> str:
    return f"{roller.on('name')} {roller.on('epithet')}"


def roll_agent(
    roller: TableRoller,
    power: int,
    origin: Origin = Origin.HUMAN,
    role: Role | None = None,
    resurrection: str | None = None,
) -> Agent:
    """Return a random Agent for a Challenge of that Power. One who is not human is rolled as a monster."""
    if origin != Origin.HUMAN:
        return roll_monster(roller, power, origin, resurrection)
    past = f"{roller.on('family')}, {roller.on('background')}"
    agent = _roll_fighter(roller, power, origin, role)
    agent.about = f"{past}. {roller.on('motivation').removesuffix('.')}. {roller.on('sway')}."
    agent.name = _roll_full_name(roller)
    return agent


def roll_monster(
    roller: TableRoller, power: int, origin: Origin | None = None, resurrection: str | None = None
) -> Agent:
    """Return a random monster for a Challenge of that Power, of a random origin unless one is given."""
    origin = origin or Origin(roller.on("origin").lower())
    monster = _roll_fighter(roller, power, origin)
    if origin == Origin.ABERRANT:
        walk, mutation, role_name, want = (
            roller.on(f"aberrant-{part}").removesuffix(".") for part in ("walk", "mutation", "talents", "want")
        )
        monster.extra_role = Role(role_name.lower())
        monster.nature.talents = roll_talents(roller, monster.extra_role, monster.power, monster.nature.talents)
        monster.about = f"{walk}. {mutation}. Wants: {want}."
    elif origin == Origin.UNDEAD:
        give_resurrection(roller, monster.nature, resurrection)
    monster.name = _roll_full_name(roller) if origin == Origin.HUMAN else roller.on("monster-name")
    return monster


def roll_asset(roller: TableRoller, besides: Iterable[str] = ()) -> str:
    """Return the key of a random Asset that is not in `besides`."""
    return roller.evenly(list(roller.scene.catalogue.assets), besides)


def roll_goal(roller: TableRoller) -> str:
    """Return the text of a random Goal for a Challenge."""
    return f"{roller.on('goal-verb')} the {roller.on('goal-adjective')} {roller.on('goal-' + roller.on('goal-kind'))}"


def roll_entry(roller: TableRoller, section: Literal["merits", "flaws", "talents"]) -> BookEntry:
    """Return a random Merit, Flaw or talent from the book's list, as the campaign's homebrew may have replaced it."""
    key = roller.of_eighty(getattr(roller.scene.book, section))
    entry: BookEntry = getattr(roller.scene.catalogue, section)[key]
    return entry


def roll_person(roller: TableRoller) -> Generated:
    """Roll up an ordinary person of Power 0, whom a GM can keep as an Agent."""
    past = f"{roller.on('family')} Family, {roller.on('background')} Background"
    stance, kinds = Stance(roller.on("disposition").lower()), roller.on("merits-and-flaws").split(", ")
    traits: list[str] = []
    for kind in (each for each in kinds if each != "None"):
        while (trait := f"{kind}: {roll_entry(roller, 'merits' if kind == 'Merit' else 'flaws').name}") in traits:
            continue
        traits.append(trait)
    mood = f"Wants: {roller.on('want')}. Trouble: {roller.on('trouble')}"
    profession, name = roller.on("profession"), roller.on("name")
    agent = Agent(
        name=name,
        power=0,
        nature=Nature(origin=Origin.HUMAN),
        stance=stance,
        about=". ".join([profession, past, *traits, mood]),
    )
    return roller.result(f"{name}, {profession}", agent=agent)


def roll_aspect(roller: TableRoller, power: int) -> Generated:
    """Roll up an Aspect of that Power, with its emotion, its Domain and its bearer's Flaw."""
    within(power, 1, 5, "An Aspect's Power", Hint.GENERATE_ASPECT)
    catalogue, random = roller.scene.catalogue, roller.scene.dice.random
    emotion, alignment, kind = roller.on("emotion"), roller.on("alignment"), roller.on("domain-kind")
    domain = random.choice(
        {
            "attribute": [each.label for each in Attribute],
            "skill": [skill.name for skill in catalogue.skills.values()],
            "emphasis": [name for skill in catalogue.skills.values() for name in skill.emphases],
        }[kind]
    )
    measure, values = _DOMAINS[kind]
    lines = [f"Of {alignment}", f"Domain: {domain}, with a {measure} of {values[power - 1]}"]
    lines.append(f"Its bearer's Flaw: {roll_entry(roller, 'flaws').name}")
    agent = Agent(
        name=f"Aspect of {emotion}", power=power, nature=Nature(origin=Origin.DEMON), about=". ".join(lines) + "."
    )
    return roller.result(agent.name, "✋ Roll another Flaw if this one would touch the Domain.", agent=agent)
