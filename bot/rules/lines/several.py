"""Naming several characters in a line: `bandit 1, bandit 2`, `all bandits`, `the party`."""

from collections.abc import Collection
from copy import copy
from dataclasses import replace

from bot.rules import limits
from bot.rules.lines.targets import ME, Candidate, Target, Targets, read_named
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote
from bot.rules.text import names, plurals
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, KEYWORDS, OPENERS
from bot.rules.text.words import Words, is_dice, is_signed

LINKS = ("on", "to", "for")
_ENDINGS = ("and", "&", *LINKS, ",", ";", ".")
_ROLLER = dict.fromkeys(("me", "myself", "self"), Candidate(ME, {}))
_BUT = ("but", "except")
_WHO = "Name someone in the party or the turn order."


def read_versus(
    words: Words, difficulties: Collection[str], targets: Targets, what: str, fix: str
) -> str | list[Candidate]:
    """Read a difficulty's name, or one or more targets."""
    found = _read_group(words, targets)
    if not found:
        first = read_named(words, difficulties, targets, what, fix, until=_ENDINGS)
        if isinstance(first, str):
            return first
        found = [first]
        _ask_if_range(words, first, targets)
    return _with_the_rest(words, found, targets)


def read_recipients(words: Words, targets: Targets, *, is_sure: bool) -> tuple[Target, ...]:
    """Read "on" and some names. Unless it `is_sure`, words that name nobody are left for a remark."""
    if not (is_sure or is_recipient_next(words, targets)):
        return ()
    words.skip()
    found = read_versus(words, (), {**_ROLLER, **targets}, "character", _WHO)
    return () if isinstance(found, str) else tuple(each.target for each in found)


def is_recipient_next(words: Words, targets: Targets) -> bool:
    """Return whether someone is named after the next word, which is "on" or the like."""
    after = copy(words)
    after.skip()
    return after.next in _ROLLER or bool(_read_group(copy(after), targets)) or _is_name_next(after, targets)


def _with_the_rest(words: Words, found: list[Candidate], targets: Targets) -> list[Candidate]:
    """Read the others of a list. In `vs bandit, Jerra helps` there are none."""
    while words.next in ("and", "&") or "," in words.gap:
        after = copy(words)
        after.take("and", "&")
        more = _read_group(after, targets) or _read_next_number(after, found[-1], targets)
        if not more and _is_name_next(after, targets):
            named = read_named(after, (), targets, "target", _WHO, until=_ENDINGS)
            more = [] if isinstance(named, str) else [named]
        if not more or not _is_over(after):
            break
        words.consume(after.last(1))
        found += more
    distinct = list({each.target.character: each for each in found}.values())
    limits.at_most("characters that one line names", distinct, limits.TARGETS)
    return distinct


def _ask_if_range(words: Words, first: Candidate, targets: Targets) -> None:
    """Ask about `bandit 1-3`."""
    stem, _, number = first.target.name.rpartition(" ")
    if words.gap or not (number.isdecimal() and is_signed(words.next) and words.next.startswith("-")):
        return
    last = -limits.whole(words.next)
    some = [f"{stem} {each}" for each in range(int(number) + 1, min(last, limits.CALLED) + 1)]
    if some and some[-1] in targets:
        words.skip()
        with words.last(1).retyping():
            raise Ambiguity(
                f"Is that {stem} {number} to {last}, or a penalty of {last}?",
                [
                    Choice(
                        f"{stem} {number} to {last}", "".join(f", {each}" for each in some if each in targets)
                    ),
                    Choice("A penalty", f" -{last}"),
                ],
            )


def _is_over(words: Words) -> bool:
    word = words.next
    if not word or word in KEYWORDS or word in _ENDINGS:
        return True
    return word[0] in "+-" or is_dice(word) or bool(words.gap.strip())


def _is_name_next(words: Words, targets: Targets) -> bool:
    words = copy(words)
    if words.starts(targets):
        return True
    words.take("the")
    run = words.run((*_ENDINGS, *OPENERS))
    typed = run[-1].text if run else ""
    first_names = [name.split()[0] for name in targets] if len(typed) > 3 else []
    return len(typed) > 2 and bool(
        names.starting(typed, targets) or names.near(typed, [*targets, *first_names])
    )


