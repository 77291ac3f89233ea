"""The form that takes a pasted sheet, and the preview of what it would write."""

from collections.abc import Iterable

from bot.features.gear.gear_cards import load_line
from bot.ui.confirmation import confirmation
from bot.ui.parts import Button, Card, Colour, Form, Input, Tap
from bot.ui.text import clip, dotted, lines, plain, small, track_boxes
from rules.character.grants import rank_cap
from rules.character.item_names import is_plain
from rules.character.named_things import SINGLE_KINDS, things_on_sheet
from rules.checks.buying import goods_name
from rules.formats.pasted_sheet import SHEET_LIMIT, Pasted
from rules.lists import shortened
from rules.model.creatures import Character
from rules.model.scene import Scene
from rules.model.traits import Attribute, Stat, TrackName
from rules.modifiers.amounts import track
from rules.modifiers.health import full_health
from rules.modifiers.load import too_weak_for
from rules.modifiers.prepared import prepared_spells
from rules.modifiers.stats import stat
from rules.plurals import counted

_EXAMPLE = "Mara, Thief\nStr 2, Dex 3, Int 2, Will 2\nStealth 2 (Ambush)\nGear: dagger, leather armor"
_LISTED = 30
_DOUBTS_LISTED = 12
_DOUBT_LENGTH = 90


def paste_form(text: str | None = None) -> Form:
    note = "Write it your own way, with the name first. You see a preview before anything changes."
    return Form("Paste a sheet", Tap.PASTE, (), [Input("The sheet", _EXAMPLE, SHEET_LIMIT, text, long=True, note=note)])


def preview_card(scene: Scene, pasted: Pasted, ticket: int) -> Card:
    """Return the private preview of a sheet that has been written on a trial scene. `ticket` finds its text again."""
    verb = "Replace" if pasted.replaced else "Make"
    buttons = [
        Button(
            f"{verb} {pasted.character.name}", Tap.PASTE_WRITE, (ticket,), "danger" if pasted.replaced else "success"
        ),
        Button("Edit the text", Tap.PASTE_EDIT, (ticket,)),
    ]
    return confirmation(Card([*preview_blocks(scene, pasted), buttons], Colour.NOTICE, private=True))


def preview_blocks(scene: Scene, pasted: Pasted) -> list[str]:
    """Return the sheet as it would be written, and then all that was guessed or left out."""
    character, old = pasted.character, pasted.replaced
    origins = [thing for thing in things_on_sheet(scene.catalogue, character) if thing.kind in SINGLE_KINDS]
    heading = lines(
        f"### {plain(character.name)}",
        small(dotted(f"Power {character.power}", *(thing.title for thing in origins))),
        _replacing_line(old) if old else None,
        None if pasted.has_name else "⚠️ I found no name. Start the text with one, or keep this.",
    )
    doubts = lines(
        _doubts("Read as", pasted.guesses),
        _doubts("⚠️ Not read, so left out", pasted.unread),
        small(
            _listed("Not given, so at the starting value", pasted.unstated),
            _listed("Skipped, as the bot has its own", (clip(each, 30) for each in pasted.derived)),
        ),
    )
    return [block for block in (heading, _numbers(scene, character), _belongings(scene, character), doubts) if block]


def _replacing_line(old: Character) -> str:
    held = f"Power {old.power}, {old.unspent} XP to spend and {counted(len(old.gear), 'kind')} of gear"
    return f"⚠️ This replaces the whole sheet of that name, played by <@{old.owner}>, with {held}."


def _listed(label: str, names: Iterable[str]) -> str:
    text = ", ".join(shortened(names, _LISTED))
    return text and f"{label}: {plain(text)}"


def _doubts(label: str, texts: list[str]) -> str:
    shown = shortened((plain(clip(text, _DOUBT_LENGTH)) for text in texts), _DOUBTS_LISTED)
    return lines(f"**{label}**", *(f"- {text}" for text in shown)) if texts else ""


def _numbers(scene: Scene, character: Character) -> str:
    """Return the attributes, skills and tracks as they are written, before any bonus."""
    attributes = [f"{attribute.label} **{character.attributes[attribute]}**" for attribute in Attribute]
    skills = []
    for key, skill in scene.catalogue.skills.items():
        emphases = ", ".join(name for name in skill.emphases if name in character.emphases)
        if emphases or key in character.skills:
            skills.append(f"{skill.name} **{character.skills.get(key, 0)}**" + (emphases and f" ({emphases})"))
    positions = {name.label: track(character, name) for name in TrackName}
    tracks = [f"{label} **{each.rank}** {track_boxes(each)}".rstrip() for label, each in positions.items()]
    is_over_cap = max(*character.attributes.values(), *character.skills.values()) > rank_cap(character)
    return lines(
        dotted(*attributes[:2]),
        dotted(*attributes[2:]),
        *skills,
        dotted(*tracks[:2]),
        dotted(*tracks[2:]),
        small(
            dotted(
                f"Health {full_health(scene, character)}",
                f"Defense {stat(scene, character, Stat.DEFENSE).value}",
                f"XP {character.unspent} to spend, {character.earned} earned",
            ),
            f"A rank is above the book's cap, which is {rank_cap(character)} at this Power." if is_over_cap else None,
        ),
    )


def _belongings(scene: Scene, character: Character) -> str:
    """Return the book entries, gear and notes."""
    catalogue = scene.catalogue
    entries = (
        _listed(f"**{field.title()}**", (getattr(catalogue, field)[key].name for key in getattr(character, field)))
        for field in ("experiences", "talents", "merits", "flaws", "spells")
    )
    stowed = [item for item in character.gear if not item.equipped]
    return lines(
        *entries,
        _listed("**Spellbook**", (catalogue.spells[key].name for key in character.spellbook)),
        _listed("**Prepared**", (catalogue.spells[key].name for key in prepared_spells(scene, character))),
        _listed("**Equipped**", (goods_name(item) for item in character.gear if item.equipped)),
        _listed("**Gear**", (goods_name(item) for item in stowed if not is_plain(catalogue, item))),
        _listed("**Plain gear**, with no rules", (goods_name(item) for item in stowed if is_plain(catalogue, item))),
        _listed("**Treasure**", (f"rank {rank}" for rank in character.treasure)),
        character.notes and f"**Notes**: {plain(clip(' '.join(character.notes.split()), _DOUBT_LENGTH))}",
        small(
            load_line(scene, character) if character.gear else None,
            _listed(
                "⚠️ Too little Strength for", (i.label for i in character.gear if too_weak_for(scene, character, i))
            ),
        ),
    )
