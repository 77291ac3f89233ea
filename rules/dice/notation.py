"""Reads what people type for a roll: dice or names, then bonuses, then keywords, then a label."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NoReturn

from rules.dice.plain import Handful
from rules.dice.pool import Pool
from rules.errors import RuleError, within
from rules.hints import Example, Hint
from rules.names import TEXT_LIMIT, did_you_mean, fold, tidy

POOL_LIMIT = 100
FLAT_LIMIT = 1000
TN_LIMIT = 1000
SIDES_LIMIT = 1000
PLAIN_DICE_LIMIT = 100
REPEAT_LIMIT = 10
LOWEST_EXPLOSION = 7

_EXAMPLE = Hint.ROLL_WITH_EVERYTHING

# One character for one, so that a place in the reading is the same place in what was typed.
_LOOKALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–—‐‑➖➕×кК", "------+xkk")
_PASTED = re.compile(r"(?:[/!]r(?:oll)? |roll )?(?:what: ?)?", re.IGNORECASE)
_ENDS = r"(?![^\W_]|[.,]\d)"
# Other dice bots write a pool as 5d10!k3, 5d10e10kh3 or 5d10k3!!, where the mark for exploding may name a face.
_FACE = r"(?:>=?|=)?\d+"
_EXPLODING = rf"!!?(?:{_FACE})?| ?i?e{_FACE}"
_TERM = re.compile(
    r" ?(\+ ?-|- ?\+|[+-]|plus|minus|) ?(?:"
    rf"(\d+) ?(?:d ?10 ?({_EXPLODING}|[ex](?:{_FACE})?)? ?)?k(?:eep(?: highest| best)?|h)? ?(\d+)({_EXPLODING})?"
    rf"|(\d+) ?d ?10({_EXPLODING})|(?:(\d+) ?)?d ?(\d+|%)|(\d+)"
    rf")(?:{_ENDS}|(?=(?:tn?|vs|x)\d))",
    re.IGNORECASE,
)
_FILLER = r"[ ,;(-]*(?:(?:with|using|and|invoke|invoking) )*"
_TN = r"(?:(?:vs\.?|against) ?)?(?:tn|dc|target number|difficulty|t(?= ?[:=]? ?\d))(?: of)? ?[:=]? ?"
_KEYWORD = re.compile(
    rf"{_FILLER}(?:(?:{_TN}|(?P<vs>vs\.?|against|>=?) ?)(?P<tn>\d+)|explode ?(?P<explode>\d+)"
    rf"|x ?(?P<times>\d+)|(?<= )(?P<number>\d+)x|(?P<word>order|chaos|secret|emphasis|resist)(?:ance|ly)?){_ENDS}\)?",
    re.IGNORECASE,
)
_PASTED_OPTION = re.compile(r" (?:(order|secret): ?(true|false)\b|(who|spend):)", re.IGNORECASE)
_LATE_TN = re.compile(rf"[ ,;(]+(?:{_TN}(\d+)\b|(?:vs\.?|against) ?(\d+)(?=[.)]*$))\)?", re.IGNORECASE)
_LATE_KEYWORD = re.compile(
    r"\b(?:x\d+|\d+x|explode ?\d+|emphasis)\b|\b(?:order|secret(?:ly)?|resist)\)?$", re.IGNORECASE
)
_WORD = re.compile(r"[ (,:/+]*((?:[^\W\d]|&)(?:[^\W\d]|[&'’\u0300-\u036f]|-(?=[^\W\d]))*)\)?")
_STRAY_DICE = re.compile(
    r"(?:^| )(?:\d*[kd]\d+|\d+k)\b|(?:[+<>=-]|\bplus|\bminus) ?\d|^[+*/^]|^[\d .,-]+$|^(?:k[hl]?|keep|drop)\b.*\d",
    re.IGNORECASE,
)
_OTHER_NOTATION_FIRST = re.compile(
    r"!+\w|(?:[!@%~]|[a-z]{1,3}[!:]?)\d|(?:with )?(?:adv|dis|(?:dis)?advantage|[kd][hl]|exploding)$"
    r"|(?:reroll|target) \d+s?$|(?:exploding,? )?(?:keep|drop) (?:the )?(?:\d|highest|lowest|best$)",
    re.IGNORECASE,
)
_OTHER_NOTATION_LATER = re.compile(r"[ (](?:r[roa]?|i?e|[kd][hl]|m[ia]|c[sf])\d+\b|\dd\d+[!a-z]", re.IGNORECASE)
_DIGIT = re.compile(r"\d")
_OTHER_DICE = re.compile(
    r"(?<![^\W\d])d ?(?:\d+|%)(?:!| ?(?:k(?:eep|[hl])?|d[hl]|i?e|r[roa]?) ?\d|k[hl])", re.IGNORECASE
)
_BROKEN_KEYWORD = re.compile(r"(?:tn|dc|vs|explode|x)\b[ :=.-]*(?:\d.*)?$|(?:tn|dc|vs|explode|x)\d", re.IGNORECASE)


@dataclass(slots=True)
class RollRequest:
    """A roll as it was asked for."""

    names: list[str] = field(default_factory=list)
    """What the leading words name on a sheet, as values of the vocabulary."""
    pool: Pool = Pool()  # noqa: RUF009 - a tuple
    """The whole pool, or the bonus to a named roll or to plain dice."""
    handfuls: list[Handful] = field(default_factory=list)
    tn: int | None = None
    order: bool = False
    chaos: bool = False
    """The roller means to Invoke Chaos. That is done after the dice, with the button that every test has."""
    secret: bool = False
    emphasis: bool = False
    resist: bool = False
    explode: int = 10
    times: int = 1
    label: str = ""

    def set_tn(self, tn: int) -> None:
        """Set the TN, and refuse if it is out of range or another has been given."""
        if self.tn not in (None, tn):
            raise RuleError(f"That gives two TNs, {self.tn} and {tn}. Keep one.", _EXAMPLE)
        self.tn = within(tn, 0, TN_LIMIT, "The TN", _EXAMPLE)

    def set_explode(self, face: int) -> None:
        """Set the lowest face that explodes, and refuse if it is out of range."""
        self.explode = within(face, LOWEST_EXPLOSION, 10, "The lowest face that explodes", Hint.ROLL_EXPLODING_LOWER)


def parse(
    text: str, vocabulary: Mapping[str, str] | None = None, other_words: Mapping[str, str] | None = None
) -> RollRequest:
    """Read a roll. The vocabulary maps each folded name that can be rolled to its proper spelling.

    `other_words` does the same for other games' words. Those can only start a roll, since labels use them too.
    """
    request, vocabulary = RollRequest(), vocabulary or {}
    typed = unwrap(text)
    if ":" in typed:
        typed = _PASTED_OPTION.sub(lambda option: _read_option(option, request), typed)
    reading = typed if typed.isascii() else typed.translate(_LOOKALIKES)
    reading, hashed, _ = reading.partition("#")
    reading = reading.rstrip()
    at = (
        0
        if reading[:1].isdecimal() or _TERM.match(reading)
        else _read_names(reading, vocabulary, other_words or {}, request)
    )
    at = _read_terms(reading, at, request)
    if not (request.names or request.handfuls or request.pool.rolled or request.pool.kept):
        _refuse_other_dice(reading)
        _refuse_start(reading, vocabulary, other_words or {})
    if at < len(reading):
        if request.handfuls:
            _refuse_other_dice(reading)
        at = _read_keywords(reading, at, request)
        _read_label(reading[at:], typed[at : len(reading)], vocabulary, request)
    if hashed:
        request.label = f"{request.label} {typed[len(reading) :].lstrip()[1:].strip()}".strip()
    if len(request.names) > 1:
        _read_invoking(request)
    check_dice(request)
    return request


def parse_sum(text: str, example: Example, *, signed: bool = False) -> RollRequest:
    """Read a number, a pool or plain dice with nothing after it. A `signed` one is a bonus, and may be negative."""
    reading = unwrap(text).translate(_LOOKALIKES).rstrip(".")
    request = RollRequest()
    if _read_terms(reading, 0, request, signed=signed) < len(reading) or not reading:
        raise RuleError(f"I can't read “{reading}” as a number or as dice.", example)
    if request.explode != 10:
        raise RuleError("Here only a 10 explodes.", example)
    check_dice(request)
    return request


def parse_pool(text: str, example: Example) -> Pool:
    """Read a pool such as 5k3+2 with nothing after it."""
    request = parse_sum(text, example)
    if request.handfuls or request.pool.rolled < 1:
        raise RuleError("That needs to be a pool: dice rolled, k, dice kept.", example)
    return request.pool


def unwrap(text: str) -> str:
    """Return the text tidied, without the quotes or the command's name that pasting brings along."""
    if len(text) > TEXT_LIMIT:
        raise RuleError(f"A roll can be at most {TEXT_LIMIT} characters long; that is {len(text):,}.", _EXAMPLE)
    text = tidy(text)
    if text[:1] in "`\"'“‘":
        text = text.strip("`\"'“”‘’ ")
    pasted = _PASTED.match(text)
    return text[pasted.end() :] if pasted else text


