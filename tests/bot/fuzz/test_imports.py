"""Every import, given arbitrary bytes and valid files with something changed."""

import gzip
import json
import re
from hashlib import sha256
from io import BytesIO

import pytest
from PIL import Image

from tests.bot.fuzz.fuzzer import INTEGERS, ROUNDS

HOMEBREW = b"""format = 1
[talents."Storm Blade"]
summary = "Your melee hits shock."
effects = [
  { kind = "stat", stat = "defense", add = 2 },
  { kind = "trigger", on = "hit", when = { test = ["melee"] }, do = [{ kind = "damage", dice = "1k1" }] },
]
[spells."Frost Ray"]
summary = "Cold damage, and they may be slowed."
tradition = "Elementalism"
type = "attack"
target = "other"
attack = { damage = "3k1" }
do = [
  { kind = "resist", attribute = "strength", failed = [
    { kind = "apply", name = "Frozen", until = "next-battle", effects = [{ kind = "roll", flat = -10 }] },
  ] },
]
[items.Sunblade]
summary = "Adds its Power to damage."
weapon = "hand"
skill = "melee"
power = 2
effects = [{ kind = "roll", to = "damage", flat = { value = "item-power" } }]
"""
ODD = [None, True, 1.5, [], {}, [[]], [1], ["x"], {"x": 1}, 10**30, *INTEGERS]
_TOML_VALUES = ["true", "1.5", "nan", "inf", "[]", "{}", "[[]]", "[1]", '["x"]', "{ x = 1 }", "1979-05-27", "9" * 5000]
_TOML_TOKEN = re.compile(r'"[^"\n]*"|-?\d+|\w+')


def damaged(fuzzer, content):
    """Noise, or the file cut short or with some bytes changed."""
    random, changed = fuzzer.random, bytearray(content)
    for _ in range(random.randint(1, 4)):
        changed[random.randrange(min(len(content), random.choice((40, 10**6))))] = random.randrange(256)
    noise = random.randbytes(random.randrange(200))
    return random.choice([noise, content[: random.randrange(len(content))], *[bytes(changed)] * 3])


def edited(fuzzer, content):
    """TOML with one name or value replaced, or a line dropped or doubled."""
    random, text = fuzzer.random, content.decode()
    if random.random() < 0.15:
        lines = text.splitlines()
        place = random.randrange(len(lines))
        lines[place : place + 1] = [lines[place]] * random.choice((0, 2))
        return "\n".join(lines).encode()
    tokens = list(_TOML_TOKEN.finditer(text))
    token = random.choice(tokens)
    quoted = json.dumps(fuzzer.text(token[0].strip('"')), ensure_ascii=False)
    number, other = str(random.choice(INTEGERS)), random.choice(tokens)[0]
    alike = number if token[0].isdecimal() else quoted
    new = random.choice([alike, alike, alike, quoted, number, other, random.choice(_TOML_VALUES)])
    return (text[: token.start()] + new + text[token.end() :]).encode(errors="surrogatepass")


