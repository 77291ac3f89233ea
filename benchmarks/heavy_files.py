"""The costliest files that people can attach: those that are just permitted, and those that are refused."""

import struct
from io import BytesIO

import tomli_w
from PIL import Image

_SHEET = 'format = 1\nname = "Heavy"\n'
_TALENT = 'format = 1\n[talents.Heavy]\nsummary = "Heavy."\n'
_KINDS = ("talents", "spells", "merits", "flaws")


def sheet_with_500_of_each():
    names = {kind: [f"{kind} {number} (homebrew)" for number in range(500)] for kind in _KINDS}
    return (_SHEET + tomli_w.dumps(names)).encode()


def sheet_with_everything_full():
    """500 of each kind under long names, and 100 items of nine abilities each."""
    names = {kind: [f"{kind} {number:030} (homebrew)" for number in range(500)] for kind in _KINDS}
    abilities = [f"Ability {number} (homebrew)" for number in range(9)]
    gear = [{"name": f"Ring {number}", "abilities": abilities, "equipped": True} for number in range(100)]
    return (_SHEET + tomli_w.dumps(names | {"prepared": names["spells"], "gear": gear})).encode()


def sheet_with_every_heavy_talent(count=200):
    """It holds the talents of any of the permitted homebrew files below."""
    talents = [f"Heavy {number} (homebrew)" for number in range(count)]
    return (_SHEET + tomli_w.dumps({"talents": talents})).encode()


def sheet_with_501_talents():
    return sheet_with_every_heavy_talent(501)


def one_long_dotted_key():
    return (_SHEET + "a." * 12_000 + "a = 1\n").encode()


def one_deep_heading():
    return (_SHEET + "[" + "a." * 90_000 + "a]\n").encode()


def many_deep_tables():
    return (_SHEET + "".join(f"[t{number}{'.a' * 15}]\n" for number in range(25_000))).encode()


def deeply_nested_arrays():
    return (_SHEET + "talents = " + "[" * 90_000 + "]" * 90_000).encode()


def one_huge_array():
    return (_SHEET + "treasure = [" + "1," * 490_000 + "]").encode()


def one_long_number():
    return (_SHEET + "damage = 0x" + "f" * 990_000).encode()


def one_name_of_accents():
    """Putting combining marks in order takes quadratic time."""
    return ('format = 1\nname = "a' + "\u0301" * 45_000 + "\u0316" * 45_000 + '"').encode()


def sheet_with_many_mistakes():
    return (_SHEET + "gear = [" + "1," * 90_000 + "]").encode()


def homebrew_with_many_mistakes():
    return (_TALENT + "effects = [" + "1," * 90_000 + "]").encode()


def homebrew_with_deeply_nested_deeds():
    return (_TALENT + 'target = "self"\ndo = ' + '[{ kind = "price", then = ' * 150 + "[]" + " }]" * 150).encode()


def homebrew_with_huge_grants():
    return (_TALENT + "grants = [" + '{ what = "emphasis", count = 10000 },' * 100 + "]").encode()


def _talents(count, **fields):
    return tomli_w.dumps({"format": 1, "talents": {f"Heavy {number}": fields for number in range(count)}}).encode()


def homebrew_with_the_most_grants():
    return _talents(200, grants=[{"what": "spell", "count": 25}] * 2)


def homebrew_with_the_most_effects():
    return _talents(60, effects=[{"kind": "roll", "flat": 1, "shared": True}] * 75)


def homebrew_with_chained_amounts():
    """Each bonus reads an attribute, and each change to that attribute counts the prepared spells."""
    bonus = {"kind": "roll", "flat": [{"rank": "strength"}] * 5}
    boost = {"kind": "attribute", "attribute": "strength", "add": [{"prepared": "any"}] * 5}
    return _talents(20, effects=[bonus, boost] * 33)


def homebrew_with_the_most_triggers():
    """Any damage to the holder sets off 2,900 deeds."""
    return _talents(
        50, effects=[{"kind": "trigger", "on": "hurt", "do": [{"kind": "damage", "to": "self", "dice": "1k1"}] * 58}]
    )


def homebrew_with_stacking_effects():
    """Any damage to the holder adds one more copy of each of 50 large effects."""
    carried = {"kind": "trigger", "on": "won", "do": [{"kind": "heal", "amount": 1}] * 95}
    stack = {"kind": "apply", "to": "self", "until": "removed", "stacks": True, "effects": [carried]}
    return _talents(50, effects=[{"kind": "trigger", "on": "hurt", "do": [stack]}])


