"""The user's diagram as it is sent: its pixels, upright, and nothing else that its file held."""

import io
from pathlib import Path
from typing import NamedTuple

from formalgeo.readers.images import image_bytes, upright

_QUALITY = 95  # of the two kinds that lose detail each time that they are saved


class Picture(NamedTuple):
    name: str
    media_type: str
    content: bytes


def read_picture(path: Path) -> Picture:
    image = upright(image_bytes(path), str(path))
    # Saving would carry a comment or a colour profile over.
    image.info = {key: value for key, value in image.info.items() if key == "transparency"}
    image.save(bare := io.BytesIO(), image.format, quality=_QUALITY)
    return Picture(path.name, f"image/{str(image.format).lower()}", bare.getvalue())
