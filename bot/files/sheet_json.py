"""Our own format. It is described in docs/sheet-files.md, and every release reads all earlier versions."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from bot.files import json_rows
from bot.files.named import Contents, NamedSheet, check_count
from bot.files.spreadsheet import read_columns
from bot.files.writing import as_json
from bot.rules import games
from bot.rules.limitless import sheet as limitless
from bot.rules.refusal import Refusal, Refusals, located, quote
from bot.rules.sheets import editor
from bot.rules.sheets.entries import Entry, Note, Section, Set
from bot.rules.sheets.scores import LEVEL, Score
from bot.rules.sheets.status import totals
from bot.rules.sheets.writing import entry_name
from bot.rules.system import sheet as system
from bot.rules.text.names import exactly, valid_name

VERSION = 3


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow")


class _Ability(_Open):
    name: str
    rank: int
    attribute: str
    effect: str = ""


class _Augment(_Open):
    name: str
    ability: str
    bonus: int = 0
    advantage: int = 0


class _Action(_Augment):
    effect: str = ""


class _StatAction(_Open):
    name: str
    stat: str
    effect: str


class _Counter(_Open):
    name: str
    value: int
    maximum: int | None = None


class _Character(_Open):
    name: str
    rules: games.Rules
    level: int | None = None
    attributes: dict[str, int] = {}
    abilities: list[_Ability] = []
    augments: list[_Augment] = []
    actions: list[_Action] = []
    stat_actions: list[_StatAction] = []
    evasion: int | None = None
    difficulty: int | None = None
    stats: dict[str, int] = {}
    burdens: dict[str, int] = {}
    counters: list[_Counter] = []
    notes: str = ""

    @field_validator("rules", mode="before")
    @classmethod
    def _by_title(cls, given: object) -> object:
        return (isinstance(given, str) and games.rules_named(given)) or given

    def entries(self) -> Iterator[Entry]:
        if self.level is not None:
            yield _entry(LEVEL, self.level, "level")
        if self.notes.strip():
            yield Note(name="", text=self.notes)
        yield from self._scores()
        for ability in self.abilities:
            yield replace(
                _entry(ability.name, ability.rank, "abilities", ability.attribute), effect=ability.effect
            )
        for each in self.augments:
            yield replace(_entry(each.name, each.bonus, "augments", each.ability), advantage=each.advantage)
        for action in self.actions:
            entry = _entry(action.name, action.bonus, "actions", action.ability)
            yield replace(entry, advantage=action.advantage, effect=action.effect)
        for of_stat in self.stat_actions:
            yield replace(
                _entry(of_stat.name, 0, "actions", of_stat.stat), has_number=False, effect=of_stat.effect
            )
        for name, value in self.burdens.items():
            yield _entry(name, value, "burdens")
        for counter in self.counters:
            yield replace(
                _entry(counter.name, counter.value, "attributes", "counter"), maximum=counter.maximum
            )

    def _scores(self) -> Iterator[Entry]:
        """Yield the Attributes or Stats, and the Evasion or Difficulty, which version 1 held among them."""
        defence = games.DEFENCES[self.rules]
        number = self.evasion if self.rules == "system" else self.difficulty
        keys = [ability.attribute for ability in self.abilities]
        for name, value in [*self.attributes.items(), *self.stats.items()]:
            is_defence = number is None and value >= 0 and exactly(name, [defence])
            if is_defence:
                number = value
            if not is_defence or exactly(name, keys):
                yield _entry(name, value, "attributes")
        if number is not None:
            yield Set(name=defence, number=number, section="attributes")


def _entry(name: str, number: int, section: Section, parent: str | None = None) -> Set:
    return Set(name=entry_name(name), is_quoted=True, number=number, section=section, parent=parent)


def read_json(text: str, rules: games.Rules) -> list[Contents]:
    """Read an export or, failing that, a plain list of objects for a table that plays `rules`."""
    document = _parsed(text)
    characters = _exported(document)
    if characters is None:
        return read_columns(json_rows.as_columns(json_rows.rows_in(document)), rules)
    check_count(characters)
    sheets, ignored, wrong = [], {}, Refusals()
    for number, raw in enumerate(characters, 1):
        with wrong.noting(), located(f"Character {number}"):
            character = _validated(raw)
            sheet = editor.build(character.rules, list(character.entries()))
            sheets.append(NamedSheet(valid_name(character.name), sheet))
            for part in (
                character,
                *character.abilities,
                *character.augments,
                *character.actions,
                *character.stat_actions,
                *character.counters,
            ):
                ignored.update(part.model_extra or {})
    wrong.raise_any()
    return [Contents(tuple(sheets), tuple(ignored))]


def write_json(sheets: Sequence[NamedSheet]) -> bytes:
    characters = (
        {
            "name": each.name,
            "rules": each.sheet.rules,
            **_fields(each.sheet),
            "counters": _as_in(_Counter, each.sheet.counters),
            "notes": each.sheet.notes,
        }
        for each in sheets
    )
    return as_json({"format": "checkwright", "version": VERSION, "characters": characters})


def _parsed(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except (RecursionError, ValueError):
        return None


def _exported(document: object) -> list[object] | None:
    """Return the characters of an export, or of a list that was cut from one."""
    match document:
        case {"version": version, "characters": list(characters)} if re.fullmatch(
            r"\d+(\.\d*)?", str(version)
        ):
            if float(str(version)[:9]) >= VERSION + 1:
                raise Refusal(
                    f"That file is in format {version}, from a newer release. Ask the host to upgrade."
                )
            return characters
        case [{"rules": _, "attributes": dict()} | {"rules": _, "stats": dict()}, *_]:
            return list(document)
    return None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise Refusal(f"{quote(name)} is given twice in one place in the JSON. Keep one.")
    return found


def _validated(raw: object) -> _Character:
    try:
        return _Character.model_validate(raw)
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(f"{quote('.'.join(map(str, first['loc'])))} is wrong. {first['msg']}.") from None


def _as_in(model: type[_Open], some: Iterable[object]) -> list[dict[str, object]]:
    fields = list(model.model_fields)
    return [{name: getattr(each, name) for name in fields} for each in some]


def _fields(sheet: games.Sheet) -> dict[str, object]:
    def scores(some: Iterable[Score]) -> dict[str, int]:
        return {score.name: score.value for score in some}

    match sheet:
        case system.Sheet():
            return {
                "level": sheet.level,
                "attributes": scores(sheet.attributes),
                "abilities": _as_in(_Ability, sheet.abilities),
                "augments": _as_in(_Augment, (each for each in sheet.augments if not each.is_action)),
                "actions": _as_in(_Action, (each for each in sheet.augments if each.is_action)),
                "evasion": sheet.evasion,
            }
        case limitless.Sheet():
            return {
                "stats": scores(sheet.stats),
                "burdens": totals(sheet.burdens),
                "stat_actions": _as_in(_StatAction, sheet.actions),
                "difficulty": sheet.difficulty,
            }
        case _:
            assert_never(sheet)
