"""Characters and groups among words that would otherwise be a remark."""

from copy import copy

from bot.rules.lines import groups
from bot.rules.lines.targets import ENDINGS, Targets
from bot.rules.refusal import Ambiguity, Choice
from bot.rules.text import names
from bot.rules.text.keywords import OPENERS
from bot.rules.text.words import Phrase, Words


def ask_if_counted(words: Words, targets: Targets) -> None:
    """Ask about `vs 3 goblins`, before the number is read as a difficulty."""
    number, after = words.next, copy(words)
    if not (number.isdecimal() and after.take(number) and after.gap == " "):
        return
    label, members = groups.read_plural(after, targets, says_all=False)
    if members:
        rest = after.last(1).after
        plural = words.rest.text.removeprefix(number).removesuffix(rest)
        with Phrase("", words.rest.before, rest).retyping():
            raise Ambiguity(
                f"Is {number} a difficulty, or how many you roll against? To pick some, name each of them.",
                [
                    Choice(f"Against {label}", label),
                    Choice(f"A difficulty of {number}", f"{number},{plural}"),
                ],
            )


def spoken_of(remark: str, targets: Targets) -> list[str]:
    """Return the characters and groups that a remark may speak of, as a line would name them."""
    words, found = Words(remark), []
    while words.next:
        after = copy(words)
        if whole := words.longest(targets):
            found.append(names.by_key(targets)[names.key(whole.text)])
        elif labels := groups.distinct(groups.read_name(after, targets)):
            found += labels
            words.consume(after.last(1))
        else:
            found += _begun_by(words.next, targets)
            words.skip()
    return list(dict.fromkeys(found))


def _begun_by(word: str, targets: Targets) -> list[str]:
    """Return the names that have this word in them or, unless it is short, one that it begins."""
    if len(word) < 3 or word in (*OPENERS, *ENDINGS):
        return []
    return [name for name in names.starting(word, targets) if len(word) > 3 or word in name.lower().split()]
