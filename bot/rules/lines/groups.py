"""A group that a line names, and who is in it: the party, the enemies, or the copies of an NPC."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from bot.rules.lines.targets import ENDINGS, Target, Targets, is_name_over
from bot.rules.refusal import Ambiguity, Choice, Refusal, capitalised, listed
from bot.rules.text import names, plurals
from bot.rules.text.keywords import OPENERS
from bot.rules.text.words import Words

PARTY, NPCS, BOTH_SIDES = "the party", "all NPCs", "both sides"
EVERYONE = ("everyone", "everybody", "all")
BUT = ("but", "except")
_LONGEST_PLURAL = 5  # in words
_ENEMIES = ("all enemies", "all foes")


def party(targets: Targets) -> list[str]:
    return [name for name, each in targets.items() if each.target.member and each.is_present]


def enemies(targets: Targets) -> list[str]:
    return [name for name, each in targets.items() if each.target.is_npc and each.is_present]


def sides(targets: Targets) -> dict[str, list[str]]:
    """Return each group that "everyone" could mean, by the words that name it."""
    players, npcs = party(targets), enemies(targets)
    return {NPCS: npcs, PARTY: players, BOTH_SIDES: [*players, *npcs]}


def read_name(words: Words, targets: Targets) -> dict[str, list[str]]:
    """Read a group's name, and return each group that it could mean, by its label."""
    if _take_whole(words, BOTH_SIDES):
        return {BOTH_SIDES: sides(targets)[BOTH_SIDES]}
    if any(_take_whole(words, each) for each in EVERYONE):
        return sides(targets)
    says_all = words.take(*plurals.ALL)
    if says_all:
        words.take("of")
    words.take("the")
    if words.take("party") or _take_whole(words, "players") or _take_whole(words, "pcs"):
        return {PARTY: party(targets)}
    label, members = read_plural(words, targets, says_all=says_all)
    return {label: members}


def _take_whole(words: Words, name: str) -> bool:
    """Read a group's name, unless it runs on as in `both sides of the door` or `for all to see`."""
    after = copy(words)
    is_whole = (
        after.take_all(*name.split()) and (after.next in BUT or is_name_over(after)) and after.next != "to"
    )
    if is_whole:
        words.consume(after.last(1))
    return is_whole


def read_plural(words: Words, targets: Targets, *, says_all: bool) -> tuple[str, list[str]]:
    """Read `bandits` or `dire wolves`, and return a label with the names that it means."""
    if not says_all and words.starts(targets):
        return "", []
    for phrase in reversed(words.run((*ENDINGS, *OPENERS, *BUT))[:_LONGEST_PLURAL]):
        if says_all or plurals.has_plural_ending(phrase.text):
            label, chosen = _all_named(phrase.text, targets)
            # "Moss" is no plural for Moss 1 and Moss 2.
            if chosen and (says_all or not names.starting(phrase.text, chosen)):
                words.consume(phrase)
                return label, chosen
    return "", []


def side_meant(
    readings: Mapping[str, Sequence[str]], left_out: Sequence[Target], targets: Targets
) -> list[str]:
    """Return who "everyone" means. With enemies and the party both here, that has to be asked."""
    rest = {label: without(members, left_out, targets) for label, members in readings.items()}
    labels = distinct(rest)
    if len(labels) > 1:
        raise Ambiguity(
            f"Do you mean {listed(labels)}?", [Choice(capitalised(each), each) for each in labels]
        )
    return rest[labels[0]] if labels else []


def distinct(readings: Mapping[str, Sequence[str]]) -> list[str]:
    """Return one label for each different group that has anyone in it."""
    labels: dict[tuple[str, ...], str] = {}
    for label, members in readings.items():
        if members:
            labels.setdefault(tuple(members), label)
    return list(labels.values())


def with_exceptions(label: str, left_out: Sequence[Target]) -> str:
    return f"{label} but {listed([each.name for each in left_out], 'and')}" if left_out else label


def without(members: Sequence[str], left_out: Sequence[Target], targets: Targets) -> list[str]:
    ids = {each.character for each in left_out}
    return [name for name in members if targets[name].target.character not in ids]


def _all_named(typed: str, targets: Targets) -> tuple[str, list[str]]:
    """Find the numbered copies that a plural means or, with none, the one NPC of that name.

    While this channel has a fight, only those in it count.
    """
    kinds: dict[str, list[str]] = {}
    for name in targets:
        stem, _, number = name.rpartition(" ")
        kinds.setdefault(stem if number.isdecimal() else name, []).append(name)
    label, kind = f"all {typed.title()}", plurals.find(typed, kinds)
    if kind is None and (word := plurals.find(typed, plurals.ENEMIES)):
        return f"all {word}", enemies(targets)
    if kind is None:
        begun = [each for each in names.starting(typed.removesuffix("s"), kinds) if kinds[each] != [each]]
        if len(begun) != 1 or len(typed) <= 2:
            return "", []
        label, kind = f"all {begun[0]}", begun[0]
    fighting = enemies(targets)
    return label, [name for name in kinds[kind] if name in fighting or not fighting]


def check_not_own_enemy(roller: int | None, named: Iterable[Target]) -> None:
    """Refuse "all enemies" in an NPC's line, where it would mean that NPC's own side."""
    for each in named:
        if each.character == roller and each.group.startswith(_ENEMIES):
            raise Refusal(
                f"The enemies are the NPCs, and {each.name} is one of them. Write “{PARTY}” or “{NPCS}”."
            )
