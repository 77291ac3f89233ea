"""The card behind /spells."""

from bot.ui.parts import Block, Button, Card, Choice, Colour, Tap, menus
from bot.ui.text import bold, clip, lines, plain, small
from rules.character.advancement import SPELL_PRICE
from rules.lists import shortened
from rules.magic.maintaining import carriers, maintained
from rules.magic.preparing import preparable
from rules.magic.summons import summons_numbers, summons_of
from rules.model.creatures import Character, Creature, Summon
from rules.model.scene import Scene
from rules.modifiers.held_entries import effects_in_force
from rules.modifiers.prepared import castable_spells, prepared_spells, spell_slots
from rules.modifiers.sources import displacing_spell
from rules.plurals import counted


def unprepared_note(scene: Scene, caster: Creature) -> str | None:
    """For an adventurer who knows more spells than they can cast now."""
    if not (isinstance(caster, Character) and caster.spells):
        return None
    ready, known = len({*caster.spells} & {*castable_spells(scene, caster)}), len(caster.spells)
    return f"{ready} of {counted(known, 'spell')} prepared: see `/spells`" if ready < known else None


def spells_card(scene: Scene, caster: Creature) -> Card:
    key, spells = caster.id, scene.catalogue.spells
    blocks: list[Block] = [f"### {plain(caster.name)}: spells"]
    if isinstance(caster, Character):
        ready = prepared_spells(scene, caster)
        lent = [spells[each].name for each in castable_spells(scene, caster) if each not in ready]
        spare = preparable(scene, caster)
        full = spare and ready and len(ready) >= spell_slots(scene, caster)
        blocks.append(
            lines(
                f"**Prepared** {len(ready)} of {spell_slots(scene, caster)}",
                plain(", ".join(spells[each].name for each in ready)),
                small(plain(f"As if prepared: {', '.join(lent)}") if lent else None),
                small("Each Spellcraft rank holds one. Set one aside to prepare another." if full else None),
            )
        )
        room = max(1, spell_slots(scene, caster) - len(ready))
        blocks += menus("Prepare…", Tap.PREPARE, (key,), _spell_choices(scene, spare), 1, room)
        blocks += menus("Set aside…", Tap.SET_ASIDE, (key,), _spell_choices(scene, ready), 1, 25)
    blocks += [*_maintained_section(scene, caster), *_waiting_section(scene, caster), *_summons_section(scene, caster)]
    if isinstance(caster, Character):
        learn = Button(f"Learn a spell · {SPELL_PRICE} XP of {caster.unspent}", Tap.QUESTIONS, (key, 0, "spells"))
        blocks.append([learn] if caster.unspent >= SPELL_PRICE else small(f"A new spell costs {SPELL_PRICE} XP."))
    elif len(blocks) == 1:
        blocks.append(small("Nothing is maintained."))
    return Card(blocks, Colour.MAGIC, private=True)


def _spell_choices(scene: Scene, keys: list[str]) -> list[Choice]:
    spells = scene.catalogue.spells
    return [Choice(f"{spells[key].name} ({spells[key].type})", key, spells[key].summary or None) for key in keys]


def _maintained_section(scene: Scene, caster: Creature) -> list[Block]:
    bonds = {
        bond.id: (bond.name, ", ".join(each.name for each in carriers(scene, bond)))
        for bond in maintained(scene, caster.id)
    }
    rows = (f"{plain(name)} · {plain(clip(whom, 100))}" for name, whom in bonds.values())
    choices = [Choice(name, key, whom) for key, (name, whom) in bonds.items()]
    return (
        [lines("**Maintaining**", *rows), *menus("Stop maintaining…", Tap.STOP, (caster.id,), choices, 1, 25)]
        if bonds
        else []
    )


def _waiting_section(scene: Scene, caster: Creature) -> list[Block]:
    counting = effects_in_force(scene, caster)
    waiting = {t.bond.id: t for t in caster.effects if t.benefit and t.bond and t not in counting}
    choices = [Choice(timed.name, key) for key, timed in waiting.items()]
    worn = next((item for item in getattr(caster, "gear", ()) if item.armor and item.equipped), None)
    choices += [Choice(worn.label, 0)] if worn and displacing_spell(worn, counting) else []
    text = lines(
        "**Waiting**",
        plain(", ".join(each.label for each in choices)),
        small("One spell of each type counts, and one armor."),
    )
    return [text, *menus("Use this instead…", Tap.PREFER, (caster.id,), choices)] if choices else []


def _summons_section(scene: Scene, caster: Creature) -> list[Block]:
    found = summons_of(scene, caster.id)
    if not found:
        return []
    rows = (
        lines(bold(each.name), small(plain(summons_numbers(scene, each)) if isinstance(each, Summon) else None))
        for each in found
    )
    sharing = found[0].shares_battle
    label = "Let them test Battle alone" if sharing else "Share my Battle test"
    return [lines(*shortened(rows, 6)), [Button(label, Tap.SHARE_BATTLE, (caster.id, int(not sharing)))]]
