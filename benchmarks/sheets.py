"""What a sheet costs, from its stored JSON on, in a party of six random adventurers."""

from collections import defaultdict
from random import Random
from statistics import median
from timeit import repeat

from bot.features.characters.sheet_cards import sheet_card
from rules.character import creation, roster
from rules.checks.pools import read_check, sheet_pool
from rules.content import load_catalogue
from rules.dice.notation import parse
from rules.dice.source import Dice
from rules.formats.character_file import import_sheet, read_character_file, write_sheet
from rules.model.scene import Caller, Scene

CATALOGUE = load_catalogue()


def scene_of(stored):
    return Scene(stored, 1000, CATALOGUE, Dice(Random(1)), has_archive=True)


def party(career, power):
    scene, stored = scene_of({}), defaultdict(dict)
    for user in range(6):
        made = roster.create(scene, user, f"Hero {user}", power)
        creation.make_at_random(scene, made, None if user else career)
    for change in scene.changes():
        stored[change.kind][change.id] = change.after
    return stored


def named_pool(stored):
    scene = scene_of(stored)
    return sheet_pool(scene, scene.active(0), read_check(CATALOGUE, parse("battle", CATALOGUE.vocabulary))).pool


def main_page(stored):
    scene = scene_of(stored)
    return sheet_card(scene, scene.active(0))


def round_trip(stored):
    scene = scene_of(stored)
    file = read_character_file(write_sheet(scene, scene.active(0), None).encode())
    return import_sheet(scene, Caller(0, "", is_gm=False), file, replace=True)


def rows():
    yield ["Work", "Power 1, ms", "Power 5, ms", "Slowest Career at Power 5, ms"]
    parties = {power: [party(career, power) for career in CATALOGUE.careers] for power in (1, 5)}
    for name, work, calls in (
        ("A named roll's pool", named_pool, 200),
        ("The sheet's card", main_page, 20),
        ("Export and import", round_trip, 3),
    ):
        low, high = (
            [
                min(repeat(lambda w=work, s=stored: w(s), number=calls, repeat=5)) / calls * 1000
                for stored in parties[power]
            ]
            for power in (1, 5)
        )
        yield [name, f"{median(low):.2f}", f"{median(high):.2f}", f"{max(high):.2f}"]
