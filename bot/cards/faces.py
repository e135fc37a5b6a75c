"""Pictures of the dice. Each has a fill and an outline of its own, so it is clear on any ground."""

import io
import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

SIDES = (6, 20)
_SIZE, _SHOWN = 512, 128  # drawn large and shrunk, which smooths the edges
_RED = "#e5484d"
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # places on a grid of three by three


class Face(NamedTuple):
    sides: int
    number: int
    is_discarded: bool

    @property
    def name(self) -> str:
        """The emoji's name, which a screen reader says. A picture that changes needs a new one."""
        left_out = "discarded" if self.sides == 6 else "unused"
        return f"d{self.sides}_{left_out if self.is_discarded else 'rolled'}_{self.number}"


def every_face() -> Iterator[Face]:
    for sides in SIDES:
        for is_discarded in (False, True):
            yield from (Face(sides, number, is_discarded) for number in range(1, sides + 1))


@cache
def draw(face: Face) -> bytes:
    image = Image.new("RGBA", (_SIZE, _SIZE))
    pen, middle = ImageDraw.Draw(image), _SIZE / 2
    if face.sides == 6:
        ground, ink = ("#8b8f98", "#3b3e45") if face.is_discarded else ("#ffffff", "#16181d")
        pen.rounded_rectangle((20, 20, _SIZE - 20, _SIZE - 20), 96, ground, ink, 24)
        for place in map(int, _PIPS[face.number]):
            pen.circle((middle + 124 * (place % 3 - 1), middle + 124 * (place // 3 - 1)), 52, ink)
        if face.is_discarded:
            pen.line((36, _SIZE - 36, _SIZE - 36, 36), _RED, 34)
            image.putalpha(image.getchannel("A").point(lambda alpha: alpha * 4 // 5))
    else:
        ground, ink, edge = (
            ("#ffffff", "#b3262b", _RED) if face.is_discarded else ("#4752c4", "#ffffff", "#a9b1f5")
        )
        angles = (math.radians(30 + 60 * corner) for corner in range(6))
        corners = [(middle + 280 * math.cos(each), middle + 254 * math.sin(each)) for each in angles]
        pen.polygon(corners, ground, edge, 36 if face.is_discarded else 16)
        pen.text((middle, middle), str(face.number), ink, ImageFont.load_default(310), "mm", stroke_width=9)
    png = io.BytesIO()
    image.resize((_SHOWN, _SHOWN), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()
