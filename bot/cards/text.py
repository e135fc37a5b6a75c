"""Spans. A bare string is always plain text, so there is no escaping to forget."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, LiteralString


@dataclass(frozen=True)
class Styled:
    text: str
    style: Literal["bold", "italic", "struck", "code"]


@dataclass(frozen=True)
class Reference:
    """Something that Discord shows by its number: a member, a channel, or a time."""

    number: int
    kind: Literal["member", "channel", "time"]


@dataclass(frozen=True)
class MessageLink:
    text: str
    guild: int
    channel: int
    message: int


Span = str | Styled | Reference | MessageLink
TextLine = list[Span]


def bold(text: object) -> Span:
    return Styled(str(text), "bold")


def italic(text: str) -> Span:
    return Styled(text, "italic")


def struck(text: object) -> Span:
    return Styled(str(text), "struck")


def member(id_: int) -> Span:
    return Reference(id_, "member")


def channel(id_: int) -> Span:
    return Reference(id_, "channel")


def when(at: int) -> Span:
    return Reference(at, "time")


def prose(text: LiteralString) -> TextLine:
    """Make a line of our own words, in which `backticks` mark what to type."""
    return [Styled(part, "code") if index % 2 else part for index, part in enumerate(text.split("`")) if part]


def joined(parts: Iterable[Span | TextLine], separator: str = " · ") -> TextLine:
    line: TextLine = []
    for part in parts:
        if part:
            line += [*([separator] if line else []), *(part if isinstance(part, list) else [part])]
    return line


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