def places(value):
    """Each container within it, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def sealed(body):
    return gzip.compress(body + b'{"sha256":"%s"}\n' % sha256(body).hexdigest().encode(), 1)


def resealed(fuzzer, content):
    """A campaign file with one line changed, and a checksum to match."""
    random, lines = fuzzer.random, [json.loads(line) for line in gzip.decompress(content).splitlines()[:-1]]
    records = [line for line in lines[1:] if line[0] != "journal"]
    spots = [(line, *place) for line in random.choice([lines, records, records, records]) for place in places(line)]
    line, holder, key = random.choice(spots)
    old, way = holder[key], random.randrange(8)
    if way == 0:
        lines.remove(line)
    elif way == 1:
        del holder[key]
    elif way == 2 or not isinstance(old, str | int):
        holder[key] = random.choice(ODD)
    else:
        holder[key] = fuzzer.text(old) if isinstance(old, str) else random.choice(INTEGERS)
    body = "".join(f"{json.dumps(each, separators=(',', ':'))}\n" for each in lines).encode()
    change = f"{str(line)[:24]} {key} {old!a:.30} way {way}"
    return sealed(body), change


async def exported(fuzzer, person, command):
    _, [message] = await fuzzer.run(person, command, {})
    return await message.file()


async def look_around(fuzzer, person, *commands):
    """What an import has accepted must be fit to use."""
    accepted = not fuzzer.refused
    for command, options in commands if accepted else ():
        await fuzzer.run(person, command, options)
    return accepted


async def test_any_character_file_gets_a_sheet_or_a_refusal(fuzzer):
    ann = fuzzer.table.ann
    content = await exported(fuzzer, ann, "character export")
    for change in [edited, edited, edited, damaged] * 20 * ROUNDS:
        fuzzer.restore(fuzzer.home)
        await fuzzer.run(ann, "character import", {"file": change(fuzzer, content), "replace": True})
        await look_around(fuzzer, ann, ("roll", {"what": "stealth"}), ("character export", {}))
    fuzzer.verdict()


async def test_any_homebrew_file_gets_entries_or_a_refusal(fuzzer):
    gm = fuzzer.table.gm
    for change in [edited, edited, edited, damaged] * 15 * ROUNDS:
        fuzzer.restore(fuzzer.home)
        await fuzzer.run(gm, "homebrew import", {"file": change(fuzzer, HOMEBREW)})
        await look_around(
            fuzzer,
            gm,
            *(("character add", {"thing": each, "who": "Hero 0"}) for each in ("Storm Blade", "Frost Ray", "Sunblade")),
            ("attack", {"target": "Foe A 1", "weapon": "Sunblade", "who": "Hero 0"}),
            ("cast", {"name": "Frost Ray", "target": "Foe A 1", "who": "Hero 0"}),
            ("homebrew export", {}),
        )
    fuzzer.verdict()


@pytest.mark.filterwarnings("ignore::UserWarning")
async def test_any_picture_gets_a_portrait_or_a_refusal(fuzzer):
    for kind in ("PNG", "JPEG", "WEBP", "GIF"):
        picture, exif = Image.linear_gradient("L").resize((24, 16)), Image.Exif()
        exif[0x0112] = 6
        picture.save(file := BytesIO(), kind, exif=exif)
        for _ in range(12 * ROUNDS):
            await fuzzer.run(fuzzer.table.ann, "character portrait", {"image": damaged(fuzzer, file.getvalue())})
    fuzzer.verdict()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (rb'"career":"[a-z-]+"', b'"career":"lawyer"', "Hero 0's career"),
        (rb'"strength":\d+', b'"strength":9000', "Hero 0's ranks"),
        (rb'"name":"Hero 0"', b'"name":"%s"' % (b"x" * 6000), "a name"),
        (rb'"original_power":2', b'"original_power":1000000000', "the Power of Court"),
        (rb'\["enemy".*\n', b"", "a fight"),
    ],
    ids=["career", "rank", "name", "power", "enemy"],
)
async def test_a_campaign_file_that_breaks_the_rules_is_refused_despite_its_checksum(fuzzer, old, new, cause):
    table = fuzzer.table
    *lines, _ = gzip.decompress(await exported(fuzzer, table.gm, "campaign export")).splitlines(keepends=True)
    gm = table.gm.within(table.guild.create_text_channel("aside"))
    await gm.run("campaign new", name="Second")
    file = sealed(re.sub(old, new, b"".join(lines), count=1))
    assert (await gm.run("campaign import", file=("file", file))).refused(f"wrong at {cause}")


async def test_any_campaign_file_gets_a_campaign_or_a_refusal(fuzzer):
    table = fuzzer.table
    content = await exported(fuzzer, table.gm, "campaign export")
    gm = table.gm.within(table.guild.create_text_channel("aside"))
    await fuzzer.run(gm, "campaign new", {"name": "Second"})
    empty = fuzzer.snapshot()
    for _ in range(8 * ROUNDS):
        fuzzer.restore(empty)
        await fuzzer.run(gm, "campaign import", {"file": damaged(fuzzer, content)})
    accepted = 0
    for _ in range(20 * ROUNDS):
        fuzzer.restore(empty)
        file, change = resealed(fuzzer, content)
        fuzzer.context = change
        await fuzzer.run(gm, "campaign import", {"file": file})
        accepted += await look_around(
            fuzzer,
            gm,
            *((command, {}) for command in ("campaign party", "challenge show", "history", "fight show")),
            *(("character export", {"who": f"Hero {number}"}) for number in range(3)),
            ("sheet", {"who": "Hero 0"}),
            ("attack", {"target": "Foe A 1", "who": "Hero 0"}),
            ("attack", {"target": "Hero 1", "who": "Foe A 2"}),
            *((command, {}) for command in ("fight next", "sign", "fight end")),
        )
    fuzzer.verdict()
    assert accepted > 3 * ROUNDS
