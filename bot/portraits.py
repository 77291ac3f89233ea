"""Shrinks pictures to the small WebP that is stored, since Discord's links to uploads expire."""

import binascii
from base64 import b64decode, b64encode
from io import BytesIO

from PIL import Image, ImageOps

from rules.errors import RuleError

SIDE = 256
PIXEL_LIMIT = 25_000_000
_EXAMPLE = "/character portrait"


def shrink(content: bytes) -> str:
    """A picture as Base64. One that is a small, bare WebP already is kept as it is."""
    try:
        with Image.open(BytesIO(content), formats=("PNG", "JPEG", "WEBP", "GIF")) as picture:
            fits = (
                picture.format == "WEBP"
                and max(picture.size) <= SIDE
                and len(content) < 100_000
                and not picture.getexif()
            )
            picture.draft("RGB", (SIDE, SIDE))
            if picture.width * picture.height > PIXEL_LIMIT:
                raise Image.DecompressionBombError
            small = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise RuleError(f"A portrait can have at most {PIXEL_LIMIT // 10**6} million pixels.", _EXAMPLE) from None
    except Exception:  # Pillow's parsers answer a damaged file with errors of any type.
        raise RuleError("The portrait is not a PNG, JPEG, WebP or GIF picture that I can read.", _EXAMPLE) from None
    if not fits:
        scale = min(1, SIDE / max(small.size))
        width, height = (max(1, round(side * scale)) for side in small.size)
        small = small.resize((width, height), reducing_gap=2)
        small.save(stored := BytesIO(), "WEBP", quality=85)
        content = stored.getvalue()
    return b64encode(content).decode()


def from_file(text: str) -> str:
    try:
        return shrink(b64decode(text))
    except (binascii.Error, ValueError):
        raise RuleError(
            "The file is wrong at portrait: it is damaged. Delete that section.", "/character export"
        ) from None
