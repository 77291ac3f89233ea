"""The card of a rule that was looked up."""

from bot.features.campaign.campaign_cards import value_line
from bot.ui.command_links import plain_with_commands
from bot.ui.hints import example_text, is_for_gms
from bot.ui.parts import Button, Card, Choice, Colour, Tap, menus
from bot.ui.text import code, dotted, lines, plain, small
from rules.campaign.house_values import house_values
from rules.campaign.reference import Article
from rules.model.scene import Scene
from rules.names import list_checksum


def article_card(scene: Scene, article: Article, others: list[Article], *, shared: bool = False) -> Card:
    """Return an article: in private with the other matches and a Share button, or shared with the table."""
    kind = article.kind[0].upper() + article.kind[1:]
    text = lines(
        f"### {plain(article.name)}",
        small(plain(dotted(kind, *article.facts))),
        *map(plain, article.text.splitlines()),
        article.ruling and f"**Our ruling:** {plain_with_commands(article.ruling)}",
        *(value_line(each) for each in house_values(scene) if each.key in article.values),
        small(
            article.gm and f"✋ For the GM: {plain(article.gm)}",
            _what_to_try(example_text(article.command)) if article.command else None,
        ),
    )
    if shared:
        return Card([text], Colour.NOTICE)
    choices = [Choice(label, list_checksum([label])) for label in dict.fromkeys(each.label for each in others[:25])]
    share = [] if article.secret else [Button("Share", Tap.ARTICLE, (1, list_checksum([article.label])), "primary")]
    return Card([text, *menus("Or did you mean…", Tap.ARTICLE, (0,), choices), share], Colour.NOTICE, private=True)


def _what_to_try(command: str) -> str:
    return f"{'A GM can try' if is_for_gms(command) else 'Try'} {code(command)}"
