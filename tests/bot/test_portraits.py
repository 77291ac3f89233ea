from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from bot.portraits import shrink
from rules.errors import RuleError


@pytest.mark.parametrize(
    ("size", "stored"), [((1, 2000), (1, 256)), ((2000, 1), (256, 1)), ((1024, 512), (256, 128)), ((9, 5), (9, 5))]
)
def test_a_picture_of_any_shape_shrinks_to_fit(size, stored):
    Image.new("RGB", size).save(file := BytesIO(), "PNG")
    assert Image.open(BytesIO(b64decode(shrink(file.getvalue())))).size == stored


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("offset", "byte"), [(21, 5), (11, 43)])
def test_a_picture_with_damaged_exif_is_refused(offset, byte):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (4, 2)).save(file := BytesIO(), "WEBP", exif=exif)
    content = bytearray(file.getvalue())
    content[content.index(b"EXIF") + offset] = byte
    with pytest.raises(RuleError, match="that I can read"):
        shrink(bytes(content))
