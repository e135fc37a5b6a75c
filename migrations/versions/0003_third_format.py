"""The third format. It works on plain rows and JSON, so that later changes to the records can't reach it."""

import json
import re
import secrets
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Json = dict[str, Any]

EXPIRING_LINK = re.compile(
    r"(https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/[\w-]*attachments/[^?]*)\?.*"
)
POOLS = (
    "hp",
    "hit points",
    "hit point",
    "hps",
    "health",
    "health points",
    "life",
    "life points",
    "mp",
    "mana",
    "stamina",
)

characters = sa.table(
    "characters",
    *(sa.column(name, sa.BigInteger) for name in ("id", "guild_id", "table_id", "owner")),
    *(sa.column(name, sa.Text) for name in ("sheet", "status", "portrait")),
)
revisions = sa.table(
    "revisions",
    *(
        sa.column(name, sa.BigInteger)
        for name in ("character_id", "version", "change_id", "changed_by", "changed_at")
    ),
    sa.column("sheet", sa.Text),
)
fights = sa.table("fights", sa.column("id", sa.BigInteger), sa.column("record", sa.Text))
active, companions = (
    sa.table(name, sa.column("character_id", sa.BigInteger), sa.column("table_id", sa.BigInteger))
    for name in ("active_characters", "companions")
)


def upgrade() -> None:
    op.add_column("outbox", sa.Column("digest", sa.Text))
    op.execute("DELETE FROM outbox WHERE kind = 'answer_card'")  # private copies of what a board shows
    op.add_column("characters", sa.Column("status", sa.Text))
    keep_portraits_from_expiring()
    create_scenes()
    set_status_apart(create_status_changes(), upgrade_fights())
    for table, column in (("outbox", "subject"), ("drafts", "record")):
        drop_is_new(table, column)
    for name in ("rolls", "hidden_rolls", "prompts", "drafts"):
        turn_dice_into_effects(name)
    upgrade_turn_messages()


def create_status_changes() -> sa.Table:
    row_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    character = sa.ForeignKey("characters.id", ondelete="CASCADE")
    table = op.create_table(
        "status_changes",
        sa.Column("id", row_id, primary_key=True, autoincrement=False),
        sa.Column("character_id", sa.BigInteger, character, nullable=False),
        *(
            sa.Column(name, sa.BigInteger, nullable=False)
            for name in ("guild_id", "version", "table_id", "made_at")
        ),
        *(sa.Column(name, sa.BigInteger) for name in ("change_id", "changed_by", "roll", "fight", "round")),
        sa.Column("difference", sa.Text, nullable=False),
    )
    op.create_index("status_changes_by_character", "status_changes", ["character_id", "version"])
    op.create_index("status_changes_by_cause", "status_changes", ["guild_id", "fight", "round"])
    return table


def create_scenes() -> None:
    """Add scenes, and each table's past party: whoever is in it now, or has rolled there in the open."""

    def character() -> sa.Column[int]:
        parent = sa.ForeignKey("characters.id", ondelete="CASCADE")
        return sa.Column("character_id", sa.BigInteger, parent, primary_key=True, nullable=False)

    def number(name: str, *, key: bool = False) -> sa.Column[int]:
        return sa.Column(name, sa.BigInteger, primary_key=key, nullable=False, autoincrement=False)

    op.create_table(
        "scenes", character(), number("channel", key=True), *map(number, ("guild_id", "table_id", "place"))
    )
    op.create_index("scenes_by_table", "scenes", ["guild_id", "table_id", "channel"])
    history = op.create_table("party_history", character(), number("table_id", key=True), number("guild_id"))
    op.create_index("party_history_by_table", "party_history", ["guild_id", "table_id"])

    connection = op.get_bind()
    seats = {tuple(row) for party in (active, companions) for row in connection.execute(sa.select(party))}
    rolls = sa.table("rolls", sa.column("table_id", sa.BigInteger), sa.column("rollers", sa.Text))
    for table_id, rollers in connection.execute(sa.select(rolls).distinct()):
        seats.update((id_, table_id) for _, id_ in json.loads(rollers))
    owned = sa.select(characters.c.id, characters.c.guild_id).where(characters.c.owner.is_not(None))
    guilds = {row.id: row.guild_id for row in connection.execute(owned)}
    rows = [
        {"character_id": id_, "table_id": table_id, "guild_id": guilds[id_]}
        for id_, table_id in seats
        if id_ in guilds
    ]
    op.bulk_insert(history, rows)


