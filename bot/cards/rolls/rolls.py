"""A roll's card, and its line in a list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import assert_never

from bot.cards.card import Action, Button, Card, Tone, draw
from bot.cards.rolls import effects, free, limitless, system
from bot.cards.rolls.summary import MARKS, Summary, against_several
from bot.cards.text import TextLine, bold, channel, italic, joined, when
from bot.play.rolls.copies import Occasion, OwnRoll
from bot.play.rolls.saving import Receipt
from bot.records.roll import AnyResult, Roll, Throw
from bot.rules.lines.targets import written_targets
from bot.rules.refusal import listed
from bot.rules.system.contest import prevails, standing

_VOID = "🚫"
_MOST_NAMED = 2


@dataclass(frozen=True)
class Again(Action, id="again"):
    guild: int
    roll: int
    in_private: int


def again(made: Roll, *, in_private: bool = False) -> list[Button]:
    """Return the Again button, unless the roll answers a call. A party is rolled again only in private."""
    if made.call:
        return []
    has_one = made.kind in ("single", "repeats") or (made.kind == "party" and in_private)
    is_void = all(throw.voided_by for throw in made.throws)
    return [Button("Again", Again(made.guild, made.id, in_private))] if has_one and not is_void else []


def summarise(result: AnyResult) -> Summary:
    match result.kind:
        case "system":
            return against_several(system.summarise(result), result.verdicts)
        case "limitless":
            shown = result.without_difficulty() if result.others else result  # each target has its own faces
            return against_several(limitless.summarise(shown), result.verdicts)
        case "free":
            return free.summarise(result)
        case _:
            assert_never(result)


@draw.register
def roll(made: Roll) -> Card:
    if made.has_effects:
        made = replace(made, throws=tuple(made.shown_throws()))
    card = {"single": _single, "party": _party, "contest": _contest, "repeats": _repeats}[made.kind](made)
    if made.kind in ("single", "contest") and made.throws[0].voided_by:
        title = f"{_VOID} {summarise(made.throws[0].result).title}: Void"
        card = replace(card, title=title, tone="secret", lines=[*card.lines, *_voiding(made.throws[0])])
    redone: list[TextLine] = [["🔁 A redo, in place of a void roll"]] if made.is_redo else []
    revealed: list[TextLine] = [["🔓 Revealed. It was rolled ", when(made.at)]] if made.was_hidden else []
    portrait = "" if made.kind == "party" else made.throws[0].roller.portrait
    lines = [*card.lines, *note(made.note), *redone, *revealed]
    return replace(
        card, lines=lines, rows=[[*again(made), *effects.buttons(made)]], portrait=portrait, is_news=True
    )


@draw.register
def receipt(seen: Receipt) -> Card:
    lines: list[TextLine] = [["Rolled. Only the SysAdmin sees how it went."], *note(seen.note)]
    return Card(lines, f"{MARKS['secret']} {seen.asked}", seen.name, tone="secret", is_news=True)


@draw.register
def own(shown: OwnRoll) -> Card:
    leads: dict[Occasion, TextLine] = {
        "rolled": ["Only you and the SysAdmin see this."],
        "rolled_for": ["The SysAdmin rolled for you in ", channel(shown.roll.channel)],
        "amended": ["The SysAdmin amended your private roll in ", channel(shown.roll.channel)],
    }
    return replace(roll(shown.roll), lead=leads[shown.occasion], rows=[again(shown.roll, in_private=True)])


def row(throw: Throw, head: TextLine | None = None, remark: str = "", *, under: str = "") -> list[TextLine]:
    """Return one throw in a list: who and how it went, and its dice beneath. `under` is the list's Check."""
    told = summarise(throw.result)
    if throw.voided_by:
        head = [f"{_VOID} ", bold(throw.roller.name), ": Void"]
    head = head or [f"{MARKS[told.tone]} ", bold(throw.roller.name), f": {told.verdict}"]
    title = told.title
    if throw.result.kind == "system":
        check = throw.result.check
        if str(check.line) == under:
            title = "Untrained" if check.line.ability and not check.trained else ""
    amended = "amended" if throw.amendments else ""
    return [
        head,
        ["↳ ", *joined([title, *_in_a_line(throw, told), effects.in_brief(throw), amended, remark])],
    ]


def in_brief(made: Roll) -> list[TextLine]:
    if made.kind == "repeats":
        return [roll(made).headline]
    if made.kind == "contest":
        return [
            roll(made).headline,
            ["↳ ", *joined(f"{roller.name} {result.total}" for roller, result in made.contestants)],
        ]
    return [line for throw in made.shown_throws() for line in row(throw)]


def note(text: str) -> list[TextLine]:
    return [["💬 ", italic(f"“{text}”")]] if text else []


def _single(made: Roll) -> Card:
    throw = made.throws[0]
    told = summarise(throw.result)
    footnotes = [told.odds]
    if made.joined_party:
        footnotes.append("Joined the party")
    return Card(
        [*told.details, *effects.lines(throw), *_amendments(throw)],
        f"{MARKS[told.tone]} {told.title}: {told.verdict}",
        throw.roller.name,
        " · ".join(filter(None, footnotes)),
        told.tone,
        workings=told.workings,
    )


