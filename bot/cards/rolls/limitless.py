"""A result of LIMITLESS, in words."""

from bot.cards.rolls.summary import DIE, GRADES, Summary
from bot.cards.text import Dice, TextLine, bold, plain
from bot.rules.dice.chance import rough_percent
from bot.rules.limitless.check import SIDES, Check, Result, label_of
from bot.rules.lines.targets import written_targets


def summarise(result: Result) -> Summary:
    check = result.check
    missed = [
        at for at, face in enumerate(result.dice) if check.window is not None and face not in check.window
    ]
    against = "" if check.difficulty is None else f" vs {check.difficulty}"
    odds = (f"{outcome} {rough_percent(chance)}" for outcome, chance in check.odds.items())
    return Summary(
        title(check),
        result.outcome,
        GRADES[result.successes],
        _details(result),
        [Dice(SIDES, result.dice, missed), f"{against} · Intensity {result.intensity}"],
        " · ".join(odds) if check.window else "",
        "" if check.difficulty is None else f"Difficulty {check.difficulty}",
        [*map(plain, workings(check))],
        [f"with Burden {check.burden}"] if check.burden else [],
    )


def title(check: Check) -> str:
    name = check.title if check.line.bare else f"{check.title} {check.stat}"
    if check.line.action:
        name = f"{check.line.action} ({name})"
    return f"{name} vs {written_targets(check.line.targets)}" if check.line.target else name


def workings(check: Check) -> list[TextLine]:
    """Return the Difficulty with its label and Burden, and the faces that succeed."""
    burdens = ", ".join(f"{each.name} {each.value}" for each in check.burdens if each.value)
    burden = f"Burden {check.burden} ({burdens})"
    hidden = "Each target has its own Difficulty" if check.line.others else "The Difficulty is hidden"
    if check.difficulty is None or check.window is None:
        return [[hidden + (f", and includes {burden}" if burdens else "")]]
    parts = f": {check.difficulty - check.burden} + {burden}" if burdens else ""
    window = check.window
    if len(window) > 1:
        succeeding = f"Faces {window[0]} to {window[-1]} succeed"
    else:
        succeeding = (
            f"Only a {window[0]} succeeds" if window else "No die can succeed; the roll is for Intensity"
        )
    return [[bold(f"Difficulty {check.difficulty}"), f" ({label_of(check.difficulty)}){parts}"], [succeeding]]


def _details(result: Result) -> list[TextLine]:
    """Say why each die counts or misses, unless that would give away a hidden Difficulty."""
    check, intensity = result.check, bold(f"Intensity {result.intensity}")
    if check.window is None:
        return [[Dice(SIDES, result.dice, mark=DIE), " · ", intensity]]
    return [*(_die(face, check, counts=face in check.window) for face in result.dice), [intensity]]


def _die(face: int, check: Check, *, counts: bool) -> TextLine:
    if counts:
        return [Dice(SIDES, [face], mark=DIE), f" counts: below the Stat ({check.stat})"]
    relation = "not above" if face == check.difficulty else "below"
    why = (
        f"not below the Stat ({check.stat})"
        if face >= check.stat
        else f"{relation} the Difficulty ({check.difficulty})"
    )
    return [Dice(SIDES, [face], [0], DIE), f" misses: {why}"]
