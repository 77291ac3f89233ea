"""The card behind /spells."""

from bot.features.shared.event_wording import summon_stats_in_words
from bot.ui.parts import Block, Button, Card, Choice, Colour, Tap, menus
from bot.ui.text import bold, clip, lines, plain, small
from rules.character.advancement import SPELL_PRICE
from rules.lists import shortened
from rules.magic.maintaining import carriers, displaced_armor, displaced_spells, maintained
from rules.magic.preparing import preparable
from rules.magic.summons import summon_stats, summons_of
from rules.model.creatures import Character, Creature, Summon
from rules.model.scene import Scene
from rules.modifiers.prepared import castable_spells, prepared_spells, spell_slots
from rules.plurals import counted

WORN_ARMOR = 0
"""The choice that stands for worn armor, among the ids of castings."""


def unprepared_note(scene: Scene, caster: Creature) -> str | None:
    """Return a note for an adventurer who knows more spells than they can cast now, or None."""
    if not (isinstance(caster, Character) and caster.spells):
        return None
    ready, known = len({*caster.spells} & {*castable_spells(scene, caster)}), len(caster.spells)
    return f"{ready} of {counted(known, 'spell')} prepared: see `/spells`" if ready < known else None


def spells_card(scene: Scene, caster: Creature) -> Card:
    """Return the private card of a caster's prepared, maintained and waiting spells, and their summons."""
    caster_id, spells = caster.id, scene.catalogue.spells
    blocks: list[Block] = [f"### {plain(caster.name)}: spells"]
    if isinstance(caster, Character):
        ready = prepared_spells(scene, caster)
        as_if_prepared = [spells[key].name for key in castable_spells(scene, caster) if key not in ready]
        unprepared = preparable(scene, caster)
        full = unprepared and ready and len(ready) >= spell_slots(scene, caster)
        blocks.append(
            lines(
                f"**Prepared** {len(ready)} of {spell_slots(scene, caster)}",
                plain(", ".join(spells[key].name for key in ready)),
                small(plain(f"As if prepared: {', '.join(as_if_prepared)}") if as_if_prepared else None),
                small("Each Spellcraft rank holds one. Set one aside to prepare another." if full else None),
            )
        )
        room = max(1, spell_slots(scene, caster) - len(ready))
        blocks += menus("Prepare…", Tap.PREPARE, (caster_id,), _spell_choices(scene, unprepared), 1, room)
        blocks += menus("Set aside…", Tap.SET_ASIDE, (caster_id,), _spell_choices(scene, ready), 1, 25)
    blocks += [*_maintained_section(scene, caster), *_waiting_section(scene, caster), *_summons_section(scene, caster)]
    if isinstance(caster, Character):
        learn = Button(f"Learn a spell · {SPELL_PRICE} XP of {caster.unspent}", Tap.QUESTIONS, (caster_id, 0, "spells"))
        blocks.append([learn] if caster.unspent >= SPELL_PRICE else small(f"A new spell costs {SPELL_PRICE} XP."))
    elif len(blocks) == 1:
        blocks.append(small("Nothing is maintained."))
    return Card(blocks, Colour.MAGIC, private=True)


def _spell_choices(scene: Scene, keys: list[str]) -> list[Choice]:
    spells = scene.catalogue.spells
    return [Choice(f"{spells[key].name} ({spells[key].type})", key, spells[key].summary or None) for key in keys]


def _maintained_section(scene: Scene, caster: Creature) -> list[Block]:
    castings = {
        casting.id: (casting.name, ", ".join(each.name for each in carriers(scene, casting)))
        for casting in maintained(scene, caster.id)
    }
    rows = (f"{plain(name)} · {plain(clip(whom, 100))}" for name, whom in castings.values())
    choices = [Choice(name, casting_id, whom) for casting_id, (name, whom) in castings.items()]
    return (
        [lines("**Maintaining**", *rows), *menus("Stop maintaining…", Tap.STOP, (caster.id,), choices, 1, 25)]
        if castings
        else []
    )


def _waiting_section(scene: Scene, caster: Creature) -> list[Block]:
    """Return the spells and armor that do not count just now, with a menu to make one count."""
    choices = [Choice(timed.name, casting_id) for casting_id, timed in displaced_spells(scene, caster).items()]
    if armor := displaced_armor(scene, caster):
        choices.append(Choice(armor.label, WORN_ARMOR))
    if not choices:
        return []
    names = plain(", ".join(choice.label for choice in choices))
    text = lines("**Waiting**", names, small("One spell of each type counts, and one armor."))
    return [text, *menus("Use this instead…", Tap.PREFER, (caster.id,), choices)]


def _summons_section(scene: Scene, caster: Creature) -> list[Block]:
    summons = summons_of(scene, caster.id)
    if not summons:
        return []
    rows = (
        lines(
            bold(each.name),
            small(plain(summon_stats_in_words(summon_stats(scene, each))) if isinstance(each, Summon) else None),
        )
        for each in summons
    )
    sharing = summons[0].shares_battle
    label = "Let them test Battle alone" if sharing else "Share my Battle test"
    return [lines(*shortened(rows, 6)), [Button(label, Tap.SHARE_BATTLE, (caster.id, int(not sharing)))]]