def _read_option(option: re.Match[str], request: RollRequest) -> str:
    """Apply a command's option that was typed or pasted into the roll's text, and return what replaces it."""
    if option[3]:
        raise RuleError(f"“{option[3]}:” ended up in the roll's text. Choose it from the command's options.", _EXAMPLE)
    setattr(request, option[1].lower(), option[2].lower() == "true")
    return ""


def _read_names(
    reading: str, vocabulary: Mapping[str, str], other_words: Mapping[str, str], request: RollRequest
) -> int:
    """Read the names at the start, as in “stealth (sneaking) intelligence”, and return where they end."""
    at = 0
    while len(request.names) < 3:
        longest, end, words = None, at, ""
        while word := _WORD.match(reading, end):
            end, words = word.end(), words + word[1]
            key = fold(words)
            if name := vocabulary.get(key) or (not at and other_words.get(key)):
                longest = name, end
        # After the first name, “order” and “chaos” are keywords and not what is tested.
        if not longest or (at and _KEYWORD.match(reading, at)):
            break
        name, at = longest
        request.names.append(name)
    return at


def _read_terms(reading: str, at: int, request: RollRequest, *, signed: bool = False) -> int:
    """Read the pools, dice and numbers from position `at`, and return where they end."""
    rolled = kept = flat = 0
    has_pool = False
    while at < len(reading) and (term := _TERM.match(reading, at)) and (term[1] or not at):
        operator, pool_size, mark, keep, late_mark, all_kept, lone_mark, how_many, faces, number = term.groups()
        sign = -1 if "-" in operator or operator.lower() == "minus" else 1
        if pool_size := pool_size or all_kept:
            has_pool = True
            rolled += sign * within(int(pool_size), 0, POOL_LIMIT, "The number of dice rolled", _EXAMPLE)
            kept += sign * within(int(keep or pool_size), 0, POOL_LIMIT, "The number of dice kept", _EXAMPLE)
            if not (at or signed) and rolled < 1:
                raise RuleError("A pool starts with at least one die to roll.", _EXAMPLE)
            if mark := mark or late_mark or lone_mark:
                request.set_explode(_lowest_exploding_face(mark))
        elif faces:
            sides = within(100 if faces == "%" else int(faces), 2, SIDES_LIMIT, "A die's sides", Hint.ROLL_PERCENTILE)
            count = within(int(how_many or 1), 1, PLAIN_DICE_LIMIT, "The number of dice", Hint.ROLL_PLAIN_DICE)
            request.handfuls.append(Handful(sign * count, sides))
        else:
            flat += sign * within(int(number), 0, FLAT_LIMIT, "A flat number", _EXAMPLE)
        at = term.end()
    if request.handfuls and (has_pool or request.names):
        raise RuleError(
            "Plain dice such as d6 can't be added to a test. Roll them apart.", Hint.ROLL_POOL, Hint.ROLL_PLAIN_DICE
        )
    request.pool = Pool(rolled, kept, flat)
    return at


