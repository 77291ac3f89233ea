"""Morashtar's cards."""

from bot.cards.parts import Block, Card, Colour, Divider
from bot.cards.text import bold, counted, dotted, lines, plain, small
from rules.morashtar.effects import EFFECTS, numbers_of
from rules.morashtar.power import Power
from rules.morashtar.resisting import RESISTANCES
from rules.morashtar.specs import SpecText

_BACKLASH = ("none", "full damage", "double damage")


def power_card(power: Power, effect: str | None, value: int | None) -> Card:
    numbers = numbers_of(power, effect, value) if effect else []
    tier, length, why = power.duration
    roll = dotted(
        counted(power.aces, "ace"), counted(power.successes, "success", "successes"), f"total {power.total:,}"
    )
    reach = [
        f"**Duration** {tier}, up to {length} ({why})",
        f"**Targets** {power.targets} (1 + aces)",
        f"**Area or range** up to {counted(power.yards, 'yard')}, or {power.long_range_feet} feet at long range",
        f"**Permanency** {'can be made permanent' if power.crit else 'no, it needs a crit'}",
    ]
    cause = "" if power.failed else ", with no aces"
    text = lines(
        f"### Level {power.level} power: {power.outcome}",
        small(roll),
        *(["The power has no effect."] if power.failed else reach),
        f"**Stamina** -{power.stamina} (1 for every {power.levels_per_stamina} levels)",
        f"**Formulation** {f'fails{cause}' if power.misfires else 'holds'}",
        f"**Weaver backlash** {_BACKLASH[power.backlash]}",
        small("Rounding stamina up is our ruling."),
    )
    blocks: list[Block] = [text]
    if effect and not power.failed:
        wanted = value is None and EFFECTS[effect].value
        blocks += [
            Divider(),
            lines(f"**{effect}**", *map(plain, numbers), small(f"`value` takes {wanted}." if wanted else None)),
        ]
    return Card(blocks, Colour.BAD if power.failed else Colour.MAGIC)


def resistance_card(kind: str) -> Card:
    protection, checks, boost = RESISTANCES[kind]
    text = lines(
        f"### {kind}",
        f"**Protection** {protection}",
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
