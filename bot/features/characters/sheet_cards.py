"""The character sheet, a page at a time."""

from base64 import b64decode
from collections.abc import Callable

from bot.features.characters.character_cards import out_of_play_label
from bot.features.gear.gear_cards import gear_rows, load_line
from bot.features.magic.spell_cards import unprepared_note
from bot.features.shared.event_cards import entry_notes
from bot.ui.parts import Block, Button, Card, Divider, Pictured, Tap, paged
from bot.ui.text import bold, dotted, lines, plain, progress_bar, small, track_boxes, working
from rules.character.creation import can_be_guided
from rules.character.grants import grant_questions
from rules.checks.people import recognition_tn
from rules.checks.pools import sheet_pool
from rules.combat.view import visible_state
from rules.model.catalogue import BookEntry
from rules.model.checks import Check
from rules.model.creatures import Character, Draft, Portrait
from rules.model.scene import Scene
from rules.model.traits import Attribute, Stat, State, TrackName
from rules.modifiers.amounts import attribute_boosts, rank, track
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation
from rules.modifiers.held_entries import chosen_for, masteries, talents
from rules.modifiers.load import held_conditions
from rules.modifiers.prepared import castable_spells
from rules.modifiers.stats import stat
from rules.modifiers.weapons import RANGED

_PORTRAIT = "portrait.webp"
_THRESHOLDS = {TrackName.RESOURCES: Stat.WEALTH, TrackName.REPUTATION: Stat.STATUS}


@read_only
def sheet_card(
    scene: Scene, character: Character, page: str = "main", number: int = 0, *, private: bool = False
) -> Card:
    """Return one page of a character's sheet. `number` counts the pages of a long list within it.

    The portrait and an unfinished draft are shown only if they have been fetched into the scene.
    """
    career = character.career and scene.catalogue.careers[character.career].name
    subtitle = dotted(
        career,
        f"Power {character.power}",
        f"<@{character.owner}>",
        out_of_play_label(character),
    )
    heading = lines(f"## {plain(character.name)}", small(subtitle))
    portrait = scene[Portrait].get(character.id) if page in ("main", "story") else None
    tabs = [Button(name.capitalize(), Tap.SHEET, (character.id, name, 0)) for name in PAGES if name != page]
    actions = [Button("Show the table", Tap.SHARE_SHEET, (character.id, page))] if private else []
    if private and page == "main" and (character.unspent or not character.career or grant_questions(scene, character)):
        actions.insert(0, Button("Advance", Tap.ADVANCE, (character.id,), "primary"))
    return Card(
        [
            Pictured(heading, _PORTRAIT) if portrait else heading,
            *(_unfinished_note(scene, character) if private else ()),
            *PAGES[page](scene, character, number),
            tabs[:3],
            tabs[3:] + actions,
        ],
        private=private,
        files={_PORTRAIT: b64decode(portrait.image)} if portrait else {},
    )


def _unfinished_note(scene: Scene, character: Character) -> list[Block]:
    """Return a note that guided creation holds answers which are not on the sheet yet, and a way back to it."""
    drafts = scene[Draft]
    draft = None if drafts.needs_fetching(character.id) else drafts.get(character.id)
    if not (draft and draft.pages and can_be_guided(character)):
        return []
    note = "📝 Guided creation is unfinished, so its answers are not on this sheet yet."
    return [note, [Button("Carry on with it", Tap.GUIDE, (character.id,), "success")]]


def _stat_working(scene: Scene, character: Character, which: Stat, name: str) -> str | None:
    """Return where a stat comes from, or None if it is 0."""
    derived = stat(scene, character, which)
    return f"{name} = {working(derived.basis, derived.modifiers)}" if derived.value else None


def _main_page(scene: Scene, character: Character, _number: int) -> list[Block]:
    seen, held_on = visible_state(scene, character), held_conditions(scene, character)
    defense, ranged = (stat(scene, character, Stat.DEFENSE, Situation(test=test)).value for test in (None, RANGED))
    reduction = stat(scene, character, Stat.REDUCTION).value
    status = dotted(
        seen.state.label if seen.state in (State.BLOODIED, State.DOWN) else None, *map(plain, seen.ailments)
    )
    attributes = [f"{attribute.label} **{rank(scene, character, attribute)}**" for attribute in Attribute]
    raised = (
        f"{attribute.label} {amount:+} from {plain(name)}"
        for attribute in Attribute
        for name, amount in attribute_boosts(scene, character, attribute).items()
    )
    tracks = []
    for track_name in TrackName:
        threshold = _THRESHOLDS.get(track_name)
        position = track(character, track_name)
        tracks.append(
            dotted(
                f"{track_name.label} **{position.rank}** {track_boxes(position)}".rstrip(),
                threshold and f"{threshold.label} {stat(scene, character, threshold).value}",
            )
        )
    waiting = len(grant_questions(scene, character))
    return [
        lines(
            seen.health and f"Health {progress_bar(*seen.health)}",
            dotted(
                f"Defense **{defense}**",
                f"ranged **{ranged}**" if ranged != defense else None,
                f"Reduction **{reduction}**" if reduction else None,
            ),
            status and f"⚠️ {status}",
            small(
                *(f"{plain(name)} is held on by {plain(cause)}" for name, cause in held_on.items()),
                *(
                    _stat_working(scene, character, which, which.label)
                    for which in (Stat.HEALTH, Stat.DEFENSE, Stat.REDUCTION)
                ),
            ),
        ),
        Divider(),
        lines(dotted(*attributes[:2]), dotted(*attributes[2:]), small(*raised)),
        Divider(),
        lines(*_skill_rows(scene, character, trained_only=True)) or small("No trained skills"),
        Divider(),
        lines(
            *tracks,
            small(
                dotted(
                    f"XP {character.unspent} to spend, {character.earned} earned",
                    f"{waiting} to choose" if waiting else None,
                ),
                unprepared_note(scene, character),
            ),
        ),
    ]


