"""Splitting a line of The System into its parts, with its names still as typed."""

from dataclasses import dataclass, field
from itertools import pairwise

from bot.rules import limits, names
from bot.rules.refusal import Refusal
from bot.rules.system.difficulty import Difficulty, read_difficulty
from bot.rules.system.sheet_names import SheetNames
from bot.rules.targets import Target, Targets
from bot.rules.words import ADVANTAGE, DISADVANTAGE, VERSUS, Phrase, Words, read_then

EXAMPLE = "strike +1 adv vs 12"


@dataclass
class Parts:
    names: list[Phrase] = field(default_factory=list)  # an Ability, an Attribute and Actions, in any order
    after_with: list[Phrase] = field(default_factory=list)
    without: list[Phrase] = field(default_factory=list)
    untrained: bool = False
    no_luck: bool = False
    bonus: int | None = None
    advantage: int | None = None
    disadvantage: int | None = None
    versus: tuple[Difficulty, Target | None] | None = None
    then: str = ""


def split(text: str, known: SheetNames, targets: Targets) -> Parts:
    reader = _Reader(Words(text), known, targets)
    while reader.words.next:
        reader.read_part()
    return reader.parts


class _Reader:
    def __init__(self, words: Words, known: SheetNames, targets: Targets) -> None:
        self.words, self.known, self.targets = words, known, targets
        self.parts = Parts()

    def read_part(self) -> None:
        words, parts = self.words, self.parts
        if not parts.names and (exact := words.exact(self.known.subjects)):
            parts.names.append(exact)
        elif not (self._read_number() or self._read_keyword() or self._read_name()):
            raise words.stray(EXAMPLE)

    def _read_number(self) -> bool:
        words, parts = self.words, self.parts
        if (bonus := words.signed()) is not None:
            parts.bonus = (parts.bonus or 0) + limits.within("A bonus", bonus)
        elif words.take(*ADVANTAGE):
            parts.advantage = (parts.advantage or 0) + self._times()
        elif words.take(*DISADVANTAGE):
            parts.disadvantage = (parts.disadvantage or 0) + self._times()
        else:
            return False
        return True

    def _read_keyword(self) -> bool:
        words, parts = self.words, self.parts
        if words.take("untrained"):
            parts.untrained = True
        elif words.take_all("no", "luck") or words.take_all("without", "luck"):
            parts.no_luck = True
        elif not parts.versus and words.take(*VERSUS):
            parts.versus = read_difficulty(words, self.targets)
        elif not parts.then and words.take("then"):
            parts.then = read_then(words)
        elif words.take("with", "("):
            self._read_with()
        elif words.take("without"):
            self._read_without()
        else:
            return False
        return True

    def _read_name(self) -> bool:
        """Read the next of the names that may stand side by side. Only the first may be a new one."""
        words, every = self.words, [*self.known.subjects, *self.known.augments]
        if self.parts.names:
            words.take("and")
        run = words.run()
        is_one_name = run and (names.starting(run[-1].text, every) or names.near(run[-1].text, every))
        phrase = words.exact(every) or (
            words.consume(run[-1]) if is_one_name else self._first_of_several(run, every)
        )
        if phrase is None and run and not self.parts.names:
            phrase = words.consume(run[-1])
        self.parts.names += [phrase] if phrase else []
        return phrase is not None

    def _first_of_several(self, run: list[Phrase], every: list[str]) -> Phrase | None:
        """Read the first name of a run of words, if the word after it starts a name too."""
        for first, longer in reversed(list(pairwise(run))):
            following = longer.text[len(first.text) :].strip(" ,;.")
            is_next = following.lower() in ("and", "no") or (
                len(following) > 2 and names.starting(following, every)
            )
            if is_next and names.starting(first.text, every):
                return self.words.consume(first)
        return None

    def _read_with(self) -> None:
        words, usable = self.words, [*self.known.attributes, *self.known.actions, *self.known.augments]
        while phrase := words.name(usable, ("and", "no")):
            self.parts.after_with.append(phrase)
            if not words.take("and"):
                return
        # "strike with advantage" is plain English for "strike advantage".
        if words.next not in (*ADVANTAGE, *DISADVANTAGE, "no"):
            raise Refusal("Name an Attribute or Action after “with”, as in “strike with luck”.")

    def _read_without(self) -> None:
        words, until, augments = self.words, ("and", ","), [*self.known.augments, *self.known.actions]
        augment = words.name(augments, until)
        if augment is None:
            raise Refusal("Name an Augment after “without”, as in “strike without keen edge”.")
        while augment:
            self.parts.without.append(augment)
            augment = (
                words.name(augments, until) if words.take("and") else words.exact(self.known.augments, until)
            )

    def _times(self) -> int:
        """Read the count after "adv" or "dis". In "adv, 12" there is none."""
        times = None if {",", ";"} & set(self.words.gap) else self.words.unsigned()
        return 1 if times is None else times
