"""Cards are drawn from the rules' data alone."""

import ast
from pathlib import Path

import bot

BOT = Path(bot.__file__).parent


def imported_names(path):
    """Yield the full dotted name of everything that a module imports."""
    package = ["bot", *path.relative_to(BOT).parent.parts]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) + 1 - node.level] if node.level else []
            yield from (".".join(filter(None, [*start, node.module, alias.name])) for alias in node.names)


def test_no_card_or_ui_module_imports_the_gate_or_the_store():
    cards, ui = [*BOT.rglob("*_cards.py")], [*(BOT / "ui").rglob("*.py")]
    assert cards
    assert ui
    offences = [
        f"{path.relative_to(BOT)} imports {name}"
        for path in (*cards, *ui)
        for name in imported_names(path)
        if name.split(".")[:2] in (["bot", "gate"], ["bot", "store"])
    ]
    assert offences == []
