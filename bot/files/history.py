"""Rolls as a file: one entry for each throw, oldest first."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import assert_never

from bot.files.writing import File, Format, as_csv, as_json, in_files
from bot.records.roll import AnyResult, HiddenRoll, Roll
from bot.rules import free
from bot.rules.limitless import check as limitless
from bot.rules.system import check as system
from bot.rules.system.contest import prevails, standing

Entry = dict[str, object]

_COLUMNS = (
    *("time", "character", "rules", "check", "dice", "kept", "total", "difficulty", "outcome", "intensity"),
    *("contest", "note", "amended_from", "roller", "target", "then"),
)
_HIDINGS = {"hidden_difficulty": "veiled"}  # the files' own word
_LARGEST = 8 * 1024 * 1024  # under the smallest upload limit that Discord has had


def history_files(rolls: Sequence[Roll], format_: Format) -> list[File]:
    return _files("history", format_, _COLUMNS, [entry for roll in rolls for entry in _entries(roll)])


def log_files(log: Sequence[HiddenRoll], format_: Format) -> list[File]:
    entries = [
        {
            **entry,
            "hidden": _HIDINGS.get(hidden.hiding, hidden.hiding),
            "told": hidden.told,
            "revealed": hidden.revealed,
        }
        for hidden in log
        for entry in _entries(hidden.roll)
    ]
    return _files("hidden-rolls", format_, (*_COLUMNS, "hidden", "told", "revealed"), entries)


def _files(stem: str, format_: Format, columns: Sequence[str], entries: list[Entry]) -> list[File]:
    def write(some: Sequence[Entry]) -> bytes:
        return as_csv(columns, some) if format_ == "csv" else as_json(some)

    return in_files(stem, format_, entries, write, _LARGEST)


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
            "target": throw.line.target.name if throw.line and throw.line.target else None,
            "then": throw.then.total if throw.then else None,
            "note": roll.note or None,
            "amended_from": [
                {"until": _time(each.at), "by": each.by.name, **_result(each.before)}
                for each in throw.amendments
            ]
            or None,
        }
        for index, throw in enumerate(roll.shown_throws())
    ]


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
                "outcome": result.outcome,
            }
        case limitless.Result():
            return {
                "rules": "limitless",
                "check": str(result.check.line),
                "dice": [list(result.dice)],
                "kept": list(result.dice),
                "difficulty": result.check.difficulty,
                "outcome": result.outcome,
                "intensity": result.intensity,
            }
        case free.Result():
            return {
                "check": result.expression,
                "dice": [[face for _, face in result.faces]],
                "kept": [face for term in result.terms for face in term.kept],
                "total": result.total,
            }
        case _:
            assert_never(result)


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
