"""The notation for sheets: `Might 2`, `Strike 3 (Might)`, `Keen Edge +1 adv (Strike)`."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.rules import limits
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, located, quote, typed_in
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.names import clean, exactly, key, misspelt, plain_punctuation, similar, valid_name
from bot.rules.text.words import Phrase

Section = Literal["level", "attributes", "abilities", "augments", "actions", "burdens"]
SECTIONS: tuple[Section, ...] = ("level", "attributes", "abilities", "augments", "actions", "burdens")

# In "Armour+ 2" the plus is the name's. "14/14" and "1d6" don't end in a number of their own.
_NUMBER = r"(?P<number>(?:[+-]|(?<!\S)\+ |- )?\d+)(?:\.0*)?"
_ALONE = r"(?<![\d.])(?<!\d[^\w\s])(?<![\d ]d)"
_ADVANTAGE = rf"\b(?P<word>{'|'.join(ADVANTAGE + DISADVANTAGE)})(?: ?(?P<times>\d+))?"
_NAME = r'(?P<name>".+"|.+?)(?P<gap>[ :=]*)'
_SCORE = re.compile(
    rf"{_NAME}(?:(?<= )(?:at )?rank[ :=]*)?{_ALONE}(?:(?P<by>[+-])= ?)?{_NUMBER}", re.IGNORECASE
)
_UNBRACKETED = re.compile(rf"(.+(?:[ :=+-]\d+|{_ADVANTAGE}))[ :/-]+(?P<parent>\D+)", re.IGNORECASE)
_EFFECTS = [
    re.compile(_NAME + effect, re.IGNORECASE)
    for effect in (
        rf"{_NUMBER} ?{_ADVANTAGE}",
        rf"{_ADVANTAGE} ?(?=[+-]){_NUMBER}",
        _ADVANTAGE,
        _ALONE + _NUMBER,
    )
]
_NEEDS_QUOTES = re.compile(rf'[\d"()]|[-+:=.]$|^(?:and|action|augment)\b| rank$|{_ADVANTAGE}', re.IGNORECASE)


@dataclass(frozen=True)
class Score:
    """An Attribute, a Stat or a burden."""

    name: str
    value: int

    def __str__(self) -> str:
        return f"{written(self.name)} {self.value}"


class TypedName(NamedTuple):
    """A name as typed. One in quotes is meant exactly so, and is never taken for a slip or a short form."""

    name: str
    quoted: bool


class Amount(NamedTuple):
    """A number as typed: `3` or `= -3` sets a value, `+= 3` changes one, and `+3` could do either."""

    value: int
    meaning: Literal["set", "change", "signed"] = "set"

    def applied(self, what: str, now: int | None, low: int = 0) -> int:
        """Return the new value of a number that can't be negative, for which a sign means "change by"."""
        if self.meaning == "set" or now is None:
            return limits.within(what, self.value, low)
        if now + self.value < low:
            raise Refusal(f"{what} is {now} and stops at {low}, so it can't go down by {-self.value}.")
        return limits.within(what, now + self.value, low)

    def __str__(self) -> str:
        if self.meaning == "set":
            return f"= {self.value}" if self.value < 0 else str(self.value)
        return f"{self.value:+}" if self.meaning == "signed" else f"+= {self.value}"


