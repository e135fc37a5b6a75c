"""Naming several characters in a line: `bandit 1, bandit 2`, `all bandits`, `the party`."""

from collections.abc import Collection, Iterable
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
    found = _read_group(words, targets) or _read_plural(words, targets)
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
    """Read `the party`, `all but Vex` or `all bandits`, unless someone has that very name."""
    if words.next not in (*plurals.ALL, "the", "party", "everyone") or words.starts(targets):
        return []
    after = copy(words)
    says_all = after.take(*plurals.ALL)
    after.take("of")
    after.take("the")
    if after.take("party") or ((after.take("everyone") or says_all) and after.next in _BUT):
        label, chosen = _read_party(after, targets)
    elif says_all and (run := after.run((*_ENDINGS, *OPENERS))):
        label, chosen = _all_named(after.consume(run[-1]).text, targets)
    else:
        return []
    if chosen:
        words.consume(after.last(1))
    return _as_group(label, chosen, targets)


def _read_plural(words: Words, targets: Targets) -> list[Candidate]:
    """Read `bandits` or `the bandits` as all of the numbered copies."""
    after = copy(words)
    after.take("the")
    typed = after.next
    if not typed.endswith(("s", "men")) or words.starts(targets) or after.starts(targets):
        return []
    label, chosen = _all_named(typed, targets)
    if len(chosen) < 2 or names.starting(typed, chosen):  # then it is no plural, as with Moss 1 and Moss 2
        return []
    after.skip()
    words.consume(after.last(1))
    return _as_group(label, chosen, targets)


def _read_party(words: Words, targets: Targets) -> tuple[str, list[str]]:
    """Return a label and the party's names, without any that are named next, as in `but Vex and Mira`."""
    party = [name for name in targets if targets[name].target.member and targets[name].is_present]
    if not words.take(*_BUT):
        return "the party", party
    words.take("for")
    named = read_versus(words, (), targets, "character", _WHO)
    left_out = [] if isinstance(named, str) else [each.target for each in named]
    rest = [
        name for name in party if all(each.character != targets[name].target.character for each in left_out)
    ]
    if not rest:
        raise Refusal("That leaves nobody in the party. Name those that you mean.")
    return f"all but {listed([each.name for each in left_out], 'and')}", rest


def _all_named(typed: str, targets: Targets) -> tuple[str, list[str]]:
    """Find the numbered copies that a plural means or, with none, the one NPC of that name.

    If some of them are in this channel's fight, those in any other are left out.
    """
    kinds: dict[str, list[str]] = {}
    for name in targets:
        stem, _, number = name.rpartition(" ")
        kinds.setdefault(stem if number.isdecimal() else name, []).append(name)
    label, kind = f"all {typed.title()}", plurals.find(typed, kinds)
    if kind is None and plurals.find(typed, plurals.ENEMIES):
        return label, [name for name, each in targets.items() if each.target.is_npc and each.is_present]
    if kind is None:
        begun = [each for each in names.starting(typed.removesuffix("s"), kinds) if kinds[each] != [each]]
        if len(begun) != 1 or len(typed) <= 2:
            return "", []
        label, kind = f"all {begun[0]}", begun[0]
    return label, [name for name in kinds[kind] if targets[name].is_present] or kinds[kind]


def _as_group(label: str, chosen: Iterable[str], targets: Targets) -> list[Candidate]:
    return [targets[name]._replace(target=replace(targets[name].target, group=label)) for name in chosen]
