"""A result of The System, in words."""

from collections.abc import Iterator

from bot.cards.card import Tone
from bot.cards.rolls.summary import DIE, Summary
from bot.cards.text import Dice, TextLine, bold, joined, plain
from bot.rules.dice.chance import rough_percent
from bot.rules.lines.targets import written_targets
from bot.rules.refusal import listed
from bot.rules.sheets.scores import Score
from bot.rules.sheets.writing import written_net_advantage
from bot.rules.system.check import SITUATIONAL, Check, Result
from bot.rules.system.difficulty import band_of, standard_dt

TONES: dict[bool | None, Tone] = {True: "success", False: "failure", None: "plain"}
_EXTREMES = {
    "Trivial": "Trivial: the SysAdmin may grant this without a roll.",
    "Impossible": "Impossible: the SysAdmin may not allow a roll at all.",
}
_SIXES = {True: ": a greater success", False: ": a milder failure", None: ""}
_ONES = {True: ": a lesser success", False: ": a worse failure", None: ""}


def summarise(result: Result) -> Summary:
    check = result.check
    chance = check.chance
    return Summary(
        title(check),
        _verdict(result),
        TONES[result.succeeded],
        _details(result),
        _brief(result),
        "" if chance is None else f"{rough_percent(chance)} chance",
        "" if check.dt is None else f"DT {check.dt}",
        [*map(plain, workings(check))],
        [plain(each).removesuffix(".") for each in _edge(check)],
    )


def _details(result: Result) -> list[TextLine]:
    notes: list[TextLine] = [[note] for note in _notes(result)]
    return [*_dice(result), *filter(None, [_total(result)]), *notes]


def title(check: Check) -> str:
    name = check.title if check.trained or check.line.bare else f"{check.title} (Untrained)"
    if check.with_effect:
        name = listed(check.with_effect, "and")
    return f"{name} vs {written_targets(check.line.targets)}" if check.line.target else name


def workings(check: Check) -> list[TextLine]:
    """Return each bonus and each source of Advantage, by name."""
    bonuses = [f"{each.value:+} {each.name}" for each in check.bonuses if _is_worth_saying(each, check)]
    lines = [joined(bonuses)] if bonuses else []
    lines += _edge(check)
    if check.luck and check.house.luck == "dice_only":
        lines.append([f"Luck {check.luck} adds dice only (house rule)."])
    if check.unused_actions:
        lines.append(
            [f"{listed(check.unused_actions, 'and')} can't be used Untrained, or without that Action."]
        )
    if check.line.without:
        lines.append([f"Left out: {', '.join(check.line.without)}"])
    return lines


def _edge(check: Check) -> list[TextLine]:
    """Return what Advantage and Disadvantage came to, and from where."""
    lines: list[TextLine] = []
    sources = ", ".join(_source(each, check) for each in check.advantages)
    is_plain = all(each.name == SITUATIONAL for each in check.advantages)
    if check.advantages and check.luck is not None:
        lines.append([f"Luck cancels all Advantage and Disadvantage ({sources})."])
    elif check.advantages:
        net = advantage_words(check.net_advantage) or "Advantage and Disadvantage cancel out"
        lines.append([net if is_plain else f"{net} ({sources})"])
    if check.luck_may_be_denied:
        lines.append(
            [f"The SysAdmin may deny Luck {check.luck} against {advantage_words(check.net_advantage)}."]
        )
    return lines


def _is_worth_saying(bonus: Score, check: Check) -> bool:
    """Return False for a bonus that the title gives, and for a 0 unless it shows which Attribute was used."""
    if bonus.name == SITUATIONAL and check.line.bare and not check.line.labelled:
        return False
    return bonus.value != 0 or (bonus.name == check.attribute and bonus.name != check.title)


def _source(source: Score, check: Check) -> str:
    """Name a source of Advantage or Disadvantage. One die the same way as the rest needs no number."""
    if source.name == SITUATIONAL:
        return f"{source.value:+}"
    if abs(source.value) == 1 and source.value * check.net_advantage > 0:
        return source.name
    return f"{source.name} {written_net_advantage(source.value)}"


def advantage_words(net_advantage: int) -> str:
    if net_advantage == 0:
        return ""
    return f"{'Advantage' if net_advantage > 0 else 'Disadvantage'} {abs(net_advantage)}"


def dt_words(check: Check) -> TextLine:
    """Return the DT and where it came from."""
    difficulty = check.line.difficulty
    if difficulty and difficulty.is_evasion:
        return [bold(f"DT {check.dt}"), " (Evasion)"]
    if difficulty is None or difficulty.offset is None or check.level is None:
        return [bold(f"DT {check.dt}")]
    origin = f"Standard {standard_dt(check.level)} at Level {check.level}"
    if difficulty.offset:
        origin = f"{band_of(difficulty.offset)}: {origin}, {difficulty.offset:+}"
    return [bold(f"DT {check.dt}"), f" ({origin})"]


def _verdict(result: Result) -> str:
    if result.outcome is None:
        return f"Total {result.total}"
    if result.margin is None:
        return result.outcome
    return f"{result.outcome} by {abs(result.margin)}" if result.margin else "Success, exactly"


def _dice(result: Result) -> Iterator[TextLine]:
    if not result.passes:
        yield ["Passive: ", bold(result.dice_total), " in place of dice"]
    for number, throw in enumerate(result.passes, 1):
        label = f"Pass {number}: " if len(result.passes) > 1 else ""
        ending = (
            f" = {result.dice_total}"
            if number == len(result.passes)
            else f", reroll the other {len(throw.remaining)}"
        )
        yield [label, Dice(6, throw.faces, throw.discarded, DIE), ending]


def _total(result: Result) -> TextLine:
    """Return what the total was up against. With no DT, the verdict is the total itself."""
    check, total = result.check, bold(f"Total {result.total}")
    if result.others:
        return [total]
    if check.dt is not None:
        return [total, " vs ", *dt_words(check)]
    if result.succeeded is not None:
        return [total, " vs a hidden DT"]
    if check.level is None:
        return []
    standard = standard_dt(check.level)
    return [
        "Reaches ",
        bold(band_of(result.total - standard)),
        f" (Standard is {standard} at Level {check.level})",
    ]


def _notes(result: Result) -> Iterator[str]:
    difficulty = result.check.line.difficulty
    if difficulty and difficulty.offset is not None and band_of(difficulty.offset) in _EXTREMES:
        yield _EXTREMES[band_of(difficulty.offset)]
    yield from _degrees(result)


def _degrees(result: Result) -> Iterator[str]:
    sixes, ones = result.degrees
    if sixes:
        yield f"Superior Sixes ×{sixes}{_SIXES[result.succeeded]}"
    if ones:
        yield f"Onerous Ones ×{ones}{_ONES[result.succeeded]}"


def _brief(result: Result) -> TextLine:
    check = result.check
    dice = joined((Dice(6, throw.faces, throw.discarded) for throw in result.passes), " → ")
    against = "" if check.dt is None or result.others else f" vs {check.dt}"
    bonus = f" {check.bonus:+}" if check.bonus else ""
    sums = [*(dice or [f"passive {result.dice_total}"]), f"{bonus} = {result.total}{against}"]
    return joined([sums, *_degrees(result)])