@dataclass(frozen=True)
class Entry:
    """One entry, split into its `body` and the `parent` in brackets after it."""

    body: str
    parent: str | None = None
    section: Section | None = None
    where: str = ""
    source: Phrase = Phrase("")  # noqa: RUF009 (immutable)

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        with located(self.where), typed_in(self.source.option, self.source.before, self.source.after):
            yield

    def score(self, example: str) -> tuple[TypedName, Amount]:
        match = _SCORE.fullmatch(plain_punctuation(self.body))
        if not match:
            raise Refusal(f"{quote(self.body)} needs a name and a whole number, as in {quote(example)}.")
        named, digits = self._named(match), match["number"]
        if digits.startswith("- "):
            number = digits.removeprefix("- ")
            name = written(named.name)
            choices = [self.retyped(f"{name} {each}", name, each) for each in (number, f"-{number}")]
            raise Ambiguity(
                f"Is the dash in {quote(self.body)} a minus? Write {choices[0].label} or {choices[1].label}.",
                choices,
            )
        value = limits.whole(digits)
        if match["by"]:
            return named, Amount(-value if match["by"] == "-" else value, "change")
        return named, Amount(value, "signed" if digits[0] in "+-" and "=" not in match["gap"] else "set")

    def retyped(self, label: str, name: str, amount: object) -> Choice:
        """Return a choice that is this entry with another name or number."""
        return Choice(label, f"{name} {amount}{f' ({self.parent})' if self.parent else ''}")

    def ask_if_sign_is_misplaced(self, named: TypedName, amount: Amount, present: Collection[str]) -> None:
        """Ask whether `Strike+ 1` raises Strike or adds an entry named “Strike+”."""
        name = named.name
        if named.quoted or not plain_punctuation(name).endswith("+") or exactly(name, present):
            return
        if known := exactly(name[:-1], present):
            raise Ambiguity(
                f'Is that {known} +{amount}, or a new entry? For a new one, write "{name}" {amount}.',
                [
                    self.retyped(f"{known} +{amount}", written(known), f"+{amount}"),
                    self.retyped(f"Add {name}", f'"{name}"', amount),
                ],
            )

    def ask_if_mistyped(self, named: TypedName, amount: object, present: Collection[str]) -> None:
        """Ask before adding a name that is close to one already on the sheet."""
        name = named.name
        if not named.quoted and not exactly(name, present) and (close := similar(name, present)):
            raise Ambiguity(
                f"{name} isn't on the sheet. Did you mean {listed(close)}? "
                f'To add it, put it in quotes: "{name}" {amount}.',
                [
                    *(self.retyped(f"I meant {each}", written(each), amount) for each in close),
                    self.retyped(f"Add {name}", f'"{name}"', amount),
                ],
            )

    def effect(self) -> tuple[TypedName, int, int]:
        """Return an Augment's name, bonus and net Advantage."""
        matches = (pattern.fullmatch(plain_punctuation(self.body)) for pattern in _EFFECTS)
        match = next(filter(None, matches), None)
        if not match:
            raise Refusal(
                f"{quote(self.body)} needs a bonus or Advantage, "
                "as in “Keen Edge +1 (Strike)” or “Action Feint adv (Dueling)”."
            )
        found = match.groupdict()
        word = (found.get("word") or "").lower()
        sign = (word in ADVANTAGE) - (word in DISADVANTAGE)
        bonus, times = limits.whole(found.get("number") or "0"), limits.whole(found.get("times") or "1")
        return self._named(match), bonus, sign * times

    def kind_of_augment(self) -> tuple["Entry", bool | None]:
        """Take "Action" or "Augment" off the front.

        Return the rest, and whether it is an Action if that is said.
        """
        match = re.fullmatch(
            r"(action|augment)[ :]+(.*\S[ :=]*(?:[+-]? ?\d|adv|dis).*)", self.body, re.IGNORECASE
        )
        rest = replace(self, body=match[2]) if match else self
        if match and any(pattern.fullmatch(plain_punctuation(rest.body)) for pattern in _EFFECTS):
            return rest, match[1].lower() == "action"
        return self, True if self.section == "actions" else None

    def turned(self) -> "Entry | None":
        """Return `Strike (Might) 3` as `Strike 3 (Might)`, if it has that shape."""
        match = not self.parent and re.fullmatch(
            r'([^"()]+)\(([^()]+)\)([^()]+)', plain_punctuation(self.body)
        )
        if not match:
            return None
        name, parent, value = (self.body[slice(*match.span(group))].strip() for group in (1, 2, 3))
        return replace(self, body=f"{name} {value}", parent=parent)

    def bracketed(self, parents: Iterable[str]) -> "Entry":
        """Return `Mighty Blow 3 Might` as `Mighty Blow 3 (Might)`, if it ends with one of `parents`."""
        if self.parent or not (match := _UNBRACKETED.fullmatch(self.body)):
            return self
        parents = list(parents)
        parent = exactly(match["parent"], parents) or short_for(match["parent"], parents)
        return replace(self, body=match[1], parent=parent) if parent else self

    def _named(self, match: re.Match[str]) -> TypedName:
        plain, name = match["name"], self.body[: match.end("name")]
        quoted = len(plain) > 2 and plain[0] == plain[-1] == '"'
        if not quoted and re.search(r"\d ?\(.*\) ?\w", plain):
            raise run_together(self.body)
        return TypedName(entry_name(name[1:-1] if quoted else name), quoted)


def run_together(text: str) -> Refusal:
    return Refusal(
        f"{quote(text)} looks like several entries. Put a comma between them or, if it is one name, "
        "put that in quotes."
    )


def level_entry(level: str, where: str = "") -> Entry:
    number = plain_punctuation(clean(level)).lower().removeprefix("level").strip(" :")
    if not re.fullmatch(_NUMBER, number):
        raise Refusal(f"{quote(clean(level))} isn't a Level. Write a whole number, such as 5.")
    return Entry(f'"Level" {number}', section="level", where=where)


def split_parent(text: str) -> tuple[str, str | None]:
    """Split off the brackets at the end, which may hold brackets of their own."""
    plain, depth = plain_punctuation(text), 0
    if plain.endswith(")"):
        for index in range(len(plain) - 1, 0, -1):
            depth += {")": 1, "(": -1}.get(plain[index], 0)
            if depth == 0:
                return text[:index].strip(), text[index + 1 : -1].strip()
    return text, None


def entry_name(text: str) -> str:
    name = valid_name(text)
    plain = plain_punctuation(name)
    is_lopsided = ("(" in plain or ")" in plain) and split_parent(f"x ({plain})") != ("x", plain)
    if "," in plain or ";" in plain or is_lopsided:
        raise Refusal(f"{quote(name)} can't be a name on a sheet: drop any comma, semicolon or lone bracket.")
    return name


def written(name: str) -> str:
    """Return a name as it must be typed to be read back the same."""
    plain = plain_punctuation(name)
    return f'"{name}"' if _NEEDS_QUOTES.search(plain) or not plain[0].isalpha() else name


def written_advantage(word: str, times: int) -> str:
    return {0: "", 1: word}.get(times, f"{word} {times}")


def written_effect(bonus: int, advantage: int) -> str:
    words = written_advantage("adv" if advantage > 0 else "dis", abs(advantage))
    return f"{bonus:+} {words}".strip() if bonus or not words else words


def written_scores(scores: Iterable[Score], usual: Sequence[str], defence: str, value: int | None) -> str:
    """Return scores one to a line, and then the Evasion or Difficulty. A mistakable name is in quotes."""

    def line(score: Score) -> str:
        known = [*usual, defence, "Burden", "Burdens"]
        mistakable = score.name not in usual and (short_for(score.name, known) or misspelt(score.name, known))
        return f'"{score.name}" {score.value}' if mistakable else str(score)

    return "\n".join([*map(line, scores), *([] if value is None else [f"{defence} {value}"])])


def short_for(name: str, usual: Sequence[str]) -> str | None:
    """Return the game's own name that this is, or abbreviates: Dex for Dexterity."""
    return next((full for full in usual if len(key(name)) > 2 and key(full).startswith(key(name))), None)