def _repeats(made: Roll) -> Card:
    every = [(throw, summarise(throw.result)) for throw in made.throws]
    totals = ["void" if throw.voided_by else told.verdict.removeprefix("Total ") for throw, told in every]
    lines: list[TextLine] = []
    for total, (throw, told) in zip(totals, every, strict=True):
        is_just_its_die = [str(face) for _, face in throw.result.faces] == [total]
        lines += [told.brief if is_just_its_die else [f"{total} ← ", *told.brief], *_amendments(throw)]
    first = made.throws[0]
    asked = summarise(first.amendments[0].before if first.amendments else first.result).title
    times = sum(not throw.is_redo for throw in made.throws)
    return Card(lines, f"{MARKS['plain']} {times}x {asked}: {', '.join(totals)}", first.roller.name)


def _party(made: Roll) -> Card:
    lines, shared = [], _shared_line(made)
    for throw in made.throws:
        lines += [*row(throw, remark="redone" if throw.is_redo else "", under=shared), *_amendments(throw)]
    lines += [["➖ ", bold(each.roller.name), f": not rolled. {each.reason}"] for each in made.skipped]
    every = [summarise(throw.result) for throw in made.throws if not throw.voided_by]
    judged = [told.tone for told in every if told.tone != "plain"]
    passed = len(judged) - judged.count("failure")
    tone = _overall(passed, len(judged)) if judged else "plain"
    partly = f" ({judged.count('partial')} in part)" if "partial" in judged else ""
    tally = f": {passed} of {len(judged)} succeeded{partly}" if judged else ""
    return Card(lines, f"{MARKS[tone]} {shared}{tally}", _group(made), tone=tone)


def _group(made: Roll) -> str:
    rollers = [
        *(each.roller for each in made.throws if not each.is_redo),
        *(each.roller for each in made.skipped),
    ]
    if len(rollers) <= _MOST_NAMED:
        return listed([each.name for each in rollers], "and")
    are_npcs = all(each.member is None for each in rollers)
    return f"{len(rollers)} {'NPCs' if are_npcs else 'characters'}"


def _shared_line(made: Roll) -> str:
    """Return the latest line that all of a party rolled, which one member's amendment doesn't change."""

    def versions(throw: Throw) -> list[str]:
        results = [*(each.before for each in throw.amendments), throw.result]
        lines = [each.check.line for each in results if each.kind != "free"]
        return [
            str(
                replace(line, bonus=lines[0].bonus)
                if line.rules == "system" and lines[0].rules == "system"
                else line
            )
            for line in lines
        ]

    first, *others = (versions(each) for each in made.throws if not each.is_redo)
    return next(
        (line for line in reversed(first) if all(line in each for each in others)), "Several approaches"
    )


def _contest(made: Roll) -> Card:
    (roller, actor), *opponents = made.contestants
    lines = [_side(made.throws[0], {True: "DT met", False: "DT missed", None: ""}[actor.succeeded])]
    lines += [*effects.lines(made.throws[0]), *_amendments(made.throws[0])]
    for throw, (_, result) in zip(made.throws[1:], opponents, strict=True):
        how = {"win": "loses", "tie": "ties", "loss": "wins"}[standing(actor, result)]
        lines += [_side(throw, how if len(opponents) > 1 else ""), *_amendments(throw)]

    wins = sum(prevails(actor, result) for _, result in opponents)
    tone = _overall(wins, len(opponents))
    rival, result = opponents[0]
    score = f"{max(actor.total, result.total)} to {min(actor.total, result.total)}"
    if actor.succeeded is False:
        verdict = "Failure, the DT is missed"
    elif len(opponents) > 1:
        verdict = f"prevails against {wins} of {len(opponents)}"
    elif standing(actor, result) == "tie":
        verdict, tone = f"a tie with {rival.name}, so does not prevail", "partial"
    else:
        verdict = f"prevails against {rival.name}, {score}" if wins else f"{rival.name} wins, {score}"
    title = f"{MARKS[tone]} {summarise(actor).title}: {verdict}"
    return Card(lines, title, roller.name, f"Against {result.check.line}", tone)


def _side(throw: Throw, remark: str) -> TextLine:
    return joined([bold(throw.roller.name), *_in_a_line(throw, summarise(throw.result)), remark])


def _in_a_line(throw: Throw, told: Summary) -> list[TextLine | str]:
    """Return a throw's dice and, unless that would show part of an NPC's sheet, what changed them."""
    return [told.brief, *told.edge] if throw.roller.member else [told.brief]


def _voiding(throw: Throw) -> list[TextLine]:
    return [[f"{throw.voided_by.name} made it void."]] if throw.voided_by else []


def _overall(passed: int, total: int) -> Tone:
    return "success" if passed == total else "partial" if passed else "failure"


def _amendments(throw: Throw) -> Iterator[TextLine]:
    results = [*(each.before for each in throw.amendments), throw.result]
    for amendment, result in zip(throw.amendments, results[1:], strict=True):
        before, after = summarise(amendment.before), summarise(result)
        changes = [f"bonus {amendment.bonus:+}"] if amendment.bonus else []
        target = _target_of(result)
        if target and target != _target_of(amendment.before):
            changes.append(f"against {target}")
        elif before.difficulty != after.difficulty:
            changes.append(f"{before.difficulty or 'no DT'} → {after.difficulty}")
        is_only_damage = amendment.amounts and not changes and before.verdict == after.verdict
        was = "" if is_only_damage else f" It was: {before.verdict}."
        changes += [f"amount {old} → {new}" for old, new in amendment.amounts]
        yield [f"✏️ Amended by {amendment.by.name}: {', '.join(changes) or 'the difficulty'}.{was}"]


def _target_of(result: AnyResult) -> str:
    return "" if result.kind == "free" else written_targets(result.check.line.targets)