def upgrade_fights() -> dict[int, list[int]]:
    """Give each fight its steps, and return the fight and round that each combatant is in."""
    connection = op.get_bind()
    rounds: dict[int, list[int]] = {}
    for id_, text in connection.execute(sa.select(fights)).all():
        fight = json.loads(text)
        turns = fight["turns"]
        fight.pop("counted", None)
        fight["wait"] = {"step": fight.get("step", 0)}
        turns["steps"] = [{"ids": group} for group in turns.pop("acted", [])]
        away = out_of_the_party([each["id"] for each in turns["order"]], fight["table_id"])
        for each in turns["order"]:
            each["is_away"] = each["id"] in away
        op.execute(fights.update().where(fights.c.id == id_).values(record=dumped(fight)))
        rounds |= {each["id"]: [id_, turns["round"]] for each in turns["order"]}
        rewrite("prompts", "record", fight["call"], partial(with_round, turns["round"]))
    return rounds


def out_of_the_party(ids: list[int], table_id: int) -> set[int]:
    """Return those of some players' characters that are neither active at a table nor companions there."""
    query = sa.select(characters.c.id).where(characters.c.id.in_(ids), characters.c.owner.is_not(None))
    for party in (active, companions):
        query = query.where(
            characters.c.id.not_in(sa.select(party.c.character_id).where(party.c.table_id == table_id))
        )
    return set(op.get_bind().scalars(query))


def with_round(number: int, call: Json) -> Json:
    return call | {"round": number} if call["approaches"][0]["line"]["rules"] == "limitless" else call


def upgrade_turn_messages() -> None:
    """Drop who was up from each turn message, and give each open Act panel its list of targets."""
    outbox = sa.table("outbox", sa.column("id", sa.BigInteger), sa.column("kind", sa.Text))
    for id_ in op.get_bind().scalars(sa.select(outbox.c.id).where(outbox.c.kind == "turn_card")).all():
        rewrite(
            "outbox", "subject", id_, lambda card: {name: card[name] for name in ("fight", "step", "round")}
        )
    drafts = sa.table("drafts", sa.column("id", sa.BigInteger), sa.column("record", sa.Text))
    is_panel = drafts.c.record.startswith('{"fight":') & drafts.c.record.contains('"was_aimed":')
    for id_ in op.get_bind().scalars(sa.select(drafts.c.id).where(is_panel)).all():
        rewrite("drafts", "record", id_, with_targets)


def with_targets(panel: Json) -> Json:
    kept = {name: panel[name] for name in ("fight", "character", "lines")}
    return kept | {"targets": [panel["target"]] if panel["target"] else []}


def rewrite(name: str, column: str, id_: int, change: Callable[[Json], Json]) -> None:
    table = sa.table(name, sa.column("id", sa.BigInteger), sa.column(column, sa.Text))
    if text := op.get_bind().scalar(sa.select(table.c[column]).where(table.c.id == id_)):
        op.execute(table.update().where(table.c.id == id_).values({column: dumped(change(json.loads(text)))}))


def set_status_apart(status_changes: sa.Table, rounds: dict[int, list[int]]) -> None:
    """Take the status out of every sheet and revision. What lay between two revisions becomes a change."""
    connection = op.get_bind()
    edited = sa.select(revisions.c.character_id).where(has_status(revisions.c.sheet))
    wanted = sa.select(characters).where(has_status(characters.c.sheet) | characters.c.id.in_(edited))
    seats = {row.character_id: row.table_id for row in connection.execute(sa.select(active))}
    for character in connection.execute(wanted).all():
        is_theirs = revisions.c.character_id == character.id
        query = sa.select(revisions).where(is_theirs, revisions.c.sheet.is_not(None))
        earlier = connection.execute(query.order_by(revisions.c.version)).all()
        sheets = [json.loads(row.sheet) for row in (*earlier, character)]
        upgrade_sheets(sheets, rounds.get(character.id))
        table_id = seats.get(character.id, 0) if character.table_id is None else character.table_id
        for row, before, after in zip(earlier, sheets, sheets[1:], strict=False):
            is_this = is_theirs & (revisions.c.version == row.version)
            op.execute(revisions.update().where(is_this).values(sheet=dumped(fresh(before))))
            difference = difference_between(before, after)
            if difference["counters"] or difference["conditions"]:
                cause = {"change_id": row.change_id, "changed_by": row.changed_by, "made_at": row.changed_at}
                place = {"guild_id": character.guild_id, "table_id": table_id, "character_id": character.id}
                own = {"id": secrets.randbits(62), "version": row.version, "difference": dumped(difference)}
                op.execute(status_changes.insert().values(cause | place | own))
        now = sheets[-1]
        status = {
            "values": {each["name"]: each["value"] for each in now["counters"]},
            "conditions": conditions_of(now),
        }
        update = characters.update().where(characters.c.id == character.id)
        op.execute(update.values(sheet=dumped(fresh(now)), status=dumped(status)))


