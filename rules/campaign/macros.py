"""Macros, which are rolls that a player has saved under a name."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules.dice.notation import RollRequest, check_dice, parse, unwrap
from rules.dice.plain import PlainThrow
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.campaign import Player
from rules.model.scene import Scene
from rules.names import TEXT_LIMIT, Keyed, clean, fold, pick

MACRO_LIMIT = 25
_EXAMPLE = Hint.SAVE_MACRO
_AUTOCOMPLETED_NAME = re.compile(r"([^#\[]+) \[(?:.*?\]|.*…$)")
"""Matches a name as the autocomplete shows it, followed in brackets by what it would roll."""


class SavedMacro(NamedTuple):
    """A macro that has just been saved."""

    name: str
    roll: str
    replaced: str | None
    """The roll that was saved under that name before."""


def macros_of(scene: Scene, user: int) -> dict[str, str]:
    """Return the roll of each of a user's macros, by the macro's name."""
    player = scene[Player].read_or_none(user)
    return player.macros if player else {}


def save_macro(scene: Scene, user: int, name: str, text: str) -> SavedMacro:
    """Save a roll under a name for a user, in place of any macro of theirs with that name."""
    name, text = clean(name, "A macro's name", _EXAMPLE), clean(text, "A macro's roll", _EXAMPLE, TEXT_LIMIT)
    scene.catalogue.parse_roll(text)
    if not name[0].isalnum() or set(name) & set("#+[]"):
        raise RuleError("A macro's name starts with a letter or digit, and has no #, + or brackets.", _EXAMPLE)
    if _is_a_roll(scene, name):
        raise RuleError(f"“{name}” is a roll already. Give the macro another name.", _EXAMPLE)
    macros = scene[Player].get_or_create(user).macros
    old = next((macros.pop(each) for each in [*macros] if fold(each) == fold(name)), None)
    if len(macros) >= MACRO_LIMIT:
        raise RuleError(f"You can keep {MACRO_LIMIT} macros.", Hint.DELETE_MACRO)
    macros[name] = text
    return SavedMacro(name, text, old)


def _is_a_roll(scene: Scene, name: str) -> bool:
    """Return whether a name can be rolled as it is.

    A skill with a label does not count, and nor does another game's word, such as “Sneak”.
    """
    try:
        request = parse(name, scene.catalogue.vocabulary)
    except RuleError:
        return False
    return not (request.names and request.label)


def delete_macro(scene: Scene, user: int, name: str) -> str:
    """Delete one of a user's macros, and return its name as it was saved."""
    macros = scene[Player].get_or_create(user).macros
    saved_name = pick(name, (Keyed(each, each) for each in macros), "macro of yours", Hint.LIST_MACROS).name
    del macros[saved_name]
    return saved_name


def read_roll(scene: Scene, user: int, text: str, tn: int | None = None) -> RollRequest:
    """Parse a roll that a user typed, which may start with a macro's name or be pasted from the autocomplete.

    `tn` is a TN that was given apart from the text. Like one in the text, it takes the place of a macro's own.
    """
    request, saved_tn = _read_with_macros(scene, user, text)
    if tn is not None:
        request.set_tn(tn)
    if request.tn is None:
        request.tn = saved_tn
    return request


def _read_with_macros(scene: Scene, user: int, text: str) -> tuple[RollRequest, int | None]:
    """Return a typed roll with only the TN that was typed, and the TN of the macro that it names, if any."""
    catalogue, macros = scene.catalogue, macros_of(scene, user)
    vocabulary = catalogue.vocabulary
    if not (macros or "[" in text):
        return catalogue.parse_roll(text), None
    text, saved = unwrap(text), {fold(name): name for name in macros}
    if (offered := _AUTOCOMPLETED_NAME.match(text)) and fold(offered[1]) in saved | vocabulary:
        text = offered[1] + text[offered.end() :]
    # The longest name wins, be it a macro's or an emphasis's.
    for end in reversed([word.end() for word in re.finditer(r"[^ +#]+?(?=[ +#]|-\d|$)", text.partition("#")[0])]):
        if name := saved.get(fold(text[:end])):
            macro = catalogue.parse_roll(macros[name])
            return _extend_macro(macro, name, text[end:], vocabulary), macro.tn
        if fold(text[:end]) in vocabulary:
            break
    return catalogue.parse_roll(text), None


def _extend_macro(saved: RollRequest, name: str, rest: str, vocabulary: Mapping[str, str]) -> RollRequest:
    """Return a macro's roll combined with `rest`, the text that was typed after its name, such as "+1k0 tn 20"."""
    # `rest` can be parsed only after a roll. A saved pool is stood in for by 1k1, which is then taken off again.
    stand_in = Pool()
    if saved.names:
        start = " ".join(saved.names)
    elif saved.handfuls:
        start = PlainThrow(saved.handfuls, 0, []).notation
    else:
        start, stand_in = "1k1", Pool(1, 1)
    request = parse(start + rest, vocabulary)
    request.pool = request.pool.plus(saved.pool).plus(stand_in, -1)
    request.label = request.label or saved.label or name
    request.explode, request.times = min(request.explode, saved.explode), max(request.times, saved.times)
    for flag in ("order", "chaos", "secret", "emphasis", "resist"):
        setattr(request, flag, getattr(request, flag) or getattr(saved, flag))
    check_dice(request)
    return request