def homebrew_with_the_largest_bonuses():
    """Together they add 40 million to damage."""
    return _talents(40, effects=[{"kind": "roll", "to": "damage", "flat": 10_000}] * 100)


def homebrew_with_the_most_dice():
    """Together they add three billion dice to any test."""
    return _talents(30, effects=[{"kind": "roll", "add": "100k100", "per": 10_000}] * 100)


def homebrew_with_the_largest_penalties():
    penalties = [{"kind": "roll", "to": to, "flat": -10_000} for to in ("test", "damage")]
    return _talents(30, effects=penalties * 50)


def homebrew_with_the_highest_stats():
    stats = [{"kind": "stat", "stat": stat, "add": 10_000} for stat in ("health", "defense", "reduction", "wealth")]
    ranks = [{"kind": "attribute", "attribute": name, "add": 10_000} for name in ("strength", "dexterity")]
    return _talents(200, effects=stats + ranks)


def homebrew_with_the_most_added_tests():
    return _talents(200, effects=[{"kind": "dice", "adds_test": "lore", "explode": 5, "rerolls": 10}])


def homebrew_with_triggers_and_effects():
    """Each of 1,400 deeds has 2,400 effects to look through."""
    trigger = {"kind": "trigger", "on": "hurt", "do": [{"kind": "damage", "to": "self", "dice": "1k1"}] * 35}
    return _talents(40, effects=[trigger, *[{"kind": "stat", "stat": "health", "add": 1}] * 60])


def picture(kind, size, mode="RGB", **options):
    """A gradient, which is a small file however many pixels it has."""
    Image.linear_gradient("L").resize(size).convert(mode).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def photo_of_12_megapixels():
    return picture("JPEG", (4032, 3024))


def photo_of_25_megapixels():
    return picture("JPEG", (5712, 4284))


def progressive_photo_of_12_megapixels():
    return picture("JPEG", (4032, 3024), progressive=True)


def progressive_photo_of_25_megapixels():
    return picture("JPEG", (5712, 4284), progressive=True)


def phone_screenshot():
    return picture("PNG", (1440, 3200), "RGBA")


def png_of_12_megapixels():
    return picture("PNG", (4000, 3000), "RGBA")


def png_of_5000_square():
    return picture("PNG", (5000, 5000), "RGBA")


def gif_of_5000_square():
    return picture("GIF", (5000, 5000), "L")


def webp_of_3_megapixels():
    return picture("WEBP", (2000, 1500), method=0)


def webp_of_5000_square():
    return picture("WEBP", (5000, 5000), method=0)


def photo_with_overlapping_exif():
    """A 65 kB file whose 5,000 tags each claim the same 60 kB, which some versions of Pillow copy for each."""
    tags = b"".join(struct.pack("<HHII", 1000 + number, 7, 60_000, 8) for number in range(5000))
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 5000) + tags + bytes(4)
    return picture("JPEG", (64, 64), exif=exif)


PERMITTED_SHEETS = (sheet_with_500_of_each, sheet_with_everything_full, sheet_with_every_heavy_talent)
_REFUSED_TOML = (
    one_long_dotted_key,
    one_deep_heading,
    many_deep_tables,
    deeply_nested_arrays,
    one_huge_array,
    one_long_number,
    one_name_of_accents,
)
REFUSED_SHEETS = (*_REFUSED_TOML, sheet_with_501_talents, sheet_with_many_mistakes)
PERMITTED_HOMEBREW = (
    homebrew_with_the_most_grants,
    homebrew_with_the_most_effects,
    homebrew_with_chained_amounts,
    homebrew_with_the_most_triggers,
    homebrew_with_stacking_effects,
    homebrew_with_the_largest_bonuses,
    homebrew_with_the_most_dice,
    homebrew_with_the_largest_penalties,
    homebrew_with_the_highest_stats,
    homebrew_with_the_most_added_tests,
    homebrew_with_triggers_and_effects,
)
REFUSED_HOMEBREW = (
    *_REFUSED_TOML,
    homebrew_with_many_mistakes,
    homebrew_with_deeply_nested_deeds,
    homebrew_with_huge_grants,
)
PERMITTED_PORTRAITS = (
    photo_of_12_megapixels,
    photo_of_25_megapixels,
    progressive_photo_of_12_megapixels,
    phone_screenshot,
    png_of_12_megapixels,
    webp_of_3_megapixels,
    photo_with_overlapping_exif,
)
REFUSED_PORTRAITS = (
    progressive_photo_of_25_megapixels,
    png_of_5000_square,
    gif_of_5000_square,
    webp_of_5000_square,
)
