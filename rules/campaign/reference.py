"""The rules reference: everything that can be looked up, as articles in plain text."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.campaign.bonus_wording import bonuses_in_words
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
    """One page of the rules reference, such as a rule, a skill, a spell or an item."""

    name: str
    kind: str
    text: str
    facts: Sequence[str] = ()
    """Short facts for its heading, such as a spell's tradition and range."""
    gm: str | None = None
    """The part of the rule that the bot leaves to the GM."""
    ruling: str | None = None
    """What in it is our ruling and not the book's."""
    values: Sequence[str] = ()
    """The keys of the house values that bear on it."""
    also: Sequence[str] = ()
    """Other words that a search finds it by."""
    command: Example | None = None
    """What to do to use it."""
    secret: bool = False
    """Only a GM may read it."""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.kind})"


def articles(scene: Scene, *, for_gm: bool) -> list[Article]:
    """Return every article that a GM, or else a player, may read in this campaign."""
    house = (Article(each.name, "house value", "", values=[each.key]) for each in house_values(scene))
    from_catalogue = _catalogue_articles(scene.catalogue, scene.book)
    return [*(each for each in from_catalogue if for_gm or not each.secret), *house]


def look_up(text: str, known: list[Article]) -> list[Article]:
    """Return the articles that match the text, best first, or refuse if there is none."""
    text = clean(text, "What you look for", Hint.LOOK_UP_RULE, TEXT_LIMIT)
    matches = [each for each in known if fold(each.label) == fold(text)] or search(text, known)
    if not matches:
        raise RuleError(f"I know no rule like “{text}”.", Hint.LOOK_UP_RULE, Hint.HELP)
    return matches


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
        masteries = (f"Rank {mastery.rank}: {mastery.summary}" for _, mastery in catalogue.masteries_of[key])
        tested = f"It is tested with {skill.tested_with or ' or '.join(each.label for each in skill.attributes)}."
        # Where the book does not say what a skill is tested with, that is our ruling.
        stated, ruling = (tested, None) if skill.tested_with else (None, tested)
        yield Article(
            name=skill.name,
            kind="skill",
            text="\n".join(
                [*filter(None, [stated, skill.note]), f"Emphases: {', '.join(skill.emphases)}.", *masteries]
            ),
            facts=[skill.group.capitalize()],
            ruling=ruling,
            also=[
                *skill.emphases,
                *(word for name in (skill.name, *skill.emphases) for word in catalogue.also_called.get(name, ())),
            ],
            command=Hint.ROLL_NAMED.with_values(skill.name.lower()),
        )


_SECTIONS = {
    "stances": "stance", "maneuvers": "maneuver", "careers": "Career", "talents": "talent", "spells": "spell",
    "masteries": "mastery", "afflictions": "affliction", "abilities": "item ability", "families": "Family",
    "histories": "History", "backgrounds": "Background", "experiences": "Experience", "merits": "Merit",
    "flaws": "Flaw", "roles": "role", "monster_talents": "monster talent", "assets": "Asset",
}  # fmt: skip


def _entry_articles(catalogue: Catalogue, book: Catalogue) -> Iterator[Article]:
    """Yield an article for each entry in `_SECTIONS`.

    A homebrew monster talent is secret, so the book's version of one that it replaces is yielded as well.
    """
    for section, kind in _SECTIONS.items():
        for key, entry in getattr(catalogue, section).items():
            original = getattr(book, section).get(key)
            is_homebrew, secret = entry is not original, section == "monster_talents"
            if is_homebrew and secret and original:
                yield _entry_article(book, section, kind, key, original)
            if not isinstance(entry, HomebrewItem):
                article = _entry_article(catalogue, section, f"homebrew {kind}" if is_homebrew else kind, key, entry)
                if is_homebrew and (bonuses := bonuses_in_words(catalogue, entry)):
                    article = article._replace(text=f"{article.text}\n{bonuses}")
                yield article._replace(secret=is_homebrew and secret)


def _entry_article(catalogue: Catalogue, section: str, kind: str, key: str, entry: BookEntry) -> Article:
    article = Article(entry.name, kind, entry.summary, gm=entry.gm)
    match entry:
        case Spell():
            facts = [entry.tradition, entry.type.capitalize(), *filter(None, [entry.range])]
            if entry.area:
                facts.append(f"all {entry.area} to that spot")
            return article._replace(
                facts=facts, also=[entry.tradition], command=Hint.CAST_NAMED.with_values(entry.name)
            )
        case Maneuver():
            return article._replace(facts=["An action" if entry.tn is None else f"+{entry.tn} TN"], values=[key])
        case Mastery():
            return article._replace(facts=[f"{catalogue.skills[entry.skill].name} {entry.rank}"])
        case Career():
            talents = ", ".join(catalogue.talents[each].name for each in entry.talents)
            return article._replace(text=f"{entry.summary}\nTalents: {talents}.")
        case Asset():
            text = f"{entry.about}\nPassive: {entry.summary}\nReactive: {entry.reactive.summary}"
            return article._replace(text=text, facts=[f"Reach: {entry.reach.capitalize()}"])
    if section == "stances":
        return article._replace(
            ruling=_STANCES_RULING,
            values=[each for each in NUMERIC_RULINGS if each.startswith(key)],
            command=Hint.TAKE_STANCE.with_values(key),
        )
    careers = [each.name for each in catalogue.careers.values() if section == "talents" and key in each.talents]
    return article._replace(facts=careers)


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
        rows += (catalogue.abilities[held.ability].summary for held in (item.magic.boons if item.magic else ()))
        is_homebrew = item is not book.items.get(key)
        if is_homebrew and (bonuses := bonuses_in_words(catalogue, catalogue.abilities[key])):
            rows.append(bonuses)
        article = Article(
            item.name,
            "homebrew item" if is_homebrew else "item",
            "\n".join(rows),
            command=Hint.BUY_NAMED.with_values(item.name),
        )
        yield article if is_homebrew else article._replace(ruling=_item_ruling(item))


def _item_ruling(item: Item) -> str | None:
    """Return which of a book item's values are our rulings, or None for a row of its tables such as Hand Weapon."""
    if item.name.lower() in (f"{item.weapon} weapon", f"{item.armor} armor", f"{item.shield} shield"):
        return None
    if item.weapon:
        return (
            "Our copy of the book sizes only twelve Small weapons. Other sizes, and every weapon's emphasis, are ours."
        )
    if item.armor or item.shield:
        return "Our copy of the book classes only five Light armors. The class of any other armor or shield is ours."
    return "Our copy's weight lists lost their headings, so its Weight is inferred."
