"""The errors for input that can't be acted on: a refusal, or an ambiguity to ask about."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")

NextStep = Literal["make a character", "run a game"]
"""What a refusal can offer a button for."""

MOST_CHOICES = 25  # as many buttons as a message holds
_LONGEST_ECHO = 80


class Refusal(Exception):
    """Something that can't be done. The message names the cause and the fix, and is shown privately."""

    def __init__(
        self,
        message: str,
        about: int | None = None,
        *,
        channel: int | None = None,
        next_step: NextStep | None = None,
    ) -> None:
        super().__init__(message)
        self.next_step = next_step
        self.about = about  # a member, whose name goes before the message
        self.channel = channel  # likewise, a channel


class NeedsSheet(Refusal):
    """A line names something from a sheet, and was read without one."""

    def __init__(self, message: str) -> None:
        super().__init__(message, next_step="make a character")


class Choice(NamedTuple):
    label: str
    value: str


class Ambiguity(Refusal):
    """Input with several readings. Each choice holds the whole of `option`, retyped to mean one of them.

    `also` holds, for each choice, any other options that it sets.
    """

    def __init__(
        self,
        question: str,
        choices: Iterable[Choice],
        option: str = "what",
        *,
        channel: int | None = None,
        also: Sequence[Mapping[str, str]] = (),
    ) -> None:
        super().__init__(question, channel=channel)
        self.choices = tuple(choices)
        self.option = option
        self.also = also


@contextmanager
def typed_in(option: str, before: str = "", after: str = "") -> Iterator[None]:
    """Aim any Ambiguity at `option`, where the text being read stands between `before` and `after`."""
    try:
        yield
    except Ambiguity as ambiguity:
        choices = (Choice(label, before + value + after) for label, value in ambiguity.choices)
        raise Ambiguity(str(ambiguity), choices, option, also=ambiguity.also) from None


def without_dead_ends(read: Callable[[str], T], text: str) -> T:
    """Read a text. If it is in doubt, offer only the choices that wouldn't be refused in their turn."""
    try:
        return read(text)
    except Ambiguity as doubt:
        offered = doubt.choices[:MOST_CHOICES]
        refusals = [_refusal_of(read, choice.value) for choice in offered]
        working = [choice for choice, refusal in zip(offered, refusals, strict=True) if refusal is None]
        if doubt.also or not any(refusals):
            raise
        if not working:
            raise next(filter(None, refusals)) from None
        raise Ambiguity(str(doubt), working, doubt.option) from None


def _refusal_of(read: Callable[[str], object], text: str) -> Refusal | None:
    try:
        read(text)
    except Refusal as refusal:
        return None if isinstance(refusal, Ambiguity) else refusal
    return None


@contextmanager
def located(where: str) -> Iterator[None]:
    """Start any refusal with the line or cell that it is about."""
    try:
        yield
    except Refusal as refusal:
        if where:
            refusal.args = (f"{where}: {refusal}",)
        raise


class Refusals:
    """Gathers refusals, so that all that is wrong can be said at once."""

    _MOST = 20

    def __init__(self) -> None:
        self._found: list[str] = []

    def add(self, refusal: Refusal) -> None:
        self._found.append(str(refusal))

    @property
    def is_full(self) -> bool:
        """Whether there are more than can be shown."""
        return len(self._found) > self._MOST

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.add(refusal)

    def raise_any(self) -> None:
        shown = self._found[: self._MOST]
        if self.is_full:
            shown.append("There are more like these.")
        if shown:
            raise Refusal("\n".join(shown))


def quote(text: str) -> str:
    """Echo someone's words in a refusal, no more of them than it takes to find the place."""
    return f"“{text}”" if len(text) <= _LONGEST_ECHO else f"“{text[:_LONGEST_ECHO]}…”"


def capitalised(text: str) -> str:
    """Return a text with a capital first letter, and the rest as it was."""
    return text[:1].upper() + text[1:]


def listed(names: Sequence[str], conjunction: str = "or", most: int = 12) -> str:
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)
