"""A message, and a form, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import singledispatch
from typing import Literal

from bot.cards.text import Span, TextLine
from bot.files.writing import File
from bot.rules import limits
from bot.rules.refusal import Choice

Tone = Literal["plain", "success", "partial", "failure", "secret"]

MENU_SIZE = 25


class Action(StrEnum):
    """What a button, menu or form does. These values live in old messages, so they never change."""

    CHOOSE = auto()
    SHEET_PAGE = auto()
    SHEET_ROLL = auto()
    SHEET_EDIT = auto()
    SHEET_RETRY = auto()
    SHEET_SAVE = auto()
    DELETE = auto()
    KEEP = auto()
    NPC_PAGE = auto()
    PARTY_PAGE = auto()
    IMPORT = auto()
    IMPORT_PAGE = auto()
    IMPORT_CANCEL = auto()
    CONTEST_ANSWER = auto()
    CONTEST_TYPE = auto()
    CONTEST_OFF = auto()
    CALL_ANSWER = auto()
    CALL_REST = auto()
    CALL_CLOSE = auto()
    CALL_PAGE = auto()
    NEXT_TURN = auto()
    BENCH = auto()
    ADD_NPCS = auto()
    LOG_PAGE = auto()
    LOG_OPEN = auto()
    TELL = auto()
    TELL_SEND = auto()
    REVEAL = auto()
    AMEND = auto()
    AMEND_SAVE = auto()
    HISTORY_PAGE = auto()
    FORGET = auto()
    CLOSE_TABLE = auto()
    EXPORT_TABLE = auto()
    ERASE_CANCEL = auto()
    REVEAL_IN = auto()
    EXPORT_DELETED = auto()

    def of(self, *ids: int) -> "Target":
        return Target(self, ids)


@dataclass(frozen=True)
class Target:
    """An action and the ids that it reloads its state by. Every viewer's client can read these."""

    action: Action
    ids: tuple[int, ...]

    def at(self, page: int) -> "Target":
        return Target(self.action, (*self.ids, page))


@dataclass(frozen=True)
class Button:
    label: str
    target: Target
    style: Literal["primary", "secondary", "danger"] = "secondary"


@dataclass(frozen=True)
class Menu:
    placeholder: str
    target: Target
    choices: Sequence[Choice]
    several: bool = False


ControlRow = Sequence[Button] | Menu


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt_text: str


@dataclass(frozen=True)
class Card:
    """With a title, a framed card; without, a plain message.

    One that is too long continues in further messages or, if it has a `pager`, behind buttons.
    """

    lines: Sequence[TextLine] = ()
    title: str = ""
    author: str = ""
    footnote: str = ""
    tone: Tone = "plain"
    lead: TextLine = field(default_factory=list)  # above the frame, where members' names show on every client
    pings: Sequence[int] = ()
    rows: Sequence[ControlRow] = ()
    pager: Target | None = None
    page: int = 0
    picture: Picture | None = None
    files: Sequence[File] = ()


@dataclass(frozen=True)
class Box:
    name: str
    label: str
    value: str = ""
    example: str = ""
    longest: int = limits.FORM_BOX
    required: bool = False
    tall: bool = False


@dataclass(frozen=True)
class Pick:
    name: str
    label: str
    choices: Sequence[Choice]
    chosen: Sequence[str] = ()
    several: bool = False
    required: bool = False


@dataclass(frozen=True)
class Form:
    title: str
    target: Target
    fields: Sequence[Box | Pick]


@singledispatch
def draw(shown: object) -> Card:
    """Make the card of an owed message. Each feature registers the types that its subjects load."""
    raise TypeError(type(shown))


def notice(*spans: Span, buttons: Sequence[Button] = ()) -> Card:
    return Card([list(spans)], rows=[buttons])


def page_buttons(
    target: Target, page: int, *, more: bool, labels: tuple[str, str] = ("Back", "More")
) -> list[Button]:
    back = [Button(labels[0], target.at(page - 1))] if page else []
    return back + ([Button(labels[1], target.at(page + 1))] if more else [])


def with_files(words: str, files: Sequence[File]) -> Card:
    return Card([[words]], files=files)
