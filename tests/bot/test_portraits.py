import asyncio
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from benchmarks import heavy_files
from bot.picture_decoder import shrink
from bot.portraits import read_exported, read_upload
from rules.errors import RuleError


@pytest.mark.parametrize(
    ("size", "stored"), [((1, 2000), (1, 256)), ((2000, 1), (256, 1)), ((1024, 512), (256, 128)), ((9, 5), (9, 5))]
)
def test_a_picture_of_any_shape_shrinks_to_fit(size, stored):
    Image.new("RGB", size).save(file := BytesIO(), "PNG")
    assert Image.open(BytesIO(shrink(file.getvalue()))).size == stored


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("offset", "byte"), [(21, 5), (11, 43)])
async def test_a_picture_with_damaged_exif_is_refused(offset, byte):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (4, 2)).save(file := BytesIO(), "WEBP", exif=exif)
    content = bytearray(file.getvalue())
    content[content.index(b"EXIF") + offset] = byte
    with pytest.raises(RuleError, match="that I can read"):
        await read_upload(bytes(content))


def opened(stored):
    return Image.open(BytesIO(b64decode(stored)))


@pytest.mark.parametrize("make", heavy_files.PERMITTED_PORTRAITS)
async def test_a_large_picture_is_read_within_the_cap_on_memory(make):
    content = make()
    assert max(opened(await read_upload(content)).size) == min(256, max(Image.open(BytesIO(content)).size))


@pytest.mark.parametrize("make", heavy_files.REFUSED_PORTRAITS)
async def test_a_picture_that_would_pass_the_cap_is_refused_by_its_size(make):
    with pytest.raises(RuleError, match="pixels, that picture is too large"):
        await read_upload(make())


async def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x0110] = 6, "A phone"
    photo = Image.new("RGB", (2000, 1000), "blue")
    photo.paste("red", (0, 0, 1000, 1000))
    photo.save(file := BytesIO(), "JPEG", exif=exif)
    stored = opened(await read_upload(file.getvalue()))
    assert (stored.size, dict(stored.getexif())) == ((128, 256), {})
    assert stored.getpixel((64, 20))[0] > 200 > stored.getpixel((64, 236))[0]


async def test_pictures_that_arrive_together_each_get_their_own_answer():
    pictures = [heavy_files.picture("PNG", (width, 10)) for width in (20, 30, 40)]
    stored = await asyncio.gather(*map(read_upload, pictures))
    assert [opened(each).width for each in stored] == [20, 30, 40]


async def test_an_exported_portrait_is_imported_unchanged():
    stored = await read_upload(heavy_files.picture("PNG", (600, 400)))
    assert await read_exported(stored) == stored
