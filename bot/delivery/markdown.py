"""Spans as Discord's markdown. All escaping is here: discord.py's own lets links and headings through."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.cards.text import Command, Dice, Markup, MessageLink, Reference, Span, Styled, TextLine
from bot.rules.text.names import visible

MOST_ELEMENTS = 150
"""Discord's clients stop drawing a text after about 200 styles, links, mentions and emoji, with no sign."""

_EMOJI = re.compile("[\\u2300-\\u2bff\\U0001f000-\\U0001faff]")
_SPECIAL = frozenset("\\*_~|`[]</@")
_INLINE = re.compile(r"[\\*_~|`\[\]<]|:(?=//)")
_BLOCK = re.compile(r"\d+(?=[.)](?: |$))|(?=[>#]|-#|[-+](?: |$))")
_MARKS = {"bold": "**", "italic": "*", "struck": "~~"}
_REFERENCES = {"member": "<@{}>", "channel": "<#{}>", "time": "<t:{}:f>", "countdown": "<t:{}:R>"}


def escape(text: str) -> str:
    if text.isprintable() and _SPECIAL.isdisjoint(text):
        return text
    escaped = _INLINE.sub(r"\\\g<0>", visible(text))
    return escaped.replace("@everyone", "@\u200beveryone").replace("@here", "@\u200bhere")


def write(line: TextLine) -> str:
    return _as_line("".join(map(_span, line)))


def pages(lines: Sequence[TextLine], limit: int) -> list[str]:
    """Split text into pages of at most `limit` characters and `MOST_ELEMENTS` markdown elements.

    It is cut between lines or, in a line too long for one page, between spans.
    """
    done, page, elements = [], "", 0
    for text, count in (piece for line in lines for piece in _pieces(line, limit)):
        if page and (length(page) + 1 + length(text) > limit or elements + count > MOST_ELEMENTS):
            done.append(page)
            page, elements = "", 0
        page, elements = f"{page}\n{text}" if page else text, elements + count
    return [*done, page] if page or not done else done


def length(text: str) -> int:
    """Measure text in UTF-16 units, the stricter of the ways that Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def fit(text: str, limit: int) -> str:
    """Shorten a label to Discord's limit. Any text that is this long is also shown whole elsewhere."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _pieces(line: TextLine, limit: int) -> Iterator[tuple[str, int]]:
    """Yield a line whole or in pieces that each fit a page, with their counts of elements."""
    whole = write(line)
    elements = _elements(line, whole)
    if length(whole) <= limit and elements <= MOST_ELEMENTS:
        yield whole, elements
        return
    most = MOST_ELEMENTS  # characters, any of which may be an emoji
    spans = [
        part
        for span in line
        for part in (
            [span[at : at + most] for at in range(0, len(span), most)] if isinstance(span, str) else [span]
        )
    ]
    piece, elements = "", 0
    for span in spans:
        text = _span(span)
        count = _elements([span], text)
        if length(piece) + length(text) >= limit or elements + count > MOST_ELEMENTS:
            yield _as_line(piece), elements
            piece, elements = "", 0
        piece, elements = piece + text, elements + count
    yield _as_line(piece), elements


def _elements(line: TextLine, written: str) -> int:
    emoji = 0 if written.isascii() else len(_EMOJI.findall(written))
    return emoji + sum(not isinstance(span, str) for span in line)


def _as_line(text: str) -> str:
    """Keep text at the start of a line from becoming a heading, a quote or a list."""
    text = text.strip()
    block = _BLOCK.match(text)
    return f"{block[0]}\\{text[block.end() :]}" if block else text


def _span(span: Span) -> str:
    match span:
        case str():
            return escape(span)
        case Styled(text, "code"):
            return f"`{text}`"  # only `prose` makes these, from our own literals
        case Styled(text, style):
            return f"{_MARKS[style]}{escape(text.strip())}{_MARKS[style]}"
        case Reference(number, kind):
            return _REFERENCES[kind].format(number)
        case MessageLink(text, guild, channel, message):
            return f"[{escape(text)}](https://discord.com/channels/{guild}/{channel}/{message})"
        case Markup(text):
            return text
        case Dice() | Command():
            raise TypeError("Symbols.resolved comes first.")
        case _:
            assert_never(span)
