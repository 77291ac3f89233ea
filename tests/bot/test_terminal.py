"""The dice in a terminal."""

import re
import subprocess
import sys

_RUN = "import sys; from bot.cli import main; main(); assert not {'discord', 'sqlalchemy'} & {*sys.modules}"


def run(*words):
    return subprocess.run([sys.executable, "-c", _RUN, *words], capture_output=True, text=True, check=False)


def test_roll_and_odds_need_neither_discord_nor_the_database():
    rolled, odds = run("roll", "7k3", "+5"), run("odds", "1k1", "--tn", "8")
    assert (rolled.returncode, odds.returncode) == (0, 0)
    assert re.match(r"7k3\+5 = \d+\n", rolled.stdout)
    assert odds.stdout.startswith("30.0% for TN 8\n1k1 · mean 6.1\n")


def test_a_bad_roll_is_refused():
    result = run("roll", "500k3")
    assert (result.returncode, "100" in result.stderr, "Traceback" in result.stderr) == (1, True, False)
