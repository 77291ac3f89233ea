"""The bonuses of a homebrew entry in words, so that its cards show what it does whatever its summary says."""

from rules.model.catalogue import BookEntry, Catalogue
from rules.model.deeds import Effect
from rules.model.effects import AttributeEffect, RollEffect, StatEffect
from rules.model.when import ALWAYS, When
from rules.plurals import counted

_ROLLS = {"test": "tests", "attack": "attacks", "damage": "damage"}


def bonuses_in_words(catalogue: Catalogue, entry: BookEntry) -> str | None:
    """Return a line of an entry's plain bonuses, with a count of whatever else it does, or None if it has none."""
    worded = [_in_words(catalogue, effect) for effect in (*entry.effects, *(entry.gives or ()))]
    bonuses = [words for words in worded if words]
    if not bonuses:
        return None
    if others := worded.count(None) + len(entry.do):
        bonuses.append(counted(others, "other effect"))
    return f"Bonuses: {'; '.join(bonuses)}."


def _in_words(catalogue: Catalogue, effect: Effect) -> str | None:
    """Return an effect as someone would type it, or None if a few words would not tell all of it."""
    match effect:
        case AttributeEffect(add=int(bonus)):
            return f"{bonus:+} {effect.attribute.capitalize()}"
        case StatEffect(add=int(bonus), base=None, shared=False, against=False) if effect.when == ALWAYS:
            return f"{bonus:+} {effect.stat.label}"
        case RollEffect(per=1, flat=0, shared=False, against=False):
            return _roll_bonus(catalogue, effect)
        case _:
            return None


def _roll_bonus(catalogue: Catalogue, effect: RollEffect) -> str | None:
    when = effect.when
    if when.model_dump() != When(test=when.test, emphasis=when.emphasis).model_dump():
        return None
    names = [catalogue.skills[key].name if key in catalogue.skills else key.capitalize() for key in when.test]
    subject = when.emphasis or " or ".join(names)
    if effect.to != "test" or not subject:
        subject = f"{subject} {_ROLLS[effect.to]}".strip()
    parts = [f"{effect.add.signed()} on {subject}"] if any(effect.add) else []
    if effect.affinity:
        parts.append(f"Affinity for {subject}")
    return "; ".join(parts) or None
