"""Everything that can be looked up, as articles in plain text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.campaign.house_values import house_values
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.hints import Example, Hint
from rules.model.catalogue import Asset, BookEntry, Career, Catalogue, Maneuver, Mastery, Spell
from rules.model.gear import Item
from rules.model.homebrew import HomebrewItem
from rules.model.rulings import NUMERIC_RULINGS
from rules.model.scene import Scene
from rules.model.traits import Stance
from rules.modifiers.load import protection
from rules.names import TEXT_LIMIT, clean, fold
from rules.search import search

_STANCES_RULING = "What the stances do rests partly on our rulings."


class Article(NamedTuple):
    name: str
    kind: str
    text: str
    facts: Sequence[str] = ()
    gm: str | None = None
    ruling: str | None = None
    values: Sequence[str] = ()
    also: Sequence[str] = ()
    command: Example | None = None
    secret: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.kind})"


def articles(scene: Scene, *, for_gm: bool) -> list[Article]:
    house = (Article(each.name, "house value", "", values=[each.key]) for each in house_values(scene))
    own = _catalogue_articles(scene.catalogue, scene.book)
    return [*(each for each in own if for_gm or not each.secret), *house]


def look_up(text: str, known: list[Article]) -> list[Article]:
    """The best comes first."""
    text = clean(text, "What you look for", Hint.LOOK_UP_RULE, TEXT_LIMIT)
    found = [each for each in known if fold(each.label) == fold(text)] or search(text, known)
    if not found:
        raise RuleError(f"I know no rule like “{text}”.", Hint.LOOK_UP_RULE, Hint.HELP)
    return found


@lru_cache(maxsize=64)
def _catalogue_articles(catalogue: Catalogue, book: Catalogue) -> list[Article]:
    core = (Article(kind="rule", **dict(each)) for each in catalogue.core.values())
    return [
        *core,
        *_overview_articles(catalogue),
        *_skill_articles(catalogue),
        *_entry_articles(catalogue, book),
        *_item_articles(catalogue, book),
    ]


def _overview_articles(catalogue: Catalogue) -> Iterator[Article]:
    stances = "\n".join(f"{each.name}: {each.summary}" for each in catalogue.stances.values())
    values = [key for key in NUMERIC_RULINGS if key.startswith((*Stance,))]
    yield Article("Stances", "list", stances, ruling=_STANCES_RULING, values=values, command=Hint.JOIN_FIGHT_FOCUSED)
    for section in ("careers", "maneuvers", "skills"):
        yield Article(
            section.capitalize(), "list", ", ".join(each.name for each in getattr(catalogue, section).values())
        )


def _skill_articles(catalogue: Catalogue) -> Iterator[Article]:
    for key, skill in catalogue.skills.items():
        masteries = (f"Rank {each.rank}: {each.summary}" for _, each in catalogue.masteries_of[key])
        tested = f"It is tested with {skill.tested_with or ' or '.join(each.label for each in skill.attributes)}."
        stated, ruling = ([tested], None) if skill.tested_with else ([], tested)
        text = "\n".join([*stated, *filter(None, [skill.note]), f"Emphases: {', '.join(skill.emphases)}.", *masteries])
        command = Hint.ROLL_NAMED.with_values(skill.name.lower())
        yield Article(skill.name, "skill", text, [skill.group.capitalize()], None, ruling, (), skill.emphases, command)


_SECTIONS = {
    "stances": "stance", "maneuvers": "maneuver", "careers": "Career", "talents": "talent", "spells": "spell",
    "masteries": "mastery", "afflictions": "affliction", "abilities": "item ability", "families": "Family",
    "histories": "History", "backgrounds": "Background", "experiences": "Experience", "merits": "Merit",
    "flaws": "Flaw", "roles": "role", "monster_talents": "monster talent", "assets": "Asset",
}  # fmt: skip


def _entry_articles(catalogue: Catalogue, book: Catalogue) -> Iterator[Article]:
    for section, kind in _SECTIONS.items():
        for key, entry in getattr(catalogue, section).items():
            original = getattr(book, section).get(key)
            own, secret = entry is not original, section == "monster_talents"
            if own and secret and original:
                yield _entry_article(book, section, kind, key, original)
            if not isinstance(entry, HomebrewItem):
                found = _entry_article(catalogue, section, f"homebrew {kind}" if own else kind, key, entry)
                yield found._replace(secret=own and secret)


def _entry_article(catalogue: Catalogue, section: str, kind: str, key: str, entry: BookEntry) -> Article:
    found = Article(entry.name, kind, entry.summary, gm=entry.gm)
    match entry:
        case Spell():
            facts = [entry.tradition, entry.type.capitalize(), *filter(None, [entry.range])]
            return found._replace(facts=facts, also=[entry.tradition], command=Hint.CAST_NAMED.with_values(entry.name))
        case Maneuver():
            return found._replace(facts=["An action" if entry.tn is None else f"+{entry.tn} TN"], values=[key])
        case Mastery():
            return found._replace(facts=[f"{catalogue.skills[entry.skill].name} {entry.rank}"])
        case Career():
            talents = ", ".join(catalogue.talents[each].name for each in entry.talents)
            return found._replace(text=f"{entry.summary}\nTalents: {talents}.")
        case Asset():
            text = f"{entry.about}\nPassive: {entry.summary}\nReactive: {entry.reactive.summary}"
            return found._replace(text=text, facts=[f"Reach: {entry.reach.capitalize()}"])
    if section == "stances":
        return found._replace(
            ruling=_STANCES_RULING,
            values=[each for each in NUMERIC_RULINGS if each.startswith(key)],
            command=Hint.TAKE_STANCE.with_values(key),
        )
    careers = [each.name for each in catalogue.careers.values() if section == "talents" and key in each.talents]
    return found._replace(facts=careers)


def _item_articles(catalogue: Catalogue, book: Catalogue) -> Iterator[Article]:
    for key, item in catalogue.items.items():
        rows = [f"Weight {item.weight}." if item.weight is not None else "It has no weight rank."]
        if item.weapon:
            skill = catalogue.skills[item.skill].name if item.skill else "Melee"
            emphasis = f" ({item.emphasis})" if item.emphasis else ""
            damage = Pool(*catalogue.weapons[item.weapon].damage)
            rows.append(f"A {item.weapon} weapon for {skill}{emphasis}, with a damage rating of {damage}.")
        if kind := protection(catalogue, item):
            rows.append(f"{kind.summary.removesuffix('.')}. It needs Strength {kind.strength}.")
        rows += (catalogue.abilities[boon.ability].summary for boon in (item.magic.boons if item.magic else ()))
        own = item is not book.items.get(key)
        found = Article(
            item.name,
            "homebrew item" if own else "item",
            "\n".join(rows),
            command=Hint.BUY_NAMED.with_values(item.name),
        )
        yield found if own else found._replace(ruling=_item_ruling(item))


def _item_ruling(item: Item) -> str | None:
    """None for a row of the book's own tables, such as Hand Weapon."""
    if item.name.lower() in (f"{item.weapon} weapon", f"{item.armor} armor", f"{item.shield} shield"):
        return None
    if item.weapon:
        return (
            "Our copy of the book sizes only twelve Small weapons. Other sizes, and every weapon's emphasis, are ours."
        )
    if item.armor or item.shield:
        return "Our copy of the book classes only five Light armors. The class of any other armor or shield is ours."
    return "Our copy's weight lists lost their headings, so its Weight is inferred."
