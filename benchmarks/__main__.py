"""Prints each benchmark as a Markdown table. Name some to run only those."""

import os
import platform
import sys

from benchmarks import attacks, crashes, everything, load, magic, neighbours, odds, roller, sheets

SUITES = {
    "roller": roller.rows,
    "sheets": sheets.rows,
    "load": load.rows,
    "memory": load.memory_rows,
    "everything": everything.rows,
    "neighbours": neighbours.rows,
    "attacks": attacks.rows,
    "magic": magic.rows,
    "odds": odds.rows,
    "crashes": crashes.rows,
}

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or SUITES:
    heading, *rows = SUITES[name]()
    print(f"\n## {name}\n")
    for row in (heading, ["---"] * len(heading), *rows):
        print(f"| {' | '.join(row)} |")