def has_status(sheet: sa.ColumnClause[str]) -> sa.ColumnElement[bool]:
    return sa.or_(*(sheet.contains(f'"{name}":[{{') for name in ("counters", "conditions", "burdens")))


def conditions_of(sheet: Json) -> list[Json]:
    found: list[Json] = sheet.get("burdens") or sheet.get("conditions") or []
    return found


def upgrade_sheets(sheets: list[Json], round_: list[int] | None) -> None:
    """Say where each counter starts, from its first known value, and in which round a condition began."""
    first: dict[str, int] = {}
    for sheet in sheets:
        counters = sheet.setdefault("counters", [])
        first = {each["name"]: first.get(each["name"], each["value"]) for each in counters}
        for counter in counters:
            start = first[counter["name"]]
            counts_up = start == 0 and counter["name"].lower() not in POOLS
            counter["start"] = start if counter["maximum"] is None or counts_up else None
        for condition in conditions_of(sheet):
            condition["began_late_in"] = round_ if condition.pop("is_new", False) else None


def fresh(sheet: Json) -> Json:
    counters = [
        each | {"value": each["maximum"] if each["start"] is None else each["start"]}
        for each in sheet["counters"]
    ]
    return sheet | {"counters": counters, "burdens" if sheet["rules"] == "limitless" else "conditions": []}


def difference_between(before: Json, after: Json) -> Json:
    def paired(old: list[Json], new: list[Json]) -> Iterator[tuple[Json | None, Json | None]]:
        was, now = (
            {(each["name"], each.get("rounds") is None): each for each in some} for some in (old, new)
        )
        return ((was.get(identity), now.get(identity)) for identity in was | now)

    counters = paired(before["counters"], after["counters"])
    conditions = paired(conditions_of(before), conditions_of(after))
    return {
        "counters": [
            (old, new, 0) for old, new in counters if not (old and new) or old["value"] != new["value"]
        ],
        "conditions": [(old, new) for old, new in conditions if old != new],
    }


def dumped(record: Json) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def drop_is_new(name: str, column: str) -> None:
    """Drop a condition's old field. An import's draft holds its sheets as strings, with escaped quotes."""
    table = sa.table(name, sa.column(column, sa.Text))
    for quote in ('"', '\\"') if name == "drafts" else ('"',):
        for value in ("true", "false"):
            field = f",{quote}is_new{quote}:{value}}}"
            has_it = table.c[column].contains(field, autoescape=True)
            op.execute(
                table.update().where(has_it).values({column: sa.func.replace(table.c[column], field, "}")})
            )


def turn_dice_into_effects(name: str) -> None:
    """Make each line's "then" dice its first Effect. Most records only lose the empty fields."""
    table = sa.table(name, sa.column("id", sa.BigInteger), sa.column("record", sa.Text))
    emptied: sa.ColumnElement[str] = table.c.record
    for field in (',"then":""', ',"then":null', ',"is_applied":false'):
        emptied = sa.func.replace(emptied, field, "")
    op.execute(table.update().where(table.c.record.contains('"then":')).values(record=emptied))
    with_dice = sa.select(table.c.id).where(table.c.record.contains(',"then":'))
    for id_ in op.get_bind().scalars(with_dice).all():
        text = op.get_bind().scalar(sa.select(table.c.record).where(table.c.id == id_))
        record = json.loads(text, object_hook=with_effects)
        op.execute(table.update().where(table.c.id == id_).values(record=dumped(record)))


def with_effects(part: Json) -> Json:
    """Upgrade a line, a Check or a throw. What it holds has been upgraded already."""
    if "rules" in part and isinstance(part.get("then"), str):
        part["sequel"] = {"effects": [{"kind": "damage", "text": part.pop("then")}]}
    elif "house" in part and "sequel" in part.get("line", {}):
        part["sequel"] = part["line"]["sequel"]
    elif "roller" in part and "then" in part:
        part["dice"] = [part.pop("then")]
        if part.pop("is_applied", False):
            target = part["result"]["check"]["line"]["target"]
            part["landings"] = [{"effect": 0, "on": target, "is_applied": True}]
    return part


def keep_portraits_from_expiring() -> None:
    signed = sa.select(characters.c.id, characters.c.portrait).where(characters.c.portrait.contains("?"))
    for id_, portrait in op.get_bind().execute(signed).all():
        if found := EXPIRING_LINK.fullmatch(portrait):
            op.execute(characters.update().where(characters.c.id == id_).values(portrait=found[1]))
