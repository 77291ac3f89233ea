"""The character sheet and the list of characters."""

from bot.cards.parts import Button, Card, Colour, Divider, Tap, paged
from bot.cards.text import bold, boxes, dotted, health_bar, lines, plain, small, working
from rules.character.editing import Edit
from rules.checks.pools import Check, sheet_pool
from rules.combat.view import see
from rules.model.creatures import Character, Creature
from rules.model.scene import Scene
from rules.model.traits import Attribute, Standing, Stat, State
from rules.modifiers.amounts import rank, track
from rules.modifiers.stats import stat


def sheet_card(scene: Scene, character: Character, *, private: bool = False) -> Card:
    seen = see(scene, character)
    health, defense = (stat(scene, character, which) for which in (Stat.HEALTH, Stat.DEFENSE))
    status = dotted(
        seen.state.label if seen.state in (State.BLOODIED, State.DOWN) else None, *map(plain, seen.ailments)
    )
    attributes = [f"{attribute.label} **{rank(character, attribute)}**" for attribute in Attribute]
    tracks = (f"{each.label} **{track(character, each).rank}** {boxes(track(character, each))}" for each in Standing)
    return Card(
        [
            lines(
                f"## {plain(character.name)}",
                small(
                    dotted(
                        f"Power {character.power}", f"<@{character.owner}>", "retired" if character.retired else None
                    )
                ),
                seen.health and f"Health {health_bar(*seen.health)}",
                f"Defense **{defense.value}**",
                status and f"⚠️ {status}",
                small(
                    f"Health = {working(health.basis, health.modifiers)}",
                    f"Defense = {working(defense.basis, defense.modifiers)}",
                ),
            ),
            Divider(),
            lines(dotted(*attributes[:2]), dotted(*attributes[2:])),
            _skills(scene, character) or small("No trained skills"),
            Divider(),
            lines(*tracks),
            [Button("Show the table", Tap.SHARE_SHEET, (character.id,))] if private else None,
        ],
        private=private,
    )


def _skills(scene: Scene, character: Character) -> str:
    rows = []
    for key, skill in scene.catalogue.skills.items():
        emphases = [name for name in skill.emphases if name in character.emphases]
        if key in character.skills or emphases:
            pool = sheet_pool(scene, character, Check(skill=key)).pool.as_rolled()
            rows.append(dotted(f"{skill.name} **{rank(character, key)}**", f"`{pool}`", ", ".join(emphases)))
    return lines(*rows)


def new_character_card(scene: Scene, character: Character) -> Card:
    card = sheet_card(scene, character)
    card.colour = Colour.GOOD
    card.blocks.append(
        small("Ready to play, on house starting values. Change them with `/character set`, then try `/roll stealth`.")
    )
    return card


def edit_card(character: Character, edit: Edit) -> Card:
    over = edit.cap and f"That is above the book's cap of Power + 2, which is {edit.cap} here."
    return Card([lines(f"{bold(character.name)} · {edit.name} {edit.before} → **{edit.after}**", small(over or None))])


def news_card(name: str, news: str, note: str | None = None) -> Card:
    """One line about someone. `news` and `note` are Markdown."""
    return Card([lines(f"{bold(name)} {news}", small(note))])


def roster_card(scene: Scene, user: int, page: int) -> Card:
    party = {character.id for character in scene.party()}
    characters = sorted(scene[Character], key=lambda c: (c.owner != user, c.retired, c.id not in party))
    rows = [
        dotted(bold(c.name), f"<@{c.owner}>", "active" if c.id in party else "retired" if c.retired else None)
        for c in characters
    ]
    if not rows:
        return Card(["No characters here yet. Try `/character new name:Mara`"], private=True)
    return Card(["### Characters", *paged(rows, page, 20, Tap.CHARACTERS)], private=True)


def condition_card(scene: Scene, creature: Creature, news: str) -> Card:
    catalogue = scene.catalogue
    notes = [f"{catalogue.afflictions[key].name}: {catalogue.afflictions[key].summary}" for key in creature.afflictions]
    if creature.conditions:
        notes.insert(
            0, f"{plain(' + '.join(creature.conditions))}: {catalogue.burdens[len(creature.conditions) - 1].summary}"
        )
    return Card([lines(f"{bold(creature.name)} {plain(news)}.", small(*notes))])
