"""Rolls as a file: one entry for each throw, oldest first."""

from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from typing import assert_never

from pydantic_core import to_json

from bot.files.writing import File, Format, csv_line, csv_start
from bot.records.roll import AnyResult, HiddenRoll, Roll, Throw
from bot.rules.dice import rolling
from bot.rules.limitless import check as limitless
from bot.rules.system import check as system
from bot.rules.system.contest import prevails, standing

Entry = dict[str, object]

_COLUMNS = (
    *("time", "character", "rules", "check", "dice", "kept", "total", "difficulty", "outcome", "intensity"),
    *("contest", "note", "amended_from", "roller", "target", "then", "effects"),
)
_HIDINGS = {"hidden_difficulty": "veiled"}  # the files' own word
_LARGEST = 4 * 1024 * 1024  # a file is held in memory until it has been sent


def history_files(rolls: AsyncIterator[Roll], format_: Format) -> AsyncIterator[File]:
    return _files("history", format_, _COLUMNS, (entry async for roll in rolls for entry in _entries(roll)))


def log_files(log: AsyncIterator[HiddenRoll], format_: Format) -> AsyncIterator[File]:
    entries = (
        {
            **entry,
            "hidden": _HIDINGS.get(hidden.hiding, hidden.hiding),
            "told": hidden.told,
            "revealed": hidden.revealed,
        }
        async for hidden in log
        for entry in _entries(hidden.roll)
    )
    return _files("hidden-rolls", format_, (*_COLUMNS, "hidden", "told", "revealed"), entries)


async def _files(
    stem: str, format_: Format, columns: Sequence[str], entries: AsyncIterator[Entry]
) -> AsyncIterator[File]:
    """Write one file, or as many whole files as it takes, handing each over as it fills."""
    start, between, end = (csv_start(columns), b"", b"") if format_ == "csv" else (b"[\n", b",\n", b"\n]\n")
    lines: list[bytes] = []
    size = number = 0

    def whole(name: str) -> File:
        file = File(f"{name}.{format_}", b"".join((start, between.join(lines), end)))
        lines.clear()
        return file

    async for entry in entries:
        if size > _LARGEST:
            number += 1
            yield whole(f"{stem}-{number}")
            size = 0
        lines.append(csv_line(entry.get(each) for each in columns) if format_ == "csv" else to_json(entry))
        size += len(lines[-1])
    yield whole(f"{stem}-{number + 1}" if number else stem)


def _entries(roll: Roll) -> list[Entry]:
    return [
        {
            **dict.fromkeys(_COLUMNS),
            "time": _time(roll.at),
            "character": throw.roller.name if throw.roller.character else None,
            **_result(throw.result),
            **(_contest(roll) if roll.kind == "contest" and index == 0 else {}),
            **({"outcome": "Void"} if throw.voided_by else {}),
            "roller": throw.roller.name,
            "target": _targets(throw),
            "then": _then(throw),
            "effects": _effects(throw),
            "note": roll.note or None,
            "amended_from": [
                {"until": _time(each.at), "by": each.by.name, **_result(each.before)}
                for each in throw.amendments
            ]
            or None,
        }
        for index, throw in enumerate(roll.shown_throws())
    ]


def _targets(throw: Throw) -> str | None:
    targets = throw.line.targets if throw.line else []
    return ", ".join(each.name for each in targets) or None


def _then(throw: Throw) -> int | None:
    """Return what the first dice after "then" came to."""
    for landing in throw.landings if throw.line else ():
        rolled = throw.rolled(landing.effect)
        if rolled and throw.effect(landing).when == "then":
            return rolled.total if landing.amount is None else landing.amount
    return None


def _effects(throw: Throw) -> str | None:
    """Return what fell on whom. A cost is left out, since an NPC's is a secret."""
    fallen = (each for each in throw.landings if throw.effect(each).kind != "cost")
    return "; ".join(f"{each.on.name}: {throw.told(each)}" for each in fallen if each.on) or None


def _result(result: AnyResult) -> Entry:
    match result:
        case system.Result():
            return {
                "rules": "system",
                "check": str(result.check.line),
                "dice": [list(throw.faces) for throw in result.passes],
                "kept": list(result.kept),
                "total": result.total,
                "difficulty": result.check.dt,
                "outcome": _overall(result),
            }
        case limitless.Result():
            return {
                "rules": "limitless",
                "check": str(result.check.line),
                "dice": [list(result.dice)],
                "kept": list(result.dice),
                "difficulty": result.check.difficulty,
                "outcome": _overall(result),
                "intensity": result.intensity,
            }
        case rolling.Result():
            return {
                "check": result.expression,
                "dice": [[face for _, face in result.faces]],
                "kept": [face for term in result.terms for face in term.kept],
                "total": result.total,
            }
        case _:
            assert_never(result)


def _overall(result: system.Result | limitless.Result) -> str | None:
    """Return a Check's outcome. Against several targets it is partial, unless it went the same for all."""
    return result.outcome if len({each.grade for each in result.verdicts}) == 1 else "Partial Success"


def _contest(roll: Roll) -> Entry:
    """Return what differs in the actor's entry: its outcome is that of both hurdles."""
    (_, actor), *opponents = roll.contestants
    wins = [prevails(actor, result) for _, result in opponents]
    return {
        "outcome": "Success" if all(wins) else "Partial Success" if any(wins) else "Failure",
        "contest": "; ".join(
            f"{standing(actor, result)} against {roller.name}" for roller, result in opponents
        ),
    }


def _time(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat()
