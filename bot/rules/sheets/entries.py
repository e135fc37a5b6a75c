"""What one entry says: to set something on a sheet, to change it, or to remove it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from bot.rules.dice import values
from bot.rules.refusal import Choice, located, typed_in
from bot.rules.sheets.writing import written, written_net_advantage, written_rounds
from bot.rules.text.names import key
from bot.rules.text.words import Phrase

Section = Literal["level", "attributes", "abilities", "augments", "actions", "burdens"]
SECTIONS: tuple[Section, ...] = ("level", "attributes", "abilities", "augments", "actions", "burdens")

Kind = Literal["action", "augment", "max", "health"]
"""What the words around a name say: `Action Feint adv`, `max HP +5`, `heal 5`."""

Mark = Literal["counter", "condition", "score"]
"""What brackets say that an entry is: `Valor 2 (counter)`."""

MergeEffect = Callable[[str, str], str]
"""Given an Ability's or Action's Effect and what was typed for it, returns its new one."""

_MARKS: dict[str, Mark] = {
    "counter": "counter",
    "condition": "condition",
    "burden": "condition",
    "burdens": "condition",
    "attribute": "score",
    "stat": "score",
}


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What all entries have. Which thing on a sheet the name means is for the editor to say."""

    name: str
    is_quoted: bool = False  # so it is meant exactly, and is never taken for a slip or a short form
    kind: Kind | None = None
    parent: str | None = None  # what the brackets at its end hold
    trailing: str = ""  # any words after its amount
    rounds: int | None = None
    scope: str = ""  # the one thing on the sheet that a condition changes
    effect: str = ""  # what follows an Ability's or Action's Check, as it was typed
    section: Section | None = None  # the box, option or column that it was in
    is_unsure: bool = field(default=False, compare=False)  # it was not plainly typed as an entry of its own
    other: "Entry | None" = field(default=None, compare=False)  # a reading with more of its words as the name
    where: str = field(default="", compare=False)
    source: Phrase = field(default=Phrase(""), compare=False)

    @property
    def amount(self) -> str:
        raise NotImplementedError

    @property
    def mark(self) -> Mark | None:
        return None if self.parent is None else _MARKS.get(key(self.parent))

    @property
    def typed(self) -> str:
        return self.source.text or str(self)

    def readings(self) -> list["Entry"]:
        """Return it, and then each reading in which more of its words are the name."""
        if self.other is None:
            return [self]
        return [self, *self.placed(self.other).readings()]

    def placed(self, other: "Entry") -> "Entry":
        """Return another reading of the same words, with this one's brackets, rounds and place."""
        return replace(
            other,
            parent=self.parent,
            rounds=self.rounds,
            effect=self.effect,
            section=self.section,
            is_unsure=self.is_unsure or other.is_unsure,
            where=self.where,
            source=self.source,
        )

    def named(self, name: str) -> Self:
        """Return it with a name that is known to be meant."""
        return replace(self, name=name, is_quoted=True)

    def choice(self, label: str, **changes: Any) -> Choice:  # noqa: ANN401
        """Return a choice that types this entry again, with some of its fields changed."""
        return Choice(label, str(replace(self, **changes)))

    def _shared(self) -> dict[str, Any]:
        """Return the fields that stay when a `Set` becomes a `Change`, or the reverse."""
        kept = ("name", "is_quoted", "kind", "parent", "trailing", "rounds", "scope", "effect")
        return {name: getattr(self, name) for name in kept}

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        with located(self.where), typed_in(self.source.option, self.source.before, self.source.after):
            yield

    def __str__(self) -> str:
        """Return it in its plainest form, which reads back as itself."""
        name = f'"{self.name}"' if self.is_quoted else written(self.name)
        parts = [name, self.scope, self.amount, self.trailing]
        if self.scope == self.name:
            parts[:2] = [self.scope]
        if self.kind in ("action", "augment", "max"):
            parts.insert(0, self.kind.capitalize())
        if self.parent is not None:
            parts.append(f"({self.parent})")
        if self.rounds is not None:
            parts.append(f"for {written_rounds(self.rounds)}")
        return " ".join(filter(None, [*parts, self.effect]))


@dataclass(frozen=True, kw_only=True)
class Set(Entry):
    """`Might 2`, `Luck = -1`, `HP 5/8`, `HP full`, `Icy dis`, or a name alone."""

    number: int = 0
    has_number: bool = True
    maximum: int | None = None
    advantage: int = 0
    is_full: bool = False
    is_loose: bool = False  # its number came first, and may be meant as a change
    is_sure: bool = False  # it has an equals sign

    @property
    def amount(self) -> str:
        if self.is_full:
            return "full"
        if self.maximum is not None:
            return f"{self.number}/{self.maximum}"
        number = f"= {self.number}" if self.is_sure or self.number < 0 else str(self.number)
        advantage = written_net_advantage(self.advantage)
        return f"{number} {advantage}".strip() if self.has_number else advantage

    def as_change(self) -> "Change":
        """Return an entry that adds its number."""
        return Change(**self._shared(), number=self.number, advantage=self.advantage)


@dataclass(frozen=True, kw_only=True)
class Change(Entry):
    """`Strike +1`, `Luck += 1` or `HP -1d6`. What can be negative is set by a signed number without "="."""

    number: int  # with dice, it is their sign
    dice: values.Expression | None = None
    advantage: int = 0
    is_sure: bool = False  # it has an equals sign
    is_dash: bool = False  # its minus has a space after it, and so may be only punctuation

    @property
    def amount(self) -> str:
        if self.dice is not None:
            return f"{'-' if self.number < 0 else '+'}{values.written(self.dice)}"
        if self.is_dash:
            number = f"- {-self.number}"
        else:
            number = f"+= {self.number}" if self.is_sure else f"{self.number:+}"
        return f"{number} {written_net_advantage(self.advantage)}".strip()

    def as_set(self, number: int, *, is_sure: bool = False) -> Set:
        """Return an entry that gives the same name a value."""
        return Set(**self._shared(), number=number, advantage=self.advantage, is_sure=is_sure)


@dataclass(frozen=True, kw_only=True)
class Note(Entry):
    """`Class: Mage`, whose name is its label, or `Note: flees at half HP`, which has none."""

    text: str

    @property
    def amount(self) -> str:
        return ""

    def __str__(self) -> str:
        return f"{self.name or 'Note'}: {self.text}"


@dataclass(frozen=True, kw_only=True)
class Remove(Entry):
    """`Icy off`, or `no Icy`."""

    @property
    def amount(self) -> str:
        return "off"
