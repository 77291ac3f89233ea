"""Working out the numbers for each kind of effect that a power can have, as lines of text."""

from collections.abc import Callable
from typing import NamedTuple

from rules.errors import RuleError, within
from rules.hints import Hint
from rules.morashtar.power import EXAMPLE, NUMBER_LIMIT, Power, number_of

IMMUNITY = 200
"""The resistance, in percent, that an immunity counts as."""
MENTAL_FLOOR = 5
"""The lowest that a loss or a drain can bring a mental or ethical check."""
_AS_TOTAL = "The power of a roll is its total."
_IN_PERCENT = "Each point of the total takes off 1%."


class EffectSpec(NamedTuple):
    """How to work out the numbers for one kind of effect."""

    numbers: Callable[[Power, int | None], list[str]]
    """Returns the lines for a power's roll, and for the further value if the player gave one."""
    value: str | None = None
    """What that further value means, such as "the target's movement". It is None if the effect takes none."""
    ruling: str | None = None
    timed: bool = False
    """The effect has a duration of its own, whatever the power's level."""


def _aggravated(power: Power, _value: int | None = None) -> list[str]:
    return [f"Normal damage, which goes on for {power.turns} (1 + aces)"]


def _electrical(power: Power, _value: int | None) -> list[str]:
    return [*_aggravated(power), f"Stuns for -{1 + power.aces} AR (1 + aces)"]


def _ice(power: Power, movement: int | None) -> list[str]:
    rows = [*_aggravated(power), f"Movement, stamina and dexterity -{power.aces} (1 an ace)"]
    left = None
    if power.crit:
        left = 0
        rows.append("The crit sets movement to 0 for 2 turns")
    elif movement is not None:
        left = max(0, movement - power.aces)
        rows.append(f"Movement {movement} → {left}")
    if left in (0, None):
        frozen = "Frozen" if left == 0 else "If movement reaches 0, frozen"
        rows.append(
            f"{frozen} for 2 turns: +{5 * power.aces} damage from weapons (5 an ace); "
            "a death blow skips off 50% of the time"
        )
    return rows


def _haste(power: Power, normal: int | None) -> list[str]:
    hit_bonus = f"HB +{power.aces} (1 an ace), unless normal HB is higher"
    return [
        hit_bonus if normal is None else f"HB +{max(normal, power.aces)}, the higher of normal HB and aces",
        f"AR +{power.aces} (1 an ace), on top of normal AR",
        f"Movement +{power.successes} in contests of speed (1 a success)",
    ]


def _lowered_rows(check: int | None, loss: int, floor: int) -> list[str]:
    """Return lines that show a check before and after a loss, and any floor. One below the floor stays where it is."""
    rows = [] if check is None else [f"{check} → {min(check, max(floor, check - loss))}"]
    if floor:
        rows.append(f"A mental or ethical check stops at {floor}")
    return rows


def _drain(floor: int) -> EffectSpec:
    """Return the spec of an effect that drains 1 from a check for each ace, down to `floor`."""
    return EffectSpec(
        lambda power, check: [f"-{power.aces} to the check (1 an ace)", *_lowered_rows(check, power.aces, floor)],
        "the check",
        "The floor on losses holds for drains too." if floor else None,
    )


def _loss(floor: int) -> EffectSpec:
    """Return the spec of an effect that lowers a check by up to 1 + aces, down to `floor`."""
    return EffectSpec(
        lambda power, check: [f"Up to -{1 + power.aces} (1 + aces)", *_lowered_rows(check, 1 + power.aces, floor)],
        "the check",
    )


def _raised_rows(value: int | None, gain: int) -> list[str]:
    """Return a line that shows a value before and after a gain, or no line if no value was given."""
    return [] if value is None else [f"{value} → {value + gain}"]


def _bestow(percent_per_success: int) -> EffectSpec:
    """Return the spec of an effect that gives a percentage of resistance for each success."""
    return EffectSpec(
        lambda power, had: [
            f"+{percent_per_success * power.successes}% resistance ({percent_per_success}% a success)",
            *_raised_rows(had, percent_per_success * power.successes),
        ],
        "the resistance, in %",
    )


def _reduce(power: Power, value: int | None, unit: str = "") -> list[str]:
    """Return the lines for an effect that lowers a value by the roll's total."""
    after = [] if value is None else [f"{value}{unit} → {max(0, value - power.total)}{unit}"]
    return [f"Reduced by {power.total}{unit}, the power of the roll", *after]