def _read_next_number(words: Words, last: Candidate, targets: Targets) -> list[Candidate]:
    """Read the 2 of `bandit 1 and 2`."""
    stem, _, number = last.target.name.rpartition(" ")
    if not (number.isdecimal() and words.next.isdecimal()) or words.ahead(1) in (*ADVANTAGE, *DISADVANTAGE):
        return []
    name = f"{stem} {words.unsigned()}"
    if name not in targets:
        raise Refusal(f"{quote(name)} is out of the fight, or was never in it.")
    return [targets[name]]


def _read_group(words: Words, targets: Targets) -> list[Candidate]:
    """Read `the party`, `bandits` or `all enemies but Varg`, unless someone has that very name."""
    if words.starts(targets):
        return []
    after = copy(words)
    says_all = after.take(*plurals.ALL)
    if says_all:
        after.take("of")
    after.take("the")
    if after.take("party") or ((after.take("everyone") or says_all) and after.next in _BUT):
        label = "all" if after.next in _BUT else "the party"
        chosen = [name for name, each in targets.items() if each.target.member and each.is_present]
    else:
        label, chosen = _read_plural(after, targets, says_all=says_all)
    if not chosen:
        return []
    if left_out := _read_exceptions(after, targets):
        label += f" but {listed([each.name for each in left_out], 'and')}"
        ids = {each.character for each in left_out}
        chosen = [name for name in chosen if targets[name].target.character not in ids]
        if not chosen:
            raise Refusal("That leaves nobody. Name those that you mean.")
    words.consume(after.last(1))
    return [targets[name]._replace(target=replace(targets[name].target, group=label)) for name in chosen]


def _read_plural(words: Words, targets: Targets, *, says_all: bool) -> tuple[str, list[str]]:
    """Read `bandits` or `dire wolves`, and return a label with the names that it means."""
    if not says_all and words.starts(targets):
        return "", []
    for phrase in reversed(words.run((*_ENDINGS, *OPENERS, *_BUT))):
        if says_all or plurals.has_plural_ending(phrase.text):
            label, chosen = _all_named(phrase.text, targets)
            # "Moss" is no plural for Moss 1 and Moss 2.
            if chosen and (says_all or not names.starting(phrase.text, chosen)):
                words.consume(phrase)
                return label, chosen
    return "", []


def _read_exceptions(words: Words, targets: Targets) -> list[Target]:
    """Read `but Vex and Mira`. In `but carefully` there are none."""
    after = copy(words)
    if not after.take(*_BUT):
        return []
    after.take("for", "not")
    if after.next.endswith("ly") and not _is_name_next(after, targets):
        return []
    named = read_versus(after, (), targets, "character", _WHO)
    words.consume(after.last(1))
    return [] if isinstance(named, str) else [each.target for each in named]


def _all_named(typed: str, targets: Targets) -> tuple[str, list[str]]:
    """Find the numbered copies that a plural means or, with none, the one NPC of that name.

    While this channel has a fight, only those in it count.
    """
    kinds: dict[str, list[str]] = {}
    for name in targets:
        stem, _, number = name.rpartition(" ")
        kinds.setdefault(stem if number.isdecimal() else name, []).append(name)
    label, kind = f"all {typed.title()}", plurals.find(typed, kinds)
    if kind is None and plurals.find(typed, plurals.ENEMIES):
        return label, _enemies(targets)
    if kind is None:
        begun = [each for each in names.starting(typed.removesuffix("s"), kinds) if kinds[each] != [each]]
        if len(begun) != 1 or len(typed) <= 2:
            return "", []
        label, kind = f"all {begun[0]}", begun[0]
    enemies = _enemies(targets)
    return label, [name for name in kinds[kind] if name in enemies or not enemies]


def _enemies(targets: Targets) -> list[str]:
    return [name for name, each in targets.items() if each.target.is_npc and each.is_present]
