"""Spans as Discord's markdown. All escaping is here: discord.py's own lets links and headings through."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.cards.text import MessageLink, Reference, Span, Styled, TextLine
from bot.rules.names import visible

_SPECIAL = frozenset("\\*_~|`[]</@")
_INLINE = re.compile(r"[\\*_~|`\[\]<]|:(?=//)")
_BLOCK = re.compile(r"\d+(?=[.)](?: |$))|(?=[>#]|-#|[-+](?: |$))")
_MARKS = {"bold": "**", "italic": "*", "struck": "~~"}
_REFERENCES = {"member": "<@{}>", "channel": "<#{}>", "time": "<t:{}:f>"}


def escape(text: str) -> str:
    if text.isprintable() and _SPECIAL.isdisjoint(text):
        return text
    escaped = _INLINE.sub(r"\\\g<0>", visible(text))
    return escaped.replace("@everyone", "@\u200beveryone").replace("@here", "@\u200bhere")


def write(line: TextLine) -> str:
    return _as_line("".join(map(_span, line)))


def pages(lines: Sequence[TextLine], limit: int) -> list[str]:
    """Text in pieces of at most `limit`, cut between lines or, in a line too long for one, between spans."""
    done, page = [], ""
    for text in (piece for line in lines for piece in _pieces(line, limit)):
        if page and length(page) + 1 + length(text) > limit:
            done.append(page)
            page = ""
        page = f"{page}\n{text}" if page else text
    return [*done, page] if page or not done else done


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways that Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def fit(text: str, limit: int) -> str:
    """Shorten a label. Nothing that is shown only in a label is ever this long."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def _pieces(line: TextLine, limit: int) -> Iterator[str]:
    whole = write(line)
    if length(whole) <= limit:
        yield whole
        return
    # Escaping at most doubles text, and an emoji counts twice.
    most = limit // 2 - 2
    spans = [
        part
        for span in line
        for part in (
            [span[at : at + most] for at in range(0, len(span), most)] if isinstance(span, str) else [span]
        )
    ]
    piece = ""
    for text in map(_span, spans):
        if length(piece) + length(text) >= limit:
            yield _as_line(piece)
            piece = ""
        piece += text
    yield _as_line(piece)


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
        case _:
            assert_never(span)
