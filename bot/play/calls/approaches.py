"""Reading a call's approaches: `agility vs 12; might`, or `Jerra, Stephan: agility; Charlie: guile`."""

from collections.abc import Sequence

from bot.play.characters import access
from bot.play.request import Request
from bot.play.tables import party
from bot.records.character import Character
from bot.records.prompt import Approach
from bot.records.table import Table
from bot.rules import limits
from bot.rules.games import Line
from bot.rules.lines.targets import Targets
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote, typed_in
from bot.rules.text import names

_THE_REST = ("others", "the others", "rest", "the rest", "everyone else")


def read(
    what: str,
    members: Sequence[Character],
    nameable: Sequence[Character],
    table: Table,
    request: Request,
    targets: Targets,
) -> list[Approach]:
    """Read approaches for `members`, or for those of `nameable` who are named before a colon."""
    parts = [part for part in what.split(";") if part.strip()] or [""]
    limits.at_most("approaches in a call", parts, limits.APPROACHES)
    approaches: list[Approach] = []
    for index, part in enumerate(parts):
        with typed_in("what", ";".join([*parts[:index], ""]), ";".join(["", *parts[index + 1 :]])):
            unnamed = [each for each in members if not any(each.id in earlier.only for earlier in approaches)]
            group, prefix, text = _split(part, nameable, unnamed, table, request)
            if not group and approaches and approaches[-1].only:
                raise _whose(part, parts[index - 1].partition(":")[0].strip())
            with typed_in("what", prefix):
                line = _line(text, group or members, table, targets)
        approaches.append(Approach(line, tuple(each.id for each in group)))
    return approaches


def _split(
    part: str, members: Sequence[Character], unnamed: list[Character], table: Table, request: Request
) -> tuple[list[Character], str, str]:
    """Return those named before a colon, that much of the text, and the rest. A line may hold a colon too."""
    before, colon, text = part.partition(":")
    if not colon:
        return [], "", part
    if names.exactly(before, _THE_REST) and not names.exactly(before, (each.name for each in members)):
        if not unnamed:
            raise Refusal(f"Everyone is named already, so nobody is left for {quote(part.strip())}.")
        return unnamed, before + colon, text
    try:
        with typed_in("what", after=colon + text):
            return access.choose_many(before, "what", members, members, request), before + colon, text
    except Ambiguity:
        raise
    except Refusal as not_names:
        try:
            line, _ = party.read(part, members, table, {})
        except Refusal:
            raise not_names from None
        if (
            line.rules == "system"
            and line.ability
            and not any(line.ability in each.sheet.rollable() for each in members)
        ):
            raise
        return [], "", part


def _line(text: str, characters: Sequence[Character], table: Table, targets: Targets) -> Line:
    try:
        line, remark = party.read(text, characters, table, targets)
    except Refusal as refusal:
        if "," in text or " or " in text:
            refusal.args = (f"{refusal} Separate approaches with semicolons: “agility; might”.",)
        raise
    if remark:
        raise Refusal(f"{quote(remark)} isn't part of a Check. Put words for the players under prompt.")
    party.prepare_party(characters, line, table)
    return line


def _whose(part: str, last_group: str) -> Ambiguity:
    choices = [
        Choice(f"For {whom}", f" {whom}: {part.strip()}") for whom in (last_group, "the others", "everyone")
    ]
    return Ambiguity(f"Whom is {quote(part.strip())} for?", choices)