def _lowest_exploding_face(mark: str) -> int:
    """Return the face that another bot's mark for exploding names. After “!”, those bots take “>” as “at least”."""
    face = re.search(r"\d+", mark)
    if face is None:
        return 10
    is_above = ">" in mark and "=" not in mark and "!" not in mark
    return int(face[0]) + 1 if is_above else int(face[0])


def _read_invoking(request: RollRequest) -> None:
    """Take Order or Chaos beside another name, as in “order stealth”, as Invoked and not as what is tested."""
    for name in ("Order", "Chaos"):
        if name in request.names and len(request.names) > 1:
            request.names.remove(name)
            setattr(request, name.lower(), True)


def _read_keywords(reading: str, at: int, request: RollRequest) -> int:
    """Read the keywords from position `at`, and return where they end."""
    while keyword := _KEYWORD.match(reading, at):
        prose = reading[keyword.end() :].strip(" .!") and not _KEYWORD.match(reading, keyword.end())
        if keyword["vs"] and prose and int(keyword["tn"]) % 5:
            raise RuleError(
                f"Is {keyword['tn']} a TN, or part of the label? Write tn for a TN, or # before a label.", _EXAMPLE
            )
        if keyword["tn"]:
            request.set_tn(int(keyword["tn"]))
        elif keyword["explode"]:
            request.set_explode(int(keyword["explode"]))
        elif times := keyword["times"] or keyword["number"]:
            request.times = within(int(times), 1, REPEAT_LIMIT, "The number of repeats", Hint.ROLL_REPEATED)
        else:
            word = keyword["word"].lower()
            if prose and word in ("order", "chaos") and not re.search("invok|with|using", keyword[0], re.IGNORECASE):
                break
            if prose and word == "secret":
                # Guessing “label” would show the table a roll that was meant to be hidden.
                raise RuleError(
                    "Is “secret” part of the label, or should the roll be hidden? Put # where the label starts.",
                    Hint.ROLL_IN_SECRET,
                    Hint.ROLL_WITH_LABEL,
                )
            setattr(request, word, True)
        at = keyword.end()
    return at


