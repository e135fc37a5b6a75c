"""Characters and groups among words that would otherwise be a remark."""

from contextlib import suppress
from copy import copy

from bot.rules.lines import groups, several
from bot.rules.lines.targets import ENDINGS, Target, Targets, is_name_over
from bot.rules.refusal import Ambiguity, Choice, Refusal
from bot.rules.text import names
from bot.rules.text.keywords import DIFFICULTY, OPENERS
from bot.rules.text.words import Phrase, Words

_BEFORE_A_NAME = ("the", "that", "those", "my", "our", "his", "her", "their")


def ask_if_counted(words: Words, targets: Targets) -> None:
    """Ask about `vs 3 goblins`, before the number is read as a difficulty."""
    number, after = words.next, copy(words)
    if not number.isdecimal() or words.last(1).text.lower() in DIFFICULTY:
        return
    after.skip()
    if after.gap != " " or "'" in after.next:
        return
    label, members = groups.read_plural(after, targets, says_all=False)
    if not members or not (is_name_over(after) or copy(words).unsigned() in range(len(members) + 1)):
        return
    rest = after.last(1).after
    plural = words.rest.text.removeprefix(number).removesuffix(rest)
    with Phrase("", words.rest.before, rest).retyping():
        raise Ambiguity(
            f"Is {number} a difficulty, or how many you roll against? To pick some, name each of them.",
            [Choice(f"Against {label}", label), Choice(f"A difficulty of {number}", f"{number},{plural}")],
        )


def named_by(text: str, targets: Targets) -> list[str]:
    """Return the characters or groups that all of a text may be, as `steph` or `the big goblin` may."""
    words = Words(text)
    tries = 2 if words.take(*_BEFORE_A_NAME) else 1  # after "the", one word may only describe them
    for _ in range(tries):
        after = copy(words)
        if (labels := _read_groups(after, targets)) and not after.next:
            return labels
        if len(words.rest.text) > 2 and (found := names.starting(words.rest.text, targets)):
            return found
        words.skip()
    return []


def spoken_of(remark: str, targets: Targets) -> list[str]:
    """Return the characters and groups that any words of a remark may be, as a line would name them."""
    words, found = Words(remark), []
    while words.next:
        if whole := words.longest(targets):
            found.append(names.by_key(targets)[names.key(whole.text)])
        elif labels := _read_groups(words, targets):
            found += labels
        else:
            found += _names_with(words.next, targets)
            words.skip()
    return list(dict.fromkeys(found)) or named_by(remark, targets)


def _read_groups(words: Words, targets: Targets) -> list[str]:
    """Read a group with any exceptions, and return each way to name what it could mean."""
    after = copy(words)
    readings = groups.read_name(after, targets)
    if not any(readings.values()):
        return []
    left_out: list[Target] = []
    with suppress(Refusal):  # as in "to the goblins but only a little"
        left_out = several.read_exceptions(after, targets)
    words.consume(after.last(1))
    rest = {label: groups.without(members, left_out, targets) for label, members in readings.items()}
    return [groups.with_exceptions(label, left_out) for label in groups.distinct(rest)]


def _names_with(word: str, targets: Targets) -> list[str]:
    if len(word) < 3 or word in (*OPENERS, *ENDINGS):
        return []
    return [name for name in names.starting(word, targets) if names.exactly(word, name.split())]
