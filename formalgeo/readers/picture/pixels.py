"""A picture as dark ink on light paper."""

from functools import reduce

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..images import upright

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]
_LONGEST = 2400  # pixels; a larger picture is shrunk


def pixels_of(content: bytes, source: str = "") -> tuple[Pixels, float]:
    """Its colours, and by how much it was shrunk."""
    image = upright(content, source)
    if image.mode.startswith("I"):  # sixteen bits of grey, which converting would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    width, image = image.width, image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((_LONGEST, _LONGEST))
    if image.mode == "RGBA":
        colours = np.asarray(image)
        opaque = np.asarray(image.convert("L"))[colours[..., 3] > 127]
        is_chalk = 0 < len(opaque) < colours[..., 3].size / 2 and (opaque < 120).mean() < 0.003
        image = Image.alpha_composite(Image.new("RGBA", image.size, "black" if is_chalk else "white"), image)
    pixels = np.array(image.convert("RGB"))
    return (255 - pixels if _is_chalk(pixels) else pixels), image.width / width


def _is_chalk(pixels: Pixels) -> bool:
    """Whether its thin strokes are lighter than what is round them."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    around = cv2.medianBlur(grey, max(grey.shape) // 60 * 2 + 9)
    lighter, darker = ((cv2.subtract(*pair) > 50).sum() for pair in ((grey, around), (around, grey)))
    return bool(np.median(grey[::4, ::4]) < 128 and lighter >= darker)


def darkest(pixels: Pixels) -> Pixels:
    """The least of the three colours, in which coloured ink is as dark as black."""
    return reduce(np.minimum, (pixels[..., colour] for colour in range(3)))


def ink_of(pixels: Pixels, widest: float) -> Pixels:
    """How much darker each pixel is than the paper round it, for strokes that are no wider than this."""
    size = int(widest) // 2 * 2 + 3
    return np.asarray(cv2.morphologyEx(darkest(pixels), cv2.MORPH_BLACKHAT, np.ones((size, size), np.uint8)))


def resized(pixels: Pixels, scale: float) -> Pixels:
    size = max(1, round(pixels.shape[1] * scale)), max(1, round(pixels.shape[0] * scale))
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC))


def sampled(values: NDArray[np.generic], places: NDArray[np.complexfloating]) -> Floats:
    """The values at the nearest pixels, and 0 beyond the edge."""
    rows, columns = np.rint(places.imag).astype(int), np.rint(places.real).astype(int)
    inside = (rows >= 0) & (rows < values.shape[0]) & (columns >= 0) & (columns < values.shape[1])
    return np.where(inside, values[rows * inside, columns * inside], 0).astype(np.float32)
