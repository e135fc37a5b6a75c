"""Bar charts. They carry their own dark ground, so they read the same in light and dark themes."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PIL import Image, ImageDraw, ImageFont

# A phone shows a chart at about half this width, so no word is smaller than _TEXT.
_WIDTH, _HEIGHT, _TEXT = 600, 400, 24
_LEFT, _RIGHT, _TOP, _BOTTOM = 46, _WIDTH - 12, 130, _HEIGHT - 76
_GROUND, _INK, _FAINT = "#24262b", "#f2f3f5", "#b5bac1"
_PLAIN, _MARKED, _UNMARKED, _EXPECTED = "#7d9cf5", "#3ecf8e", "#6b707b", "#ffc857"


@dataclass(frozen=True)
class Bar:
    label: str
    height: float
    figure: str
    marked: bool | None = None  # None where nothing is to be told apart


@dataclass(frozen=True)
class Panel:
    """Its words are ours and plain ASCII: the font has little else."""

    title: str
    across: str
    up: str
    bars: Sequence[Bar]
    marked: str = ""  # what a marked bar means
    expected: float | None = None


def draw(panels: Sequence[Panel]) -> bytes:
    image = Image.new("RGB", (_WIDTH, _HEIGHT * len(panels)))
    for index, panel in enumerate(panels):
        image.paste(_panel(panel), (0, index * _HEIGHT))
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=1)
    return png.getvalue()


def _panel(panel: Panel) -> Image.Image:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _GROUND)
    pen = ImageDraw.Draw(image)
    scale = (_BOTTOM - _TOP) / (max(bar.height for bar in panel.bars) or 1)
    slot = (_RIGHT - _LEFT) / len(panel.bars)
    if panel.expected is not None:
        _legend(pen, f"Expected of a fair die: {panel.expected:.1f}", _EXPECTED, thickness=2)
    elif panel.marked:
        _legend(pen, panel.marked, _MARKED, thickness=10)

    font = _font(_TEXT)
    label_step = math.ceil(max(font.getlength(bar.label) + 4 for bar in panel.bars) / slot)
    figures_fit = all(font.getlength(bar.figure) + 4 < slot for bar in panel.bars)
    tallest = max(panel.bars, key=lambda bar: bar.height)
    for index, bar in enumerate(panel.bars):
        middle, top = _LEFT + slot * (index + 0.5), _BOTTOM - bar.height * scale
        colour = {None: _PLAIN, True: _MARKED, False: _UNMARKED}[bar.marked]
        pen.rectangle((middle - slot * 0.41, top, middle + slot * 0.41, _BOTTOM), colour)
        if index % label_step == 0:
            pen.text((middle, _BOTTOM + 10), bar.label, _MARKED if bar.marked else _INK, font, "mt")
    if panel.expected is not None:
        level = _BOTTOM - panel.expected * scale
        pen.line((_LEFT, level, _RIGHT, level), _EXPECTED, 3)
    for index, bar in enumerate(panel.bars):
        above = (_LEFT + slot * (index + 0.5), _BOTTOM - bar.height * scale - 6)
        if figures_fit or bar is tallest:
            pen.text(above, bar.figure, _INK, font, "mb", stroke_width=2, stroke_fill=_GROUND)

    pen.line((_LEFT, _BOTTOM, _RIGHT, _BOTTOM), _FAINT, 2)
    pen.text((24, 20), panel.title, _INK, _font(_TEXT + 2))
    pen.text(((_LEFT + _RIGHT) / 2, _HEIGHT - 10), panel.across, _FAINT, font, "mb")
    side = Image.new("RGB", (_BOTTOM - _TOP, 36), _GROUND)
    ImageDraw.Draw(side).text((side.width / 2, 18), panel.up, _FAINT, font, "mm")
    image.paste(side.rotate(90, expand=True), (4, _TOP))
    return image


def _legend(pen: ImageDraw.ImageDraw, words: str, colour: str, thickness: int) -> None:
    pen.rectangle((24, 80 - thickness, 48, 80 + thickness), colour)
    pen.text((58, 80), words, _INK, _font(_TEXT), "lm")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
