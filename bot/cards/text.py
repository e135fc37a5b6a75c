"""Spans. A bare string is always plain text, so there is no escaping to forget."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, LiteralString

from bot.records.roll import Roller


@dataclass(frozen=True)
class Styled:
    text: str
    style: Literal["bold", "italic", "struck", "code"]


@dataclass(frozen=True)
class Reference:
    """Something that Discord shows by its number: a member, a channel, or a time."""

    number: int
    kind: Literal["member", "channel", "time", "countdown"]


@dataclass(frozen=True)
class MessageLink:
    text: str
    guild: int
    channel: int
    message: int


@dataclass(frozen=True)
class Dice:
    """Dice of one kind. They show as faces where there are any, and otherwise as numbers."""

    sides: int
    faces: Sequence[int]
    discarded: Collection[int] = ()  # positions in `faces`
    mark: str = ""  # goes before numbers, to say that they are dice


@dataclass(frozen=True)
class Command:
    """One of our commands, and any words to type after it. It is clickable once its id is known."""

    text: str
    is_example: bool = True  # otherwise the words after its name are a sentence's


@dataclass(frozen=True)
class Markup:
    """Text that is sent as it is, and so is never a user's."""

    text: str


Span = str | Styled | Reference | MessageLink | Dice | Command | Markup
TextLine = list[Span]


def bold(text: object) -> Span:
    return Styled(str(text), "bold")


def italic(text: str) -> Span:
    return Styled(text, "italic")


def struck(text: object) -> Span:
    return Styled(str(text), "struck")


def member(id_: int) -> Span:
    return Reference(id_, "member")


def mention(roller: Roller) -> Span:
    """Mention a character's player or, for an NPC, name it."""
    return roller.name if roller.member is None else member(roller.member)


def pinging(rollers: Iterable[Roller]) -> list[int]:
    return list(dict.fromkeys(each.member for each in rollers if each.member is not None))


def channel(id_: int) -> Span:
    return Reference(id_, "channel")


def when(at: int) -> Span:
    return Reference(at, "time")


def prose(text: LiteralString) -> TextLine:
    """Make a line of our own words, in which `backticks` mark what to type."""
    return [
        (Command(part) if part.startswith("/") else Styled(part, "code")) if index % 2 else part
        for index, part in enumerate(text.split("`"))
        if part
    ]


def with_commands(text: str) -> TextLine:
    """Make a line of a refusal's words, in which the commands are named outside any “quotes”."""
    parts = re.split(r"(“[^”]*”)|(?<![^\s(])(/[a-z]+(?: [a-z]+){0,2})", text)
    return [
        Command(part, is_example=False) if index % 3 == 2 else part
        for index, part in enumerate(parts)
        if part
    ]


def plain(line: TextLine) -> str:
    """Return a line's words, without their styles."""
    return "".join(span.text if isinstance(span, Styled) else str(span) for span in line)


def gap() -> TextLine:
    """Return an empty line that no client collapses."""
    return [Markup("\u200b")]


def countdown(at: int) -> Span:
    return Reference(at, "countdown")


def joined(parts: Iterable[Span | TextLine], separator: str = " · ") -> TextLine:
    line: TextLine = []
    for part in parts:
        if part:
            line += [*([separator] if line else []), *(part if isinstance(part, list) else [part])]
    return line


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
