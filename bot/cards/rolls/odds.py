"""The odds of a Check, a contest, or a party's roll."""

from collections.abc import Iterator
from fractions import Fraction
from typing import assert_never

from bot.cards import charts
from bot.cards.card import Card, Picture
from bot.cards.rolls import limitless, system
from bot.cards.text import TextLine, bold, joined
from bot.play.rolls.odds import AIMS, Aim, CheckOdds, ContestChances, PartyOdds
from bot.rules import any_line, games
from bot.rules.dice import notation
from bot.rules.dice.average import average
from bot.rules.dice.chance import percent
from bot.rules.limitless.check import Check as LimitlessCheck
from bot.rules.system.check import Check as SystemCheck
from bot.rules.system.contest import contest_odds
from bot.rules.system.difficulty import BANDS, STANDARD, Difficulty

_EXACT = "Exact, under this table's house rules"


def odds(found: CheckOdds) -> Card:
    match found.check:
        case SystemCheck():
            headline, lines, picture = _system(found.check, found.with_luck)
        case LimitlessCheck():
            headline, lines, picture = _limitless(found.check)
        case _:
            assert_never(found.check)
    if found.check.line.others and found.check.line.difficulty is not None:
        headline = f"{headline} against the first"
        lines.append(_against_each(found.check))
    lines += _averages(found.check)
    if any_line.is_against_npc(found.check.line):
        lines.insert(0, ["An NPC's number is hidden, so these are the odds with no difficulty given."])
    return Card(lines, f"{found.check.line}: {headline}", found.roller.name, _EXACT, picture=picture)


def _averages(check: games.Check) -> Iterator[TextLine]:
    """Yield each Effect's average, and its share of a try if the chance is known."""
    chance = None if check.line.difficulty is None or check.line.others else check.chance
    for effect in check.sequel.effects:
        mean = average(notation.read(effect.text)) if effect.kind in ("damage", "healing") else None
        if mean is None:
            continue
        when = "on a success" if effect.when == "then" else "on a failure"
        line: TextLine = [f"Average {effect.kind} ", bold(f"{mean:.1f}"), f" {when} ({effect.text})"]
        if chance is not None:
            share = float(chance if effect.when == "then" else 1 - chance)
            line.append(f", or {mean * share:.1f} a try")
        yield line


def contest(found: ContestChances) -> Card:
    check = found.check
    chances = contest_odds(check, found.against)
    standings = {"Win": chances.win, "Tie": chances.tie, "Loss": chances.loss}
    lines: list[TextLine] = [[f"Against {found.rival}, {found.against.line}"], _figures(standings)]
    if check.chance is not None:
        lines.append(
            ["To prevail, also meet ", *system.dt_words(check), f": {percent(check.chance)} by itself"]
        )
    if found.with_luck:
        lines.append(
            [
                "With Luck: ",
                bold(percent(contest_odds(found.with_luck, found.against).prevail)),
                " to prevail",
            ]
        )
    title = f"{check.line}: {percent(chances.prevail)} to prevail"
    return Card(lines, title, found.roller.name, _EXACT, picture=_outcomes("Totals compared", standings))


def party(found: PartyOdds) -> Card:
    everyone, skipped = found.prepared
    lines: list[TextLine] = []
    if found.anyone is not None:
        lines += [[bold(roller.name), ": ", *_chance(check)] for roller, check, _ in everyone]
        has_partial_success = any(isinstance(each.check, LimitlessCheck) for each in everyone)
        partly = " at least in part" if has_partial_success else ""
        if not everyone[0].check.line.others:
            lines.append([f"At least one succeeds{partly}: ", bold(percent(found.anyone))])
    if found.aims:
        if lines:
            lines.append([])
        lines.append([f"Difficulties nearest to {', '.join(f'{aim * 100}%' for aim in AIMS)}:"])
        names = [*(each.roller.name for each in everyone), "At least one"]
        for name, aims in zip(names, found.aims, strict=True):
            lines += [[bold(name)], _aims(aims)]
    for roller, check, _ in everyone:
        lines += [[bold(roller.name), ": ", *line] for line in _averages(check)]
    lines += [[bold(each.roller.name), f": {each.reason}"] for each in skipped]
    return Card(lines, f"Odds of {everyone[0].check.line}", "The party", _EXACT, "secret")


