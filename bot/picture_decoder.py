"""The program that shrinks one picture, from standard input to standard output.

It runs as a process of its own, so that its memory is capped and all of it is given back. It is started by its path,
and so imports nothing of the bot's. For a picture that it refuses, it writes the reason and exits with `REFUSED`.
"""

import sys
from io import BytesIO

from PIL import Image, ImageOps

SIDE = 256
REFUSED = 3
UNREADABLE = "The portrait is not a PNG, JPEG, WebP or GIF picture that I can read."
TOO_COSTLY = "That picture takes too much work to read. Attach a screenshot of it, or a smaller copy."

DECODING_BUDGET = 50_000_000
"""The most bytes that a picture's file and its decoded pixels may take together."""
_PROCESS_LIMIT = 80_000_000
"""The cap on this process's memory, for costs that a picture's size does not show, such as metadata."""
_LONGEST_SIDE = 20_000
_STORED_LIMIT = 100_000
_PIXELS_IN_A_STRIP = 200_000
# WebP's decoder holds four copies of the picture, and GIF's holds what is behind the frame too.
_BYTES_FOR_A_PIXEL = {"WEBP": 16, "GIF": 3, "PNG": 4}


class TooLargeError(Exception):
    """A picture would take too much memory. The message is for the person who attached it."""


def shrink(content: bytes) -> bytes:
    """Return a small WebP with no metadata. A picture that is one already is kept as it is."""
    if content[:4] == b"RIFF" and content[8:12] == b"WEBP":
        # Pillow sets a WebP's pixels aside as soon as it opens the file.
        _refuse_if_too_large(_webp_size(content), _BYTES_FOR_A_PIXEL["WEBP"], len(content))
    picture = Image.open(BytesIO(content), formats=("PNG", "JPEG", "WEBP", "GIF"))
    _refuse_if_too_large(picture.size, _bytes_for_a_pixel(picture), len(content))
    picture.draft("RGB", (SIDE, SIDE))
    picture.load()
    exif = picture.getexif()
    if picture.format == "WEBP" and max(picture.size) <= SIDE and len(content) < _STORED_LIMIT and not exif:
        return content
    scale = min(1, SIDE / max(picture.size))
    width, height = (max(1, round(side * scale)) for side in picture.size)
    small = _reduced(picture).resize((width, height))
    small.info["exif"] = exif.tobytes()
    ImageOps.exif_transpose(small).save(stored := BytesIO(), "WEBP", quality=85)
    return stored.getvalue()


def _refuse_if_too_large(size: tuple[int, int], bytes_for_a_pixel: float, file_size: int) -> None:
    width, height = size
    if width * height * bytes_for_a_pixel + file_size > DECODING_BUDGET or max(size) > _LONGEST_SIDE:
        raise TooLargeError(
            f"At {width:,} × {height:,} pixels, that picture is too large to read. "
            "Crop or resize it to at most 1,500 pixels a side, or attach a screenshot of it."
        )


def _webp_size(content: bytes) -> tuple[int, int]:
    """Read the width and height from the first chunk, which is extended, lossless or lossy."""

    def bits(offset: int, skip: int, count: int) -> int:
        return (int.from_bytes(content[offset : offset + 6], "little") >> skip) % (1 << count)

    match content[12:16]:
        case b"VP8X":
            return bits(24, 0, 24) + 1, bits(24, 24, 24) + 1
        case b"VP8L":
            return bits(21, 0, 14) + 1, bits(21, 14, 14) + 1
    return bits(26, 0, 14), bits(26, 16, 14)


def _bytes_for_a_pixel(picture: Image.Image) -> float:
    if picture.format in _BYTES_FOR_A_PIXEL:
        return _BYTES_FOR_A_PIXEL[picture.format]
    # A JPEG is decoded at an eighth of its width and height.
    decoded = 4 / 64
    if not picture.info.get("progressive"):
        return decoded
    # A progressive one also holds two bytes for every sample of every channel.
    samples: list[int] = [across * down for _, across, down, _ in picture.layer]  # type: ignore[attr-defined]
    return decoded + 2 * sum(samples) / max(samples)


def _reduced(picture: Image.Image) -> Image.Image:
    """Return the picture in RGBA at about twice the stored size. Working in strips avoids a second full copy."""
    factor = max(1, max(picture.size) // (2 * SIDE))
    rows = factor * max(1, _PIXELS_IN_A_STRIP // (picture.width * factor))
    width, height = ((side + factor - 1) // factor for side in picture.size)
    reduced = Image.new("RGBA", (width, height))
    for top in range(0, picture.height, rows):
        strip = picture.crop((0, top, picture.width, min(top + rows, picture.height)))
        reduced.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return reduced


def main() -> int:
    # Only Linux counts all allocations toward this limit.
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_PROCESS_LIMIT, _PROCESS_LIMIT))
    # Pillow's own limit would refuse a large photo that is cheap to decode.
    Image.MAX_IMAGE_PIXELS = None
    try:
        sys.stdout.buffer.write(shrink(sys.stdin.buffer.read()))
        return 0
    except TooLargeError as error:
        reason = str(error)
    except MemoryError:
        reason = TOO_COSTLY
    except Exception:  # Pillow's parsers answer a damaged file with errors of any type.
        reason = UNREADABLE
    sys.stdout.buffer.write(reason.encode())
    return REFUSED


if __name__ == "__main__":
    sys.exit(main())