def _skill_rows(scene: Scene, character: Character, *, trained_only: bool) -> list[str]:
    rows = []
    for key, skill in scene.catalogue.skills.items():
        emphases = [name for name in skill.emphases if name in character.emphases]
        if trained_only and not (key in character.skills or emphases):
            continue
        plan = sheet_pool(scene, character, Check(skill=key))
        row = lines(
            dotted(f"{skill.name} **{rank(scene, character, key)}**", f"`{plan.pool.as_rolled()}`"),
            small(", ".join(emphases)),
        )
        learned = (
            _entry_line(scene, character, *pair)
            for pair in masteries(scene.catalogue, character)
            if pair[0].startswith(f"mastery.{key}-")
        )
        explained = (
            working(plan.basis, plan.influence.modifiers)
            if key in character.skills or plan.influence.modifiers
            else None
        )
        rows.append(row if trained_only else lines(row, small(explained, *learned)))
    return rows


def _chosen_for(scene: Scene, character: Character, key: str, entry: BookEntry) -> str | None:
    """Return what a character has chosen for a talent or a mastery, or None if it has no choice."""
    if not any(grant.is_choice for grant in entry.grants):
        return None
    skills = scene.catalogue.skills
    names = [
        skills[value].name if value in skills else value[0].upper() + value[1:]
        for value in chosen_for(character, key, entry)
    ]
    return ", ".join(names) or "not chosen yet"


def _entry_line(scene: Scene, character: Character, key: str, entry: BookEntry) -> str:
    heading = dotted(f"**{entry.name}**", _chosen_for(scene, character, key, entry))
    return f"{heading}: {entry.summary}"


def _skills_page(scene: Scene, character: Character, number: int) -> list[Block]:
    rows = _skill_rows(scene, character, trained_only=False)
    return paged(rows, number, 16, Tap.SHEET, character.id, "skills")


def _talents_page(scene: Scene, character: Character, number: int) -> list[Block]:
    rows = []
    for key, entry in talents(scene.catalogue, character):
        kind = None if key.startswith("talent.") else key.partition(".")[0].capitalize()
        heading = dotted(
            bold(entry.name), kind, _chosen_for(scene, character, key, entry), "`/use`" if entry.target else None
        )
        rows.append(lines(heading, small(*entry_notes(entry))))
    return paged(rows or [small("No talents")], number, 10, Tap.SHEET, character.id, "talents")


def _spells_page(scene: Scene, character: Character, number: int) -> list[Block]:
    ready, rows = castable_spells(scene, character), []
    for key in dict.fromkeys([*ready, *character.spells, *character.spellbook]):
        spell = scene.catalogue.spells[key]
        status = None if key in character.spells else "in the spellbook"
        if key in ready:
            status = "prepared"
        rows.append(
            lines(dotted(bold(spell.name), f"{spell.tradition} {spell.type}", status), small(*entry_notes(spell)))
        )
    note = small("`/spells` prepares them, and `/cast` casts them." if rows else "No spells")
    return [note, *paged(rows, number, 10, Tap.SHEET, character.id, "spells")]


def _gear_page(scene: Scene, character: Character, number: int) -> list[Block]:
    money = dotted(
        f"Wealth **{stat(scene, character, Stat.WEALTH).value}**",
        f"{character.lifestyle.label} Lifestyle" if character.lifestyle else "No Lifestyle yet: `/buy` one",
        f"Treasure of rank {', '.join(map(str, character.treasure))}" if character.treasure else None,
    )
    return [
        lines(load_line(scene, character), money, small(_stat_working(scene, character, Stat.WEALTH, "Wealth"))),
        *paged(gear_rows(scene, character) or [small("No gear")], number, 12, Tap.SHEET, character.id, "gear"),
    ]


def _story_page(scene: Scene, character: Character, _number: int) -> list[Block]:
    catalogue = scene.catalogue
    entries = (
        ("Family", character.family and catalogue.families[character.family]),
        ("History", character.history and catalogue.histories[character.history]),
        ("Background", character.background and catalogue.backgrounds[character.background]),
    )
    status, glory = (stat(scene, character, which).value for which in (Stat.STATUS, Stat.GLORY))
    experiences = ", ".join(catalogue.experiences[key].name for key in character.experiences)
    return [
        lines(
            *(
                lines(f"{kind}: **{entry.name}**", small(entry.summary))
                for kind, entry in entries
                if isinstance(entry, BookEntry)
            ),
            experiences and f"Experiences: {experiences}",
            f"Status **{status}** · Glory **{glory}**",
            small(
                *(_stat_working(scene, character, which, which.label) for which in (Stat.STATUS, Stat.GLORY)),
                f"Recognized at TN {recognition_tn(status)}; aura read at TN {recognition_tn(glory)}",
            ),
        ),
        Divider(),
        lines(*map(plain, character.notes.splitlines())) or small("No notes. `/character notes` adds some."),
    ]


PAGES: dict[str, Callable[[Scene, Character, int], list[Block]]] = {
    "main": _main_page,
    "skills": _skills_page,
    "talents": _talents_page,
    "spells": _spells_page,
    "gear": _gear_page,
    "story": _story_page,
}
