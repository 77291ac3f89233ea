"""Saved rolls."""

import re

from rules.dice.notation import Request, check_dice, parse
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.campaign import Player
from rules.model.scene import Scene
from rules.names import TEXT_LIMIT, Keyed, clean, fold, pick, tidy

MACRO_LIMIT = 25
_EXAMPLE = "/macro save name:Sword what:7k3+2"
_OFFERED_POOL = re.compile(r" · \d+k\d+(?:[+-]\d+)?")


def macros_of(scene: Scene, user: int) -> dict[str, str]:
    player = scene[Player].glance(user)
    return player.macros if player else {}


def save_macro(scene: Scene, user: int, name: str, text: str) -> tuple[str, str, str | None]:
    """Return its name, its roll and any roll that it replaces."""
    name, text = clean(name, "A macro's name", _EXAMPLE), clean(text, "A macro's roll", _EXAMPLE, TEXT_LIMIT)
    parse(text, scene.catalogue.vocabulary)
    if _is_a_roll(scene, name):
        raise RuleError(f"“{name}” is a roll already. Give the macro another name.", _EXAMPLE)
    macros = scene[Player].of(user).macros
    old = next((macros.pop(each) for each in [*macros] if fold(each) == fold(name)), None)
    if len(macros) >= MACRO_LIMIT:
        raise RuleError(f"You can keep {MACRO_LIMIT} macros.", "/macro delete")
    macros[name] = text
    return name, text, old


def _is_a_roll(scene: Scene, name: str) -> bool:
    """A roll with a label, such as “Melee sword”, is free to be a name."""
    try:
        return not parse(name, scene.catalogue.vocabulary).label
    except RuleError:
        return False


def delete_macro(scene: Scene, user: int, name: str) -> str:
    macros = scene[Player].of(user).macros
    found = pick(name, (Keyed(each, each) for each in macros), "macro of yours", "/macro list").name
    del macros[found]
    return found


def read_roll(scene: Scene, user: int, text: str) -> Request:
    """What was typed, which may start with a macro's name, or be pasted from the autocomplete."""
    vocabulary, macros = scene.catalogue.vocabulary, macros_of(scene, user)
    words = tidy(re.sub(r"(?=[+#]|-\d)", " ", text[: 2 * TEXT_LIMIT])).split() if macros else []
    for name in sorted(macros, key=len, reverse=True):
        size = next(
            (
                n
                for n in range(len(words), 0, -1)
                if words[n - 1][-1] not in "·#+" and fold("".join(words[:n])) == fold(name)
            ),
            0,
        )
        if size and not (size < len(words) and _is_a_roll(scene, " ".join(words[: size + 1]))):
            request = parse(macros[name], vocabulary)
            request.label = request.label or name
            rest = " ".join(words[size:])
            return request if not rest or rest.startswith("·") else _extended(request, parse(f"1k1 {rest}"))
    return parse(_OFFERED_POOL.sub("", text) if "·" in text else text, vocabulary)


def _extended(request: Request, more: Request) -> Request:
    request.pool = request.pool.plus(more.pool).plus(Pool(1, 1), -1)
    request.tn = request.tn if more.tn is None else more.tn
    request.label = more.label or request.label
    request.explode, request.times = min(request.explode, more.explode), max(request.times, more.times)
    for flag in ("order", "secret", "emphasis", "resist"):
        setattr(request, flag, getattr(request, flag) or getattr(more, flag))
    check_dice(request)
    return request
