"""An image file as its upright pixels."""

import io
import warnings
from base64 import b64decode
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ..language import limits
from ..language.errors import InputError, LimitError

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_KINDS = ("PNG", "JPEG", "GIF", "WEBP")


def image_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.IMAGE_BYTES + 1)


def content_of(image: object) -> tuple[bytes, str]:
    """The bytes and the name of what a problem has as its `image`: a path, a data address, bytes or a PIL image."""
    if isinstance(image, bytes):
        return image, ""
    if hasattr(image, "getexif") and hasattr(image, "save"):
        image.save(saved := io.BytesIO(), "PNG", exif=image.getexif(), compress_level=1)
        return saved.getvalue(), ""
    if not isinstance(image, str | PathLike):
        raise InputError("image is the path of a picture")
    try:
        if is_inline(image):
            return b64decode(str(image).partition(",")[2], validate=True), ""
        return image_bytes(Path(image)), str(image)
    except OSError as error:
        raise InputError((error.strerror or "it cannot be read").lower(), str(image)) from None
    except ValueError:
        raise InputError("image is the path of a picture, or data:image/png;base64, and its bytes") from None


def is_inline(image: object) -> bool:
    return isinstance(image, str) and image.startswith("data:")


def upright(content: bytes, source: str = "") -> "Image":
    """Turned as its EXIF data says. Its `format` is that of the file."""
    from PIL import Image, ImageOps

    if len(content) > limits.IMAGE_BYTES:
        raise LimitError(f"the image is larger than the limit of {limits.IMAGE_BYTES:,} bytes", source=source)
    try:
        with warnings.catch_warnings(action="ignore"):  # they speak of metadata, and of size
            image = Image.open(io.BytesIO(content), formats=_KINDS)
            if image.width * image.height > limits.IMAGE_PIXELS:
                raise Image.DecompressionBombError
            turned = ImageOps.exif_transpose(image)
    except Image.DecompressionBombError:
        raise LimitError(
            f"the image has more than the limit of {limits.IMAGE_PIXELS:,} pixels", source=source
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise InputError("not a PNG, JPEG, GIF or WebP image, or a damaged one", source=source) from None
    turned.format = (image.format or "").replace("MPO", "JPEG")
    return turned