def _system(check: SystemCheck, with_luck: SystemCheck | None) -> tuple[str, list[TextLine], Picture]:
    lines = [*system.workings(check), ["Mean total ", bold(f"{float(check.distribution.mean):.1f}")]]
    if check.chance is None:
        return "the chance at each DT", [*lines, *_ladder(check, with_luck)], _totals(check)
    lines.append([bold(percent(check.chance)), " to meet ", *system.dt_words(check)])
    if with_luck and with_luck.chance is not None:
        lines.append(
            [bold(percent(with_luck.chance)), f" with Luck {with_luck.luck} in place of {check.attribute}"]
        )
    return percent(check.chance), lines, _totals(check)


def _ladder(check: SystemCheck, with_luck: SystemCheck | None) -> Iterator[TextLine]:
    """Return the chance at each band. With no sheet, the bands are those of Level 1."""
    if check.level is None:
        yield ["With no sheet, the bands are those of Level 1."]
    for band in BANDS:
        dt = Difficulty(0, band).dt(check.level or 1)
        lucky = f" · with Luck {percent(with_luck.distribution.at_least(dt))}" if with_luck else ""
        yield [
            bold(band) if band == STANDARD else band,
            f" (DT {dt}): ",
            bold(percent(check.distribution.at_least(dt))),
            lucky,
        ]


def _limitless(check: LimitlessCheck) -> tuple[str, list[TextLine], Picture]:
    headline = f"{percent(check.chance or Fraction(0))} partial or better"
    lines = [_figures(check.odds), *limitless.workings(check)]
    return headline, lines, _outcomes(f"2d20 under {check.stat} at Difficulty {check.difficulty}", check.odds)


def _totals(check: SystemCheck) -> Picture:
    distribution, dt = check.distribution, check.dt
    bars = [
        charts.Bar(
            str(total),
            float(distribution.chance_of(total)),
            percent(distribution.chance_of(total)).removesuffix("%"),
            None if dt is None else total >= dt,
        )
        for total in range(3 + check.bonus, 19 + check.bonus)
    ]
    dice = system.advantage_words(check.net_advantage) if check.luck is None else f"Luck {check.luck}"
    title = ", ".join(filter(None, (f"3d6{check.bonus:+}", dice, f"mean {float(distribution.mean):.1f}")))
    marked = "" if dt is None else f"Meets DT {dt}: {percent(distribution.at_least(dt))}"
    alt_text = (
        f"Bar chart of the chance of each total from {bars[0].label} to {bars[-1].label} on {title}. {marked}"
    )
    return Picture(charts.draw([charts.Panel(title, "Total", "Chance, %", bars, marked)]), alt_text.strip())


def _outcomes(title: str, chances: dict[str, Fraction]) -> Picture:
    bars = [
        charts.Bar(name, float(chance), percent(chance), "Success" in name or name == "Win")
        for name, chance in chances.items()
    ]
    alt_text = f"Bar chart. {title}: {', '.join(f'{bar.label} {bar.figure}' for bar in bars)}."
    return Picture(charts.draw([charts.Panel(title, "Outcome", "Chance", bars)]), alt_text)


def _figures(chances: dict[str, Fraction]) -> TextLine:
    return joined([f"{name} ", bold(percent(chance))] for name, chance in chances.items())


def _against_each(check: games.Check) -> TextLine:
    """Return the chance against each of several targets."""
    line = check.line
    chances = [
        check.chance,
        *(check.against(each.number).chance for each in line.others if each.number is not None),
    ]
    return joined(
        [f"{target.name} ", bold(percent(chance or Fraction(0)))]
        for target, chance in zip(line.targets, chances, strict=True)
    )


def _chance(check: games.Check) -> TextLine:
    if check.line.others:
        return _against_each(check)
    if isinstance(check, LimitlessCheck):
        return _figures(check.odds)
    return [
        bold(percent(check.chance or Fraction(0))),
        f" · {system.title(check)} {check.bonus:+} vs {check.dt}",
    ]


def _aims(aims: list[Aim]) -> TextLine:
    return joined(f"vs {difficulty}: {percent(chance)}" for difficulty, chance in aims)
