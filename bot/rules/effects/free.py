"""What /roll takes: free dice, or an Effect with no Check, such as `heal 1d8 on jerra`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.rules.dice import notation, roll_line
from bot.rules.dice.values import Expression
from bot.rules.effects import amounts, grammar, resolving
from bot.rules.effects.values import NO_SEQUEL, Effect, Kind, Sequel
from bot.rules.effects.vocabulary import Vocabulary
from bot.rules.games import Sheet
from bot.rules.lines import phrases
from bot.rules.lines.mentions import named_by, spoken_of
from bot.rules.lines.nameable import Nameable
from bot.rules.lines.targets import LINKS, Target, has_versus
from bot.rules.refusal import MOST_CHOICES, Ambiguity, Choice, Refusal, capitalised, listed, typed_in
from bot.rules.text.remarks import Remark, with_remark
from bot.rules.text.words import Words

_ON_OR_TO = re.compile(r"(?i).*\b(?:on|to) ")  # up to the last


class FreeRoll(NamedTuple):
    dice: Expression
    repeats: int = 1
    remark: str = ""
    sequel: Sequel = NO_SEQUEL  # whose first Effect has these dice

    def __str__(self) -> str:
        return written(self.sequel) or str(roll_line.FreeLine(self.dice, self.repeats))


def written(sequel: Sequel) -> str:
    return str(sequel).removeprefix("then ")


def read(text: str, nameable: Nameable, sheet: Sheet | None) -> FreeRoll:
    """Read a roll. Without "on" and someone's name, its dice are only rolled."""
    numbers, counters = (sheet.numbers(), sheet.counters) if sheet and may_name_someone(text) else ({}, ())
    known = Vocabulary(numbers=list(numbers), counters=[each.name for each in counters], nameable=nameable)
    with typed_in("dice"):
        if not (may_name_someone(text) and _opens_an_effect(Words(text), known)):
            return _only_dice(text, nameable)
        words = Words(text)
        reader = grammar.Reader(words, known)
        reader.read_clause("then")
        if not any(each.on for each in reader.sequel.effects):
            return _only_dice(text, nameable)
        reader.read_parts()
        remark = _read_remark(words)
    if reader.sequel.clause("else"):
        raise Refusal("With no Check nothing can fail, so take out “else”.")
    sequel = Sequel(tuple(resolving.with_numbers(each, numbers) for each in reader.sequel.effects))
    return FreeRoll(notation.read(sequel.effects[0].text), 1, remark, sequel)


def _only_dice(text: str, nameable: Nameable) -> FreeRoll:
    """Read dice that have no Effect. Ask if their remark may say who is healed or hurt."""
    roll = FreeRoll(*roll_line.read(text, nameable.dice))
    if roll.repeats > 1 or "#" in text or "d20" in str(roll):
        return roll
    if amounts.HEAL_WORD.search(roll.remark):
        other_words = amounts.HEAL_WORD.sub("", roll.remark)
        _ask_about_effect(roll, "healing", spoken_of(other_words, nameable.targets))
    elif link := _ON_OR_TO.match(roll.remark):
        _ask_about_effect(roll, "damage", named_by(roll.remark[link.end() :], nameable.targets))
    return roll


def _ask_about_effect(roll: FreeRoll, kind: Kind, whom: Sequence[str]) -> None:
    if not whom:
        return
    labels = [f"It's {kind}"] if len(whom) == 1 else map(capitalised, whom)
    effects = (Effect(kind, str(roll), on=(Target(name, None),)) for name in whom)
    choices = [
        Choice(label, with_remark(each, roll.remark)) for label, each in zip(labels, effects, strict=True)
    ]
    raise Ambiguity(
        f"Is that {kind} {'for' if kind == 'healing' else 'to'} {listed(whom)}?",
        [*choices[: MOST_CHOICES - 1], Choice("It's a remark", with_remark(roll, roll.remark))],
    )


def opens_with_healing(text: str, nameable: Nameable) -> bool:
    """Return whether a text is `heal 2d4` or `heal me 2d4`, and no Check of an Ability named Heal."""
    words = Words(text)
    return (
        words.next in amounts.HEAL
        and amounts.is_next(words, Vocabulary(nameable=nameable))
        and not has_versus(words)
    )


def may_name_someone(text: str) -> bool:
    return not set(text.lower().split()).isdisjoint((*LINKS, *amounts.HEAL))


def _opens_an_effect(words: Words, known: Vocabulary) -> bool:
    """Return whether dice are followed at once by whom they are on, or by more that may be."""
    if not amounts.is_next(words, known):
        return False
    try:
        effect, _ = amounts.read_as_typed(words, known, "then")
    except Refusal:  # it may yet be a roll, as `d20 adv` is
        return False
    is_said = effect.kind == "healing" or bool(effect.label) or words.last(1).text.lower() in amounts.DAMAGE
    return bool(effect.on) or words.next in ("on", "and") or (is_said and words.next in LINKS)


def _read_remark(words: Words) -> str:
    remarks = []
    if words.next not in ("", "#"):
        phrase = words.until(lambda: words.next == "#")
        remarks.append(Remark(phrase.text, phrase.before, phrase.after).checked(phrases.WATCHED, {}))
    return " ".join([*remarks, phrases.read_marked_remark(words)]).strip()
