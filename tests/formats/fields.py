"""Every field that is stored, as one path a line, found from the records' own types."""

import dataclasses
import typing

from bot.cogs import all_cogs
from bot.play.drafts import Draft
from bot.play.messages.outbox import Subject
from bot.records.fight import Fight
from bot.records.prompt import Prompt
from bot.records.roll import HiddenRoll, Roll
from bot.records.table import SavedLines, Table
from bot.rules.games import Sheet
from bot.rules.sheets.differences import Difference
from bot.rules.sheets.status import Status
from bot.store import schema

RECORDS = [
    ("tables", "record", Table),
    ("saved_lines", "record", SavedLines),
    ("characters", "sheet", Sheet),
    ("characters", "status", Status),
    ("revisions", "sheet", Sheet),
    ("status_changes", "difference", Difference),
    ("rolls", "record", Roll),
    ("hidden_rolls", "record", HiddenRoll),
    ("fights", "record", Fight),
    ("prompts", "record", Prompt),
]


def stored_fields():
    all_cogs()  # so that every draft and subject has been defined
    roots = [(f"{table}.{column}", kind) for table, column, kind in RECORDS]
    roots += [
        ("drafts.record", kind) for kind in sorted(Draft.__subclasses__(), key=lambda each: each.__name__)
    ]
    roots += [(f"outbox.{name}", kind) for name, kind in sorted(Subject.KINDS.items())]
    columns = {str(column) for table in schema.metadata.sorted_tables for column in table.c}
    seen = set()
    return sorted(columns | {path for name, kind in roots for path in (name, *_paths(name, kind, seen))})


def _paths(path, kind, seen):
    """A record that is stored in several places is listed at the first."""
    if typing.get_origin(kind) is typing.Literal:
        yield from (f"{path}={value}" for value in typing.get_args(kind))
    elif not dataclasses.is_dataclass(kind):
        yield from (found for each in typing.get_args(kind) for found in _paths(path, each, seen))
    elif kind not in seen:
        seen.add(kind)
        types = typing.get_type_hints(kind)
        for field in dataclasses.fields(kind):
            yield f"{path}.{field.name}"
            yield from _paths(f"{path}.{field.name}", types[field.name], seen)
