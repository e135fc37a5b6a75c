"""A message, and a form, as data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from typing import ClassVar, Literal

from bot.cards.text import Span, TextLine, bold, with_commands
from bot.files.writing import File
from bot.rules import limits
from bot.rules.refusal import Choice

Tone = Literal["plain", "success", "partial", "failure", "secret"]

MENU_SIZE = 25


@dataclass(frozen=True)
class Action:
    """What a button, menu or form does. Its fields are the ids that it reloads its state by.

    Every viewer's client can read them. With `id` they live in posted messages, so neither may change.
    A field named `guild` lets it work in a direct message.
    """

    id: ClassVar[str]

    def __init_subclass__(cls, *, id: str) -> None:  # noqa: A002
        cls.id = id


Pager = Callable[[int], Action]
"""Given a page's number, returns the action that shows it."""


@dataclass(frozen=True)
class Button:
    label: str
    action: Action
    style: Literal["primary", "secondary", "danger"] = "secondary"


@dataclass(frozen=True)
class Menu:
    placeholder: str
    action: Action
    choices: Sequence[Choice]
    several: bool = False
    chosen: Sequence[str] | None = None  # a menu that shows what is chosen can also be cleared


ControlRow = Sequence[Button] | Menu


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt_text: str


@dataclass(frozen=True)
class Card:
    """A message. With a title it is drawn as a framed card.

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
    pager: Pager | None = None
    page: int = 0
    picture: Picture | None = None
    files: Sequence[File] = ()
    workings: Sequence[str] = ()  # small print, above the footnote
    portrait: str = ""  # a link, which Discord fetches
    is_news: bool = False  # its title and author go in the text, which notifications show

    @property
    def headline(self) -> TextLine:
        """The title and author on one line. A roll's title opens with a mark."""
        mark, _, title = self.title.partition(" ")
        return [f"{mark} ", bold(self.author), f" · {title}"]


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
    action: Action
    fields: Sequence[Box | Pick]


@singledispatch
def draw(shown: object) -> Card:
    """Make the card of an owed message. Each feature registers the types that its subjects load."""
    raise TypeError(type(shown))


def notice(*spans: Span, buttons: Sequence[Button] = ()) -> Card:
    return Card([list(spans)], rows=[buttons])


def choices_by_id(names: Mapping[int, str]) -> list[Choice]:
    return [Choice(name, str(id_)) for id_, name in names.items()]


def page_buttons(
    pager: Pager, page: int, *, more: bool, labels: tuple[str, str] = ("Back", "More")
) -> list[Button]:
    back = [Button(labels[0], pager(page - 1))] if page else []
    return back + ([Button(labels[1], pager(page + 1))] if more else [])


def with_files(words: str, files: Sequence[File]) -> Card:
    return Card([with_commands(words)], files=files)
