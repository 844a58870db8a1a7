"""What is sent of a picture."""

import base64
import io
import json

import pytest
from PIL import ExifTags, Image, PngImagePlugin

from formalgeo import InputError
from hypergnet.adviser.picture import read_picture

from .dialogue import (
    SKETCH,
    TEXT,
    TOPICS,
    A,
    B,
    reading,
)


def sent_picture(record):
    (url,) = [part["image_url"]["url"] for part in record["sent"][-1]["messages"][1]["content"] if "image_url" in part]
    assert json.dumps(record["sent"][-1]).count(url) == 1 and url not in json.dumps(record["transcript"])
    media_type, content = url.removeprefix("data:").split(";base64,")
    return media_type, base64.b64decode(content)


def test_a_diagram_is_sent_once_and_may_hold_any_number(advise, tmp_path):
    Image.new("RGB", (4, 4)).save(image := tmp_path / "diagram.png", "JPEG")
    record = advise({"text": "Find ∠ACB.", "sketch": SKETCH}, TOPICS, reading(A, B), options=["--image", image])
    assert (record["on_reading"], sent_picture(record)[0]) == ("70", "image/jpeg")
    assert record["transcript"][1]["image"]["name"] == "diagram.png" and "diagram.png" not in json.dumps(record["sent"])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_is_sent_upright_and_without_metadata(advise, tmp_path, kind):
    image, exif, notes = Image.new("RGB", (32, 16), "white"), Image.Exif(), PngImagePlugin.PngInfo()
    image.paste("black", (0, 0, 16, 16))
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "private artist"})
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "private place"
    notes.add_text("Author", "private author")
    more = {"comment": b"private comment", "xmp": b"private xmp", "icc_profile": b"private profile"}
    image.save(file := tmp_path / "photo", kind, exif=exif, pnginfo=notes, **more)
    assert b"private" in file.read_bytes()
    file.write_bytes(file.read_bytes() + b"private trailer")
    media_type, content = sent_picture(advise(TEXT, TOPICS, reading(A, B), options=["--image", file]))
    sent = Image.open(io.BytesIO(content))
    assert b"private" not in content and not sent.getexif() and not sent.info.get("icc_profile")
    assert (media_type, sent.size) == (Image.MIME[sent.format], (32, 16) if kind == "GIF" else (16, 32))
    assert sent.convert("L").getpixel((2, 2)) < 20 < 235 < sent.convert("L").getpixel((sent.width - 2, sent.height - 2))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "I;16"])
def test_a_png_keeps_every_pixel(tmp_path, mode):
    image = Image.radial_gradient("L").convert(mode)
    image.save(file := tmp_path / "diagram.png", **{"transparency": 3} if mode == "P" else {})
    sent = Image.open(io.BytesIO(read_picture(file).content))
    assert sent.convert("RGBA").tobytes() == Image.open(file).convert("RGBA").tobytes()


def test_a_damaged_or_huge_picture_is_refused(tmp_path):
    Image.radial_gradient("L").save(file := tmp_path / "diagram.png")
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(InputError, match="damaged"):
        read_picture(file)
    Image.new("1", (9_500, 9_500)).save(file)
    with pytest.raises(InputError, match="limit of 80,000,000 pixels"):
        read_picture(file)
