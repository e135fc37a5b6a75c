"""The notation for sheets: `Might 2`, `Strike 3 (Might)`, `Keen Edge +1 adv (Strike)`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace
from typing import Literal, NamedTuple

from bot.rules import limits
from bot.rules.names import clean, exactly, key, keyboard, misspelt, valid_name
from bot.rules.refusal import Choice, Doubt, Refusal, located, quote, typed_in
from bot.rules.words import ADVANTAGE, DISADVANTAGE, Phrase

Section = Literal["level", "attributes", "abilities", "augments", "burdens"]
SECTIONS: tuple[Section, ...] = ("level", "attributes", "abilities", "augments", "burdens")

_MOST_ENTRIES = 1 + limits.ATTRIBUTES + limits.ABILITIES + limits.AUGMENTS
_LONGEST_ENTRY = 4 * limits.NAME
_NUMBER = r"(?P<number>[+-]? ?\d+)(?:\.0*)?"
_EDGE = rf"\b(?P<edge>{'|'.join(ADVANTAGE + DISADVANTAGE)})(?: ?(?P<times>\d+))?"
_NAME = r'(?P<name>".+"|.+?)[ :=]*'
_SCORE = re.compile(rf"{_NAME}(?:(?<= )(?:at )?rank[ :=]*)?(?<![\d.]){_NUMBER}", re.IGNORECASE)
_EFFECTS = [
    re.compile(_NAME + effect, re.IGNORECASE)
    for effect in (rf"{_NUMBER} ?{_EDGE}", rf"{_EDGE} ?(?=[+-]){_NUMBER}", _EDGE, rf"(?<![\d.]){_NUMBER}")
]
_NEEDS_QUOTES = re.compile(rf'[\d"()]|[-+:=.]$|^and\b| rank$|{_EDGE}', re.IGNORECASE)


@dataclass(frozen=True)
class Score:
    """An Attribute, a Stat or a burden."""

    name: str
    value: int

    def __str__(self) -> str:
        return f"{written(self.name)} {self.value}"


class Named(NamedTuple):
    """A name as typed. One in quotes is meant exactly so, and is never taken for a slip or a short form."""

    name: str
    quoted: bool


@dataclass(frozen=True)
class Entry:
    """One entry, split into its `body` and the `parent` in brackets after it."""

    body: str
    parent: str | None = None
    section: Section | None = None
    where: str = ""
    source: Phrase = Phrase("")  # noqa: RUF009 (immutable)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        with located(self.where), typed_in(self.source.option, self.source.before, self.source.after):
            yield

    def score(self, example: str) -> tuple[Named, int]:
        match = _SCORE.fullmatch(keyboard(self.body))
        if not match:
            raise Refusal(f"{quote(self.body)} needs a name and a whole number, as in {quote(example)}.")
        named, digits = self._named(match), match["number"]
        if digits.startswith("- "):
            number = digits.removeprefix("- ")
            choices = [Choice(text, text) for text in (f"{named.name} {number}", f"{named.name} -{number}")]
            suffix = f" ({self.parent})" if self.parent else ""
            raise Doubt(
                f"Is the dash in {quote(self.body)} a minus? Write {choices[0].label} or {choices[1].label}.",
                (Choice(label, value + suffix) for label, value in choices),
            )
        return named, limits.whole(digits)

    def effect(self) -> tuple[Named, int, int]:
        """An Augment's name, bonus and net Advantage."""
        matches = (pattern.fullmatch(keyboard(self.body)) for pattern in _EFFECTS)
        match = next(filter(None, matches), None)
        if not match:
            raise Refusal(
                f"{quote(self.body)} needs a bonus or Advantage, "
                "as in “Keen Edge +1 (Strike)” or “Feint adv (Dueling)”."
            )
        found = match.groupdict()
        edge = (found.get("edge") or "").lower()
        sign = (edge in ADVANTAGE) - (edge in DISADVANTAGE)
        bonus, times = limits.whole(found.get("number") or "0"), limits.whole(found.get("times") or "1")
        return self._named(match), bonus, sign * times

    def turned(self) -> "Entry | None":
        """`Strike (Might) 3` as `Strike 3 (Might)`, if it has that shape."""
        match = re.fullmatch(r'([^"()]+)\(([^()]+)\)([^()]+)', keyboard(self.body))
        if self.parent or not match:
            return None
        name, parent, value = (self.body[slice(*match.span(group))].strip() for group in (1, 2, 3))
        return replace(self, body=f"{name} {value}", parent=parent)

    def _named(self, match: re.Match[str]) -> Named:
        plain, name = match["name"], self.body[: match.end("name")]
        quoted = len(plain) > 2 and plain[0] == plain[-1] == '"'
        if not quoted and re.search(r"\d ?\(.*\) ?\w", plain):
            raise run_together(self.body)
        return Named(entry_name(name[1:-1] if quoted else name), quoted)


