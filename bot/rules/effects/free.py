"""What /roll takes: free dice, or an Effect with no Check, such as `heal 1d8 on jerra`."""

from typing import NamedTuple

from bot.rules.dice import notation, roll_line
from bot.rules.dice.values import Expression
from bot.rules.effects import amounts, grammar, resolving
from bot.rules.effects.values import NO_SEQUEL, Sequel
from bot.rules.effects.vocabulary import Vocabulary
from bot.rules.games import Sheet
from bot.rules.lines import phrases, several
from bot.rules.lines.nameable import Nameable
from bot.rules.refusal import Ambiguity, Choice, Refusal, typed_in
from bot.rules.text import names
from bot.rules.text.remarks import Remark, with_remark
from bot.rules.text.words import Words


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
            return FreeRoll(*roll_line.read(text, nameable.dice))
        reader.read_part()
        remark = _read_remark(words)
    if reader.sequel.clause("else"):
        raise Refusal("With no Check nothing can fail, so take out “else”.")
    sequel = Sequel(tuple(resolving.with_numbers(each, numbers) for each in reader.sequel.effects))
    return FreeRoll(notation.read(sequel.effects[0].text), 1, remark, sequel)


def _only_dice(text: str, nameable: Nameable) -> FreeRoll:
    """Read dice that have no Effect. A remark that ends in "to" and someone's name may have meant one."""
    roll = FreeRoll(*roll_line.read(text, nameable.dice))
    _, link, whom = f" {roll.remark}".rpartition(" to ")
    if link and roll.repeats == 1 and "#" not in text and "d20" not in str(roll):
        found = names.starting(whom, nameable.targets) if len(whom) > 2 else []
        if len(found) == 1:
            raise Ambiguity(
                f"Is that damage to {found[0]}?",
                [
                    Choice("It's damage", f"{roll} on {found[0]}"),
                    Choice("It's a remark", with_remark(roll, roll.remark)),
                ],
            )
    return roll


def may_name_someone(text: str) -> bool:
    return not set(text.lower().split()).isdisjoint((*several.LINKS, *amounts.HEAL))


def _opens_an_effect(words: Words, known: Vocabulary) -> bool:
    """Return whether dice are followed at once by whom they are on, or by more that may be."""
    if not amounts.is_next(words, known):
        return False
    try:
        effect, _ = amounts.read_as_typed(words, known, "then")
    except Refusal:  # it may yet be a roll, as `d20 adv` is
        return False
    is_said = effect.kind == "healing" or words.last(1).text.lower() in amounts.DAMAGE
    return bool(effect.on) or words.next in ("on", "and") or (is_said and words.next in several.LINKS)


def _read_remark(words: Words) -> str:
    remarks = []
    if words.next not in ("", "#"):
        phrase = words.until(lambda: words.next == "#")
        remarks.append(Remark(phrase.text, phrase.before, phrase.after).checked(phrases.WATCHED, {}))
    return " ".join([*remarks, phrases.read_marked_remark(words)]).strip()