def _layered(_power: Power, used: int | None) -> list[str]:
    if used is None:
        return ["Up to +1 effect for each AR used, and 1 AR more to layer them"]
    return [f"Up to +{number_of(used, 'effect')} (1 an AR)", f"{used + 1} AR in all, with 1 to layer them"]


def _artifact(power: Power, _value: int | None) -> list[str]:
    return [
        f"Power {power.total}, the MA roll",
        f"Level {power.level}, for rolls that its power does not cover",
        "An artifact is sentient, and using it has at least one penalty",
    ]


def _check_boost(_power: Power, check: int | None) -> list[str]:
    heading, number = (
        ("For every 5 levels of the check", 1) if check is None else (f"For a check of {check}", check // 5)
    )
    return [
        f"{heading}: +{number} HB or +{number}d6 on the magic roll",
        "It is for opposing a check, and does not stack with normal HB",
    ]


def _pentacles(_power: Power, mastered: int | None) -> list[str]:
    heading, number = ("For each pentacle: ", 1) if mastered is None else ("", mastered)
    return [f"{heading}+{number} HB on spells and targeting, +{number} on saves, +{number}d6 on all paths"]


EFFECTS = {
    "Aggravated": EffectSpec(_aggravated),
    "Fire": EffectSpec(_aggravated),
    "Ice": EffectSpec(_ice, "the target's movement", "The frozen take more by this roll's aces."),
    "Electrical": EffectSpec(_electrical),
    "Haste": EffectSpec(_haste, "normal HB"),
    "Drain stamina, HP or a physical check": _drain(0),
    "Drain a mental or ethical check": _drain(MENTAL_FLOOR),
    "Drain life": EffectSpec(
        lambda power, _: ["-1 called level for each hit", f"A drain that syphons takes -{power.aces} (1 an ace)"]
    ),
    "Check gain": EffectSpec(
        lambda power, check: [f"Up to +{1 + power.aces} (1 + aces)", *_raised_rows(check, 1 + power.aces)], "the check"
    ),
    "Physical check loss": _loss(0),
    "Mental or ethical check loss": _loss(MENTAL_FLOOR),
    "Set a check": EffectSpec(lambda power, _: [f"Roll {power.stamina}d6 for the check (1 for each stamina used)"]),
    "Boost levels": EffectSpec(
        lambda power, level: [
            f"+{number_of(power.aces, 'level')} (1 an ace), for up to {power.turns}",
            *_raised_rows(level, power.aces),
        ],
        "the level to boost",
        timed=True,
    ),
    "Bestow resistance": _bestow(1),
    "Bestow resistance, improved": _bestow(2),
    "Bypass resistance": EffectSpec(
        lambda power, resistance: _reduce(power, resistance, "%"), "the resistance, in %", _IN_PERCENT
    ),
    "Bypass immunity": EffectSpec(lambda power, _: _reduce(power, IMMUNITY, "%"), ruling=_IN_PERCENT),
    "Anti-factor": EffectSpec(_reduce, "the factor's power", _AS_TOTAL),
    "Divination": EffectSpec(lambda power, _: [f"{number_of(power.aces, 'piece')} of knowledge (1 an ace)"]),
    "Layered": EffectSpec(_layered, "the AR used", "The AR to layer them is paid once."),
    "Perpetuated": EffectSpec(
        lambda power, _: [f"Until another spell is cast, or up to {power.turns} (1 + aces)"], timed=True
    ),
    "Summon": EffectSpec(
        lambda power, _: [f"It starts at up to level {power.stamina + power.aces} (stamina used + aces)"],
        ruling="A stamina level is a point of stamina.",
    ),
    "Artifact or item": EffectSpec(_artifact, ruling=_AS_TOTAL),
    "Check boost": EffectSpec(_check_boost, "the check, as the resistance table names it", "Only whole fives count."),
    "Pentacles": EffectSpec(_pentacles, "the pentacles mastered"),
}


def effect_numbers(power: Power, effect: str, value: int | None) -> list[str]:
    """Return the lines of numbers for a power's roll with the named effect, and any further value that it takes."""
    spec = EFFECTS[effect]
    if value is not None:
        if spec.value is None:
            raise RuleError(
                f"{effect} needs no value. Leave it out.", Hint.MORASHTAR_POWER_WITH_EFFECT.with_values(effect)
            )
        within(value, 0, NUMBER_LIMIT, "The value", EXAMPLE)
    return spec.numbers(power, value)