@dataclass(frozen=True)
class Typed:
    """A whole sheet as text, the way a form or a command's options hold it."""

    level: str = ""
    attributes: str = ""
    abilities: str = ""
    augments: str = ""
    burdens: str = ""

    @classmethod
    def from_options(cls, level: int | None, attributes: str, abilities: str, augments: str) -> "Typed":
        return cls("" if level is None else str(level), attributes, abilities, augments)

    def entries(self, *, by_line: bool = False) -> list[Entry]:
        found = [level_entry(self.level)] if self.level.strip() else []
        for section in SECTIONS[1:]:
            found += read_entries(getattr(self, section), section, option=section, by_line=by_line)
        return found

    def longest(self) -> int:
        return max(map(len, astuple(self)))


def run_together(text: str) -> Refusal:
    return Refusal(
        f"{quote(text)} looks like several entries. Put a comma between them or, if it is one name, "
        "put that in quotes."
    )


def read_entries(
    text: str, section: Section | None = None, *, option: str = "entries", by_line: bool = False
) -> list[Entry]:
    """Split at commas, semicolons and line ends. With `by_line`, refusals name the line."""
    pieces = list(re.finditer(r"[^,;\r\n]*[^,;\s.]", keyboard(text)))
    limits.at_most("entries on a sheet", pieces, _MOST_ENTRIES)
    entries = []
    for piece in pieces:
        start, end = piece.span()
        line = text.count("\n", 0, start) + 1
        where = f"{option.capitalize()}, line {line}" if by_line else ""
        typed = re.sub(r"^(?:[-*•]|[Aa]nd) ", "", clean(text[start:end]))
        if len(typed) > _LONGEST_ENTRY:
            raise Refusal(
                f"{quote(typed)} is too long for one entry: names stop at {limits.NAME} characters."
            )
        if typed:
            source = Phrase(typed, text[:start], text[end:], option)
            entries.append(Entry(*split_parent(typed), section, where, source))
    return entries


def level_entry(level: str, where: str = "") -> Entry:
    return Entry(f'"Level" {clean(level).lower().removeprefix("level")}', section="level", where=where)


def split_parent(text: str) -> tuple[str, str | None]:
    """Split off the brackets at the end, which may hold brackets of their own."""
    plain, depth = keyboard(text), 0
    if plain.endswith(")"):
        for index in range(len(plain) - 1, 0, -1):
            depth += {")": 1, "(": -1}.get(plain[index], 0)
            if depth == 0:
                return text[:index].strip(), text[index + 1 : -1].strip()
    return text, None


def entry_name(text: str) -> str:
    name = valid_name(text)
    plain = keyboard(name)
    if "," in plain or ";" in plain or split_parent(f"x ({plain})") != ("x", plain):
        raise Refusal(f"{quote(name)} can't be a name on a sheet: drop any comma, semicolon or lone bracket.")
    return name


def written(name: str) -> str:
    """A name as it must be typed to be read back the same."""
    plain = keyboard(name)
    return f'"{name}"' if _NEEDS_QUOTES.search(plain) or not plain[0].isalpha() else name


def written_scores(scores: Iterable[Score], usual: Sequence[str]) -> str:
    """Scores one to a line, with quotes on any name that would be taken for a usual one."""

    def line(score: Score) -> str:
        mistakable = score.name not in usual and (short_for(score.name, usual) or misspelt(score.name, usual))
        return f'"{score.name}" {score.value}' if mistakable else str(score)

    return "\n".join(map(line, scores))


def short_for(name: str, usual: Sequence[str]) -> str | None:
    """The game's own name that this is, or abbreviates: Dex for Dexterity."""
    return next((full for full in usual if len(key(name)) > 2 and key(full).startswith(key(name))), None)


def score_name(named: Named, value: int, present: Iterable[str], usual: Sequence[str]) -> str:
    """The spelling under which to keep a score: one that the sheet or the game has, or else a new one."""
    name = named.name
    if known := exactly(name, [*present, *usual]):
        return known
    if named.quoted:
        return name
    if full := short_for(name, usual):
        return full
    if re.search(r"\d\.? +\D", keyboard(name)):
        raise run_together(f"{name} {value}")
    if close := misspelt(name, usual):
        raise Doubt(
            f'Is {quote(name)} meant to be {close[0]}? If not, put it in quotes: "{name}" {value}.',
            [Choice(close[0], f"{written(close[0])} {value}"), Choice(f"Keep {name}", f'"{name}" {value}')],
        )
    return name


class Once:
    """Refuses a thing that one edit sets twice, since either value could be the one meant."""

    def __init__(self) -> None:
        self._seen: set[str] = set()

    def add(self, name: str) -> str:
        if key(name) in self._seen:
            raise Refusal(f"{name} is given twice. Keep one.")
        self._seen.add(key(name))
        return name
