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
from bot.rules.refusal import Refusal, typed_in
from bot.rules.text.remarks import Remark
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
    if not (may_name_someone(text) and _names_someone(Words(text), nameable)):
        return FreeRoll(*roll_line.read(text, nameable.dice))
    numbers, counters = (sheet.numbers(), sheet.counters) if sheet else ({}, ())
    vocabulary = Vocabulary(
        numbers=list(numbers), counters=[each.name for each in counters], nameable=nameable
    )
    words = Words(text)
    reader = grammar.Reader(words, vocabulary)
    if not amounts.is_next(words, vocabulary):
        return FreeRoll(*roll_line.read(text, nameable.dice))
    with typed_in("dice"):
        reader.read_clause("then")
        reader.read_part()
        remark = _read_remark(words)
    if reader.sequel.clause("else") or not any(each.on or each.on_roller for each in reader.sequel.effects):
        raise Refusal("An Effect with no Check reads like “2d6 on bandit”, or “heal 1d8 on jerra”.")
    sequel = Sequel(tuple(resolving.with_numbers(each, numbers) for each in reader.sequel.effects))
    return FreeRoll(notation.read(sequel.effects[0].text), 1, remark, sequel)


def may_name_someone(text: str) -> bool:
    return not set(text.lower().split()).isdisjoint(several.LINKS)


def _names_someone(words: Words, nameable: Nameable) -> bool:
    """Look for "on" and a name. "To" and "for" count only in healing or damage, unlike in `d20 for Jerra`."""
    is_healing = words.next in amounts.HEAL
    links: tuple[str, ...] = ("on",)
    while words.next not in ("", "#"):
        if words.next in (*amounts.HEAL, *amounts.DAMAGE):
            links = several.LINKS
        if is_healing and words.next == "on":
            return True
        if words.next in links and (
            words.ahead(1) in grammar.ROLLER or several.is_recipient_next(words, nameable.targets)
        ):
            return True
        words.skip()
    return False


def _read_remark(words: Words) -> str:
    remarks = []
    if words.next not in ("", "#"):
        phrase = words.until(lambda: words.next == "#")
        remarks.append(Remark(phrase.text, phrase.before, phrase.after).checked(phrases.WATCHED, {}))
    return " ".join([*remarks, phrases.read_marked_remark(words)]).strip()
