"""Naming several characters in a line: `bandit 1, bandit 2`, `all bandits`, `the party`."""

from collections.abc import Collection
from copy import copy
from dataclasses import replace

from bot.rules import limits
from bot.rules.lines import groups
from bot.rules.lines.targets import (
    AFTER_A_NAME,
    ENDINGS,
    ME,
    Candidate,
    Target,
    Targets,
    is_name_over,
    read_named,
)
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote
from bot.rules.text import names
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE, OPENERS
from bot.rules.text.words import Phrase, Words, is_signed

_ROLLER = dict.fromkeys(("me", "myself", "self"), Candidate(ME, {}))
_NAME_YOURSELF = "To leave yourself out, give your character's name, as in “everyone but Vex”."
_WHO = "Name someone in the party or the turn order."


def read_versus(
    words: Words, difficulties: Collection[str], targets: Targets, what: str, fix: str
) -> str | list[Candidate]:
    """Read a difficulty's name, or one or more targets."""
    found = _read_group(words, targets)
    if not found:
        first = read_named(words, difficulties, targets, what, fix, until=ENDINGS)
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
        if len(groups.read_name(copy(after), targets)) > 1:  # "everyone" is no more of a list
            break
        more = _read_group(after, targets) or _read_next_number(after, found[-1], targets)
        if not more and _is_name_next(after, targets):
            named = read_named(after, (), targets, "target", _WHO, until=ENDINGS)
            more = [] if isinstance(named, str) else [named]
        if not more or not is_name_over(after):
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


def _is_name_next(words: Words, targets: Targets) -> bool:
    words = copy(words)
    if words.starts(targets):
        return True
    words.take("the")
    run = words.run((*ENDINGS, *OPENERS))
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
    readings = groups.read_name(after, targets)
    if not any(readings.values()):
        return []
    typed = Phrase("", words.rest.before, after.last(1).after)
    left_out = read_exceptions(after, targets)
    if len(readings) > 1:
        with typed.retyping():
            label, chosen = "everyone", groups.side_meant(readings, left_out, targets)
    else:
        ((label, members),) = readings.items()
        chosen = groups.without(members, left_out, targets)
    if not chosen:
        raise Refusal("That leaves nobody. Name those that you mean.")
    among = {targets[name].target.character for members in readings.values() for name in members}
    # Any other NPC may be a secret, and the label is shown.
    label = groups.with_exceptions(
        label, [each for each in left_out if each.character in among or not each.is_npc]
    )
    words.consume(after.last(1))
    return [targets[name]._replace(target=replace(targets[name].target, group=label)) for name in chosen]


def read_exceptions(words: Words, targets: Targets) -> list[Target]:
    """Read `but Vex and Mira`. In `but carefully` there are none."""
    after = copy(words)
    if (
        after.next == "else"
        and words.last(1).text.lower() in groups.EVERYONE
        and after.ahead(1) in AFTER_A_NAME
    ):
        raise Refusal(_NAME_YOURSELF)
    if not after.take(*groups.BUT):
        return []
    after.take("for", "not")
    if after.next.endswith("ly") and not _is_name_next(after, targets):
        return []
    named = read_versus(after, (), {**_ROLLER, **targets}, "character", _WHO)
    left_out = [] if isinstance(named, str) else [each.target for each in named]
    if ME in left_out:  # a line is read before it is known who rolls it
        raise Refusal(_NAME_YOURSELF)
    words.consume(after.last(1))
    return left_out
