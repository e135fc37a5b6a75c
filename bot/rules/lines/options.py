"""The named options of /check, which say the same things as its line."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from bot.rules.refusal import Refusal, quote, typed_in
from bot.rules.text.keywords import VERSUS
from bot.rules.text.words import Words

T = TypeVar("T")


@dataclass(frozen=True)
class CheckOptions:
    difficulty: str | None = None
    attribute: str | None = None
    advantage: int | None = None
    disadvantage: int | None = None
    bonus: int | None = None


NO_OPTIONS = CheckOptions()


@contextmanager
def whole_option(text: str, example: str) -> Iterator[Words]:
    """Read a named difficulty, which may repeat the line's "vs" and must hold nothing else."""
    words = Words(text)
    words.take(*VERSUS)
    with typed_in("difficulty"):
        yield words
    if words.next:
        raise Refusal(f"{quote(text)} is more than a difficulty. Give just that, such as {example}.")


def agreed(what: str, in_line: T | None, in_option: T | None) -> T | None:
    if in_line is not None and in_option is not None and in_line != in_option:
        raise Refusal(f"The line and the {what} option disagree. Give it in one place only.")
    return in_option if in_line is None else in_line
