"""Rolling on the book's tables, and on ours where its own are lost."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from rules.campaign.challenges import TOP_POWER
from rules.character.magic_items import roll_d100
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
"""The last is a Leader's talent too, so it is taken for the Resurrection only where there is no other."""
_NAMED_ROWS = 80
_DOMAINS = {
    "attribute": ("Threshold", ("15", "20", "25", "30", "35")),
    "skill": ("bonus", ("+3", "+4", "+5", "+6", "+7")),
    "emphasis": ("test", ("6k3", "8k4", "11k5", "12k6", "14k7")),
}


class TableRoller:
    """It remembers which house tables it has used."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.house: list[str] = []

    def on(self, key: str) -> str:
        table = self.scene.catalogue.tables[key]
        self.house += [table.name] if table.house and table.name not in self.house else []
        return table.at(roll_d100(self.scene))

    def evenly(self, keys: Sequence[str], besides: Iterable[str] = ()) -> str:
        """Each has an equal share of the hundred. What is taken already is rolled again."""
        while (key := keys[(roll_d100(self.scene) - 1) * len(keys) // 100]) in besides:
            continue
        return key

    def of_eighty(self, keys: Iterable[str]) -> str:
        """A table of eighty, with a new roll above that."""
        while (roll := roll_d100(self.scene)) > _NAMED_ROWS:
            continue
        return list(keys)[roll - 1]

    def result(self, title: str, *lines: str, **keep: Any) -> Generated:
        made = Generated(id=self.scene.new_id(), title=title, lines=[*filter(None, lines)], house=self.house, **keep)
        return self.scene[Generated].add(made) if keep else made


def roll_talents(roller: TableRoller, role: Role, number: int, have: Sequence[str] = ()) -> list[str]:
    keys, found = roller.scene.catalogue.role_talents[role], [*have]
    for _ in range(min(number, len({*keys} - {*have}))):
        found.append(roller.evenly(keys, found))
    return found


def resurrection_of(nature: Nature) -> str | None:
    return next((key for key in _RESURRECTIONS if key in nature.talents and nature.origin == Origin.UNDEAD), None)


def give_resurrection(roller: TableRoller, nature: Nature, shared: str | None = None) -> None:
    """Give an undead its Resurrection. If it has that as a Leader's talent, it gets another of those."""
    key = shared or slug(roller.on("resurrection"))
    nature.talents = (
        roll_talents(roller, Role.LEADER, 1, nature.talents) if key in nature.talents else [*nature.talents, key]
    )


def _roll_relative_power(roller: TableRoller, power: int) -> int:
    way = {"below": -1, "equal": 0, "above": 1}[roller.on("relative-power")]
    return max(0, min(power + (way and way * int(roller.on("power-offset"))), TOP_POWER))


def _roll_fighter(roller: TableRoller, name: str, power: int, origin: Origin, role: Role | None = None) -> Agent:
    power, role = _roll_relative_power(roller, power), role or Role(roller.on("role").lower())
    stance = Stance(roller.on("tactics").lower())
    return Agent(
        name=name,
        power=power,
        stance=stance,
        nature=Nature(role=role, origin=origin, talents=roll_talents(roller, role, power)),
    )


def _roll_full_name(roller: TableRoller) -> str:
    return f"{roller.on('name')} {roller.on('epithet')}"


def roll_agent(
    roller: TableRoller,
    power: int,
    origin: Origin = Origin.HUMAN,
    role: Role | None = None,
    resurrection: str | None = None,
) -> Agent:
    """For a Challenge of that Power."""
    if origin != Origin.HUMAN:
        return roll_monster(roller, power, origin, resurrection)
    past = f"{roller.on('family')}, {roller.on('background')}"
    agent = _roll_fighter(roller, "", power, origin, role)
    agent.about = f"{past}. {roller.on('motivation').removesuffix('.')}. {roller.on('sway')}."
    agent.name = _roll_full_name(roller)
    return agent


def roll_monster(
    roller: TableRoller, power: int, origin: Origin | None = None, resurrection: str | None = None
) -> Agent:
    origin = origin or Origin(roller.on("origin").lower())
    monster = _roll_fighter(roller, "", power, origin)
    if origin == Origin.ABERRANT:
        shape = [roller.on(f"aberrant-{part}") for part in ("walk", "mutation", "talents", "want")]
        more = monster.extra_role = Role(shape.pop(2).lower())
        monster.nature.talents = roll_talents(roller, more, monster.power, monster.nature.talents)
        monster.about = "{}. {}. Wants: {}.".format(*(each.removesuffix(".") for each in shape))
    elif origin == Origin.UNDEAD:
        give_resurrection(roller, monster.nature, resurrection)
    monster.name = _roll_full_name(roller) if origin == Origin.HUMAN else roller.on("monster-name")
    return monster


def roll_asset(roller: TableRoller, besides: Iterable[str] = ()) -> str:
    return roller.evenly(list(roller.scene.catalogue.assets), besides)


def roll_goal(roller: TableRoller) -> str:
    return f"{roller.on('goal-verb')} the {roller.on('goal-adjective')} {roller.on('goal-' + roller.on('goal-kind'))}"


def roll_entry(roller: TableRoller, section: Literal["merits", "flaws", "talents"]) -> BookEntry:
    key = roller.of_eighty(getattr(roller.scene.book, section))
    entry: BookEntry = getattr(roller.scene.catalogue, section)[key]
    return entry


def roll_person(roller: TableRoller) -> Generated:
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
