import logging
from functools import partial

import pytest

from bot.gate.table import Table
from tests.bot.fuzz.fuzzer import Fuzzer


@pytest.fixture
async def fuzzer(table, monkeypatch):
    fuzzer, drop_answers = Fuzzer(table), Table.drop_answers

    def note_refusal(self):
        fuzzer.refused = True
        drop_answers(self)

    monkeypatch.setattr(Table, "drop_answers", note_refusal)
    # simcord otherwise looks only every 50 ms for the end of an interaction.
    monkeypatch.setattr(table.env, "_settle_internal", partial(table.env._settle_internal, idle=0.001))
    logging.getLogger().addHandler(fuzzer)
    await fuzzer.move_in()
    yield fuzzer
    logging.getLogger().removeHandler(fuzzer)
    fuzzer.database.close()
