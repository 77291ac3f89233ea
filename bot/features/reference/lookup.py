"""/rules."""

from collections.abc import Iterable

from discord import app_commands

from bot.features.reference.lookup_cards import article_card
from bot.features.shared.options import Text
from bot.gate.routing import completes, on_tap, reads
from bot.gate.table import Table
from bot.ui.parts import Tap
from rules.campaign.reference import Article, articles, look_up
from rules.errors import RuleError
from rules.names import list_checksum
from rules.search import search


def _readable_articles(table: Table) -> list[Article]:
    return articles(table.scene, for_gm=table.caller.is_gm)


def _matches(table: Table, typed: str) -> Iterable[tuple[str, str]]:
    return ((each.label, each.label) for each in search(typed, _readable_articles(table)))


@app_commands.command(name="rules", description="Look up a rule, skill, talent, spell, item or house value")
@app_commands.describe(about="A name, or a few words")
@app_commands.autocomplete(about=completes(_matches))
@reads
async def reference(table: Table, about: Text) -> None:
    best, *others = look_up(about, _readable_articles(table))
    table.reply(article_card(table.scene, best, others))


@on_tap(Tap.ARTICLE, writes=False)
async def show_article(table: Table, shared: int, checksum: int) -> None:
    known = articles(table.scene, for_gm=table.caller.is_gm and not shared)
    article = next((each for each in known if list_checksum([each.label]) == checksum), None)
    if article is None:
        raise RuleError("That entry has been removed.", "/rules")
    table.update(article_card(table.scene, article, [], shared=bool(shared)))
