"""This module converts camera bytes to and from RGB, and raises ValueError for unreadable ones."""

import io
import re

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Pixels = NDArray[np.uint8]

_PACKED = {"yuv422": "uyv", "uyvy": "uyv", "yuv422_yuy2": "yuv", "yuyv": "yuv"}
_GREY = {"mono8": 1, "8uc1": 1, "mono16": 2}
ACCEPTED = "rgb, bgr, rgba or bgra of 8 or 16 bits, yuv422, yuyv, nv12, nv21 and 8-bit Bayer"


def _from_yuv(luma: Pixels, u: Pixels, v: Pixels) -> Pixels:
    planes = [Image.fromarray(np.ascontiguousarray(plane)) for plane in (luma, u, v)]
    return np.asarray(
        Image.merge("YCbCr", [p.resize(planes[0].size) for p in planes]).convert("RGB")
    )


def decode_raw(
    data: bytes,
    encoding: str,
    width: int,
    height: int,
    step: int,
    big_endian: bool,
    grey: bool = False,
) -> Pixels:
    """Return a picture as RGB. With `grey`, one that has no colours is accepted, and stays grey."""
    encoding = encoding.lower()
    rows = height + height // 2 if encoding in ("nv12", "nv21") else height

    def plane(row_bytes: int, least: int = 2) -> Pixels:
        if min(width, height) < least or step < row_bytes or len(data) < rows * step:
            raise ValueError(f"{len(data)} bytes are no {width} by {height} picture in {encoding}")
        return np.frombuffer(data, np.uint8, rows * step).reshape(rows, step)[:, :row_bytes]

    if grey and encoding in _GREY:
        size = _GREY[encoding]
        return plane(width * size, 0).reshape(height, width, size)[:, :, 0 if big_endian else -1]
    if plain := re.fullmatch(r"(rgba?|bgra?)(8|16)", encoding):
        order, size = plain[1], int(plain[2]) // 8
        pixels = plane(width * len(order) * size, 1).reshape(height, width, len(order), size)
        return pixels[:, :, [order.index(part) for part in "rgb"], 0 if big_endian else -1]
    if encoding in _PACKED:
        packed, luma = plane(2 * width), _PACKED[encoding].index("y")
        return _from_yuv(packed[:, luma::2], packed[:, 1 - luma :: 4], packed[:, 3 - luma :: 4])
    if encoding in ("nv12", "nv21"):
        planar, u = plane(width), int(encoding == "nv21")
        return _from_yuv(planar[:height], planar[height:, u::2], planar[height:, 1 - u :: 2])
    if bayer := re.fullmatch(r"bayer_(rggb|bggr|gbrg|grbg)8", encoding):
        mosaic = plane(width)[: height // 2 * 2, : width // 2 * 2]
        corners = (divmod(bayer[1].index(part), 2) for part in "rgb")
        return np.dstack([mosaic[row::2, column::2] for row, column in corners])
    raise ValueError(f"its encoding is '{encoding}'; set the camera to one of: {ACCEPTED}")


def decode_compressed(data: bytes) -> Pixels:
    try:
        with Image.open(io.BytesIO(data), formats=("JPEG", "PNG")) as picture:
            return np.asarray(picture.convert("RGB"))
    except (OSError, Image.DecompressionBombError):
        raise ValueError("it is not a whole JPEG or PNG picture") from None


def encode(pixels: Pixels, form: str) -> bytes:
    Image.fromarray(pixels).save(content := io.BytesIO(), form, quality=85)
    return content.getvalue()
