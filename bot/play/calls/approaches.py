"""Reading a call's approaches, and whom each is for: `Jerra, Stephan: agility vs 12; the others: might`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.play.characters import choosing
from bot.play.request import Request
from bot.play.tables import party
from bot.records.character import Character
from bot.records.prompt import Approach
from bot.records.table import Table
from bot.rules import any_line, limits
from bot.rules.effects.values import Sequel
from bot.rules.games import Line
from bot.rules.lines.approaches import Piece, is_a_call, split
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.saved import SavedLine, without_label
from bot.rules.reading import Reader
from bot.rules.refusal import Ambiguity, Choice, Refusal, located, quote
from bot.rules.text import names
from bot.rules.text.remarks import with_remark
from bot.rules.text.words import Phrase, Words

_OR = re.compile(r"(?i),? or |, (?!else|otherwise|then|on |if )")
_CLAUSES = ("then", "else", "otherwise", "costs", "#")
_THE_REST = ("others", "the others", "rest", "the rest", "everyone else")


class Offered(NamedTuple):
    approaches: list[Approach]
    text: str  # all of them in their plainest form
    remark: str


class _Group(NamedTuple):
    """Those that an approach is for, as they were typed. With none, it is for everyone who is called."""

    characters: Sequence[Character] = ()
    typed: str = ""


class _Found(NamedTuple):
    group: _Group
    line: Line
    remark: str

    def __str__(self) -> str:
        return f"{self.group.typed}: {self.line}" if self.group.typed else str(self.line)


@dataclass
class ApproachReader:
    request: Request
    table: Table
    called: Sequence[Character]  # whom an approach is for, unless it names others
    party: Sequence[Character]  # who may be named before a colon
    nameable: Nameable

    def read(self, what: str) -> Offered:
        found: list[_Found] = []
        for piece in split(without_label(what, self.nameable.saved)):
            self._read_piece(piece, found)
        limits.at_most("approaches in a call", found, limits.APPROACHES)
        _ask_if_for_all(found)
        for each in found:
            party.prepare_party(each.group.characters or self.called, each.line, self.table)
        return Offered(
            [Approach(each.line, tuple(one.id for one in each.group.characters)) for each in found],
            "; ".join(map(str, found)),
            names.clean(" ".join(dict.fromkeys(each.remark for each in found))),
        )

    def _read_piece(self, piece: Piece, found: list[_Found]) -> None:
        if found and Words(piece.whole.text).next in _CLAUSES:
            with piece.whole.retyping():
                self._add_to_earlier(piece.whole.text, found)
            return
        group, phrase = self._split(piece, found)
        if not group.characters and found and found[-1].group.characters:
            raise _whose(piece.whole, found[-1].group.typed)
        with phrase.retyping():
            words = Words(phrase.text)
            saved = self._reader(group).read_saved_name(words)
            if saved and is_a_call(saved.text):
                self._read_saved_call(saved, group, words, found)
            else:
                found.append(_Found(group, *self._read_line(phrase.text, group)))

    def _add_to_earlier(self, text: str, found: list[_Found]) -> None:
        """Give the `else` of `agility; might; else 1d6` to each earlier approach that has none of its own."""
        before = list(found)
        for at, each in enumerate(before):
            line, remark = self._reader(each.group).add(each.line, Words(text))
            line = replace(line, sequel=each.line.sequel.over(line.sequel))
            found[at] = _Found(each.group, line, names.clean(f"{each.remark} {remark}"))
        if found == before:
            raise Refusal(f"Each approach before {quote(text.strip())} has its own already. Take one out.")

    def _read_saved_call(self, saved: SavedLine, group: _Group, more: Words, found: list[_Found]) -> None:
        """Read each approach of a saved call, and merge it with the words that follow its name."""
        try:
            for piece in split(saved.text):
                with located(f"Your saved {saved.name}"):
                    own_group, phrase = self._split(piece, found)
                if group.characters and own_group.characters:
                    raise Refusal(f"{saved.name} already says whom it is for. Take out {quote(group.typed)}.")
                whose = own_group if own_group.characters else group
                found.append(_Found(whose, *self._reader(whose).read_saved(saved.name, phrase.text, more)))
        except Ambiguity as doubt:  # its choices would retype one approach, and not the whole call
            raise Refusal(str(doubt)) from None

    def _read_line(self, text: str, group: _Group) -> tuple[Line, str]:
        try:
            return self._reader(group).read(text)
        except Refusal as refusal:
            if readings := self._as_several(text, group):
                question = "Are those separate approaches? A semicolon says so: “agility; might”."
                raise Ambiguity(question, names.as_choices(readings)) from None
            if "," in text or " or " in text:
                refusal.args = (f"{refusal} Separate approaches with semicolons: “agility; might”.",)
            raise

    def _as_several(self, text: str, group: _Group) -> list[str]:
        """Return the readings of `guile or presence vs 12`, whose ending may be meant for each approach."""
        try:
            pieces = split(_OR.sub("; ", text))
            if len(pieces) == 1:
                return []
            read = [self._reader(group).read(each.whole.text) for each in pieces]
        except Refusal:
            return []
        if any(remark for _, remark in read[:-1]):
            return []
        apart = [line for line, _ in read]
        sharing = [any_line.in_place_of(line, apart[-1]) for line in apart]
        texts = dict.fromkeys("; ".join(map(str, lines)) for lines in (sharing, apart))
        return [with_remark(each, read[-1][1]) for each in texts]

    def _reader(self, group: _Group) -> Reader:
        sheets = [each.sheet for each in group.characters or self.called]
        return Reader(self.table.rules, sheets, self.nameable)

    def _split(self, piece: Piece, earlier: Sequence[_Found]) -> tuple[_Group, Phrase]:
        """Return those named before a colon, and the line. A line may hold a colon of its own."""
        if piece.whom is None:
            return _Group(), piece.whole
        typed = names.clean(piece.whom.text)
        if names.exactly(typed, _THE_REST) and not names.exactly(typed, (each.name for each in self.party)):
            named = {one.id for each in earlier for one in each.group.characters}
            if rest := [each for each in self.called if each.id not in named]:
                return _Group(rest, typed), piece.line
            raise Refusal(
                f"Everyone is named already, so nobody is left for {quote(piece.whole.text.strip())}."
            )
        try:
            with piece.whom.retyping():
                chosen = choosing.choose_many(piece.whom.text, "what", self.party, self.called, self.request)
        except Refusal as not_names:
            if isinstance(not_names, Ambiguity) or not self._is_one_line(piece.whole.text):
                raise
            return _Group(), piece.whole
        return _Group(chosen, typed), piece.line

    def _is_one_line(self, text: str) -> bool:
        """Return whether a text reads as a line, without taking the words before its colon for a new name."""
        try:
            line, _ = self._reader(_Group(self.party)).read(text)
        except Refusal:
            return False
        return not any_line.names_a_new_ability(line, [each.sheet for each in self.party])


def ask_about_remark(offered: Offered, prompt: str | None) -> Ambiguity:
    """Return the question for words that are no part of a Check, and may be meant for the players."""
    return Ambiguity(
        f"{quote(offered.remark)} isn't part of a Check. Should the players read it, as the prompt?",
        [Choice("Show it as the prompt", offered.text), Choice("Leave it out", offered.text)],
        also=[{"prompt": names.valid_note(prompt, offered.remark)}, {}],
    )


def _ask_if_for_all(found: Sequence[_Found]) -> None:
    """Ask about an `else` that only the last of several approaches has, since it may be meant for each."""
    *others, last = found
    failure = last.line.sequel.clause("else")
    if not (others and failure) or any(each.group.typed for each in found):
        return
    if any(each.line.sequel.clause("else") for each in others):
        return
    shared = Sequel(tuple(failure))
    every = [replace(each.line, sequel=shared.over(each.line.sequel)) for each in found]
    last_first = [each.line for each in (last, *others)]  # where it can't be taken for everyone's
    remark = " ".join(each.remark for each in found).strip()
    raise Ambiguity(
        f"Is {quote(str(shared))} for every approach, or only the last?",
        [
            Choice(label, with_remark("; ".join(map(str, lines)), remark))
            for label, lines in (("Every approach", every), ("Only that one", last_first))
        ],
    )


def _whose(approach: Phrase, last_group: str) -> Ambiguity:
    line = approach.text.strip()
    choices = [
        Choice(f"For {whom}", f"{approach.before} {whom}: {line}{approach.after}")
        for whom in (last_group, "the others", "everyone")
    ]
    return Ambiguity(f"Whom is {quote(line)} for?", choices)