def _read_label(reading: str, typed: str, vocabulary: Mapping[str, str], request: RollRequest) -> None:
    """Take what is left as the label, unless it looks like a part of the roll that would be lost."""
    if late := _LATE_TN.search(reading):
        request.set_tn(int(late[1] or late[2]))
        reading, typed = (text[: late.start()] + text[late.end() :] for text in (reading, typed))
    rest = reading.lstrip(" ,;:").rstrip(" .!")
    if not rest:
        return
    if request.names and (name := vocabulary.get(fold(re.sub(_FILLER, "", rest, count=1, flags=re.IGNORECASE)))):
        request.names.append(name)
        return
    if _BROKEN_KEYWORD.match(rest):
        raise RuleError(f"I can't read “{rest}”: tn, vs, explode and x each take a whole number.", _EXAMPLE)
    if _looks_like_notation(rest) or (reading[:1] in "+-" and not rest[1:].strip()[:1].isalpha()):
        raise RuleError(
            f"I can't tell whether “{rest}” is part of the roll. "
            "Bonuses come straight after the dice, a TN after “tn”, and a label after #.",
            _EXAMPLE,
        )
    if late := _LATE_KEYWORD.search(rest):
        raise RuleError(
            f"Is “{late[0].rstrip(')')}” meant for the roll? Keywords come before the label, and # starts a label.",
            Hint.ROLL_IN_SECRET,
        )
    request.label = typed[len(reading) - len(reading.lstrip(" ,;:-")) :].strip()


def _looks_like_notation(label: str) -> bool:
    """Return whether a label has dice, a bonus or another bot's mark in it."""
    if _OTHER_NOTATION_FIRST.match(label):
        return True
    if _DIGIT.search(label) is None:
        return label[0] in "+*/^" or not label.strip(" .,-")
    return bool(_STRAY_DICE.search(label) or _OTHER_NOTATION_LATER.search(label))


def check_dice(request: RollRequest) -> None:
    """Refuse plain dice that are too many, or that have a keyword which only a pool can take."""
    if not request.handfuls:
        return
    if request.chaos:
        raise RuleError("Chaos can be Invoked on a test, not on plain dice.", Hint.ROLL_POOL)
    if request.emphasis or request.explode != 10:
        raise RuleError("Plain dice take no emphasis and do not explode. Use a pool.", Hint.ROLL_WITH_EMPHASIS)
    number = sum(abs(handful.number) for handful in request.handfuls) * request.times
    within(number, 1, PLAIN_DICE_LIMIT, "The number of dice in all", Hint.ROLL_PLAIN_DICE)


def _refuse_other_dice(reading: str) -> None:
    """Refuse plain dice with another bot's marks for keeping, exploding or rerolling, such as 4d6k3."""
    if _OTHER_DICE.search(reading):
        raise RuleError(
            f"I can't read “{reading}”. Plain dice are only added up, and a pool keeps the highest of its d10s.",
            Hint.ROLL_POOL,
            Hint.ROLL_PLAIN_DICE,
        )


def _refuse_start(reading: str, vocabulary: Mapping[str, str], other_words: Mapping[str, str]) -> NoReturn:
    """Refuse a roll that starts with neither dice nor a name, and say what was probably meant."""
    if not reading:
        raise RuleError(
            "There is nothing to roll. Give a pool, plain dice or a skill.", Hint.ROLL_POOL, Hint.ROLL_SKILL
        )
    if pool := re.search(r"(?<= )\d+ ?k ?\d+\b", reading, re.IGNORECASE):
        raise RuleError(
            "The dice come first, then keywords, then the label.", Hint.ROLL_NAMED.with_values(pool[0]), _EXAMPLE
        )
    if re.match(r"[^\W\d]{3}", reading):
        word = re.split(r"[ +\d]", reading)[0]
        names = vocabulary.values()
        guess = did_you_mean(reading, names, also=other_words) or did_you_mean(word, names, also=other_words)
        raise RuleError(f"“{word}” is not a skill, emphasis or attribute.{guess}", Hint.ROLL_SKILL, Hint.ROLL_POOL)
    raise RuleError(
        f"I can't read “{reading}” as dice. A pool is dice rolled, k, dice kept.", Hint.ROLL_POOL, Hint.ROLL_PLAIN_DICE
    )
