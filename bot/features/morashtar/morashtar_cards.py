"""Morashtar's cards."""

from bot.ui.parts import Block, Card, Colour, Divider
from bot.ui.text import bold, dotted, lines, plain, small
from rules.morashtar.effects import EFFECTS, effect_numbers
from rules.morashtar.power import Power
from rules.morashtar.resisting import RESISTANCES
from rules.morashtar.specs import SpecText
from rules.plurals import counted

_BACKLASH = ("no", "full", "double")


def power_card(power: Power, effect: str | None, value: int | None) -> Card:
    """Return what a power does at that roll, with one effect's numbers if an effect is named."""
    spec, numbers = (EFFECTS[effect], effect_numbers(power, effect, value)) if effect else (None, [])
    roll = dotted(
        counted(power.aces, "ace"), counted(power.successes, "success", "successes"), f"total {power.total:,}"
    )
    text = lines(
        f"### Level {power.level} power: {power.outcome}",
        small(roll),
        *_misfire_lines(power),
        *([] if power.failed else _extent_lines(power, timed=bool(spec and spec.timed))),
        f"**Stamina** -{power.stamina} (1 for every {power.levels_per_stamina} levels)",
        None if power.misfires else "A formulation holds, and there is no Weaver backlash.",
    )
    blocks: list[Block] = [text]
    rulings = ["Stamina is rounded up."]
    if not power.failed:
        rulings.append("Targets include the first, and what goes by successes starts from 0.")
        if power.crit and not power.called:
            rulings.append("A crit can make any tier permanent.")
        if effect and spec:
            hint = f"`value` takes {spec.value}." if value is None and spec.value else None
            blocks += [Divider(), lines(f"**{effect}**", *map(plain, numbers), small(hint))]
            rulings += filter(None, [spec.ruling])
    return Card([*blocks, small(f"Our rulings: {' '.join(rulings)}")], Colour.BAD if power.misfires else Colour.MAGIC)


def _misfire_lines(power: Power) -> list[str]:
    lead = "**The power fails.**" if power.failed else "**No aces:** a formulation fails. The rest is for other powers."
    backlash = f"**If it is a Weaver power:** a backlash of {_BACKLASH[power.backlash]} damage, without its effect."
    return [lead, backlash] if power.misfires else []


def _extent_lines(power: Power, *, timed: bool) -> list[str | None]:
    tier, length, why = power.duration
    if power.crit:
        permanency = "yes, until its factor or condition is broken; free saves are Power against Base Level"
    else:
        permanency = "it can be called" if power.called else "no, it needs a crit"
    return [
        None if timed else f"**Duration** {tier}, up to {length} ({why})",
        f"**Targets** {power.targets} (1 + aces)",
        f"**Area or range** up to {counted(power.yards, 'yard')}, or {power.long_range_feet} feet at long range",
        f"**Permanency** {permanency}",
    ]


def resistance_card(kind: str) -> Card:
    protection, checks, boost = RESISTANCES[kind]
    text = lines(
        f"### {kind}",
        protection and f"**Protection** {protection}",
        checks and f"**Opposed** {checks}",
        boost and f"**Its user can boost it with** {boost}",
    )
    return Card([text], Colour.MAGIC)


def chance_card(name: str, sides: int, chance: int, face: int, *, happens: bool) -> Card:
    text = lines(
        f"## d{sides} = {face}",
        dotted(bold(name), "✅ **It happens**" if happens else "❌ **It does not happen**"),
        small(f"A chance of {chance} in {sides}. That it happens on {chance} or less is our ruling."),
    )
    return Card([text], Colour.GOOD if happens else Colour.BAD)


def spec_card(spec: SpecText, others: list[SpecText]) -> Card:
    more = plain(f"See also: {dotted(*(each.name for each in others[:4]))}") if others else None
    notes = small(spec.undefined and f"Left open: {plain(spec.undefined)}", more)
    return Card(
        [lines(f"### {plain(spec.name)}", *map(plain, spec.text.splitlines()), notes)], Colour.NOTICE, private=True
    )
