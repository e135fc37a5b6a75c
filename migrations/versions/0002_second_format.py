"""The second format. It works on plain JSON, so that later changes to the records can't reach it."""

import json
import secrets
import time
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

Row = dict[str, Any]
CHUNK = 2000
ATTRIBUTES = ("Might", "Fortitude", "Dexterity", "Agility", "Intellect", "Guile", "Presence", "Luck")
RENAMED = {"place": "table_id", "who": "roller", "edges": "advantages", "usual": "key_attribute"}


def upgrade() -> None:
    rename_columns()
    create_tables()
    secret_notes = upgrade_hidden_rolls()
    upgrade_rolls(secret_notes)
    upgrade_prompts()
    upgrade_tables()
    upgrade_sheets()
    rewrite("drafts", lambda row: {"record": dump(upgrade_draft(json.loads(row["record"])))})
    list_changes()
    move_unread_to_outbox()
    keep_servers_in_use()


def rename_columns() -> None:
    op.drop_index("seats_by_character", "seats")
    op.rename_table("seats", "active_characters")
    op.create_index("active_by_character", "active_characters", ["character_id"])
    op.alter_column("characters", "home", new_column_name="table_id")
    for table in ("tables", "active_characters", "rolls", "hidden_rolls", "unread", "prompts"):
        op.alter_column(table, "place", new_column_name="table_id")


def load(text: str) -> Row:
    """Read a roll or prompt, with its fields' new names."""
    record: Row = json.loads(
        text, object_hook=lambda old: {RENAMED.get(name, name): old[name] for name in old}
    )
    return record


def upgrade_tables() -> None:
    tables = reflect("tables")
    for row in rows("tables"):
        record = json.loads(row["record"])
        record["id"] = record.pop("place")
        where = (tables.c.guild_id == row["guild_id"], tables.c.table_id == row["table_id"])
        op.execute(tables.update().where(*where).values(record=dump(record)))


def upgrade_draft(draft: Row) -> Row:
    if "contents" in draft:
        named, draft["contents"]["sheets"] = draft["contents"]["sheets"], []
        draft["sheets"] = [dump(each | {"sheet": upgrade_sheet(each["sheet"])}) for each in named]
    return {"table_id": draft["place"]} if "place" in draft else draft


def upgrade_sheets() -> None:
    def change(row: Row) -> Row:
        sheet = upgrade_sheet(json.loads(row["sheet"]))
        defence = sheet.get("evasion", sheet.get("difficulty"))
        return {"sheet": dump(sheet), "rules": sheet["rules"], "defence": defence, "counters": 0}

    op.drop_index("characters_by_owner", "characters")
    for column in (*texts("rules", nullable=True), *numbers("defence", "counters", nullable=True)):
        op.add_column("characters", column)
    rewrite("characters", change)
    with op.batch_alter_table("characters") as characters:
        for name in ("rules", "counters"):
            characters.alter_column(name, nullable=False)
    key = ["guild_id", "owner", "table_id", "deleted_at", "name"]
    listed = ["version", "changed_at", "copy_of", "fight", "rules", "defence", "counters"]
    op.create_index("characters_by_owner", "characters", [*key, *listed])
    index_where_set("characters_by_original", "characters", "copy_of")
    revisions = reflect("revisions")
    for row in filter(lambda row: row["sheet"], rows("revisions")):
        where = (revisions.c.character_id == row["character_id"], revisions.c.version == row["version"])
        op.execute(
            revisions.update().where(*where).values(sheet=dump(upgrade_sheet(json.loads(row["sheet"]))))
        )


def upgrade_sheet(sheet: Row) -> Row:
    """Give a sheet all eight Attributes, and make its Evasion or Difficulty a number that is never rolled."""
    part, defence = ("attributes", "evasion") if sheet["rules"] == "system" else ("stats", "difficulty")
    scores = {score["name"].casefold(): score for score in sheet[part]}
    keys = {ability["attribute"].casefold() for ability in sheet.get("abilities", ())}
    if defence in scores and scores[defence]["value"] >= 0:
        sheet[defence] = (scores[defence] if defence in keys else scores.pop(defence))["value"]
    usual = ATTRIBUTES if sheet["rules"] == "system" else ()
    first = [{"name": name, "value": scores.pop(name.casefold(), {"value": 0})["value"]} for name in usual]
    for ability in sheet.get("abilities", ()):
        ability["attribute"] = {name.casefold(): name for name in usual}.get(
            ability["attribute"].casefold(), ability["attribute"]
        )
    return sheet | {part: [*first, *scores.values()]}


def create_tables() -> None:
    op.create_table("application", row_id())
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        *numbers("erasures"),
        *numbers("used_at", nullable=True),
    )
    op.add_column("characters", *texts("portrait", nullable=True))
    op.create_table(
        "saved_lines",
        *(
            sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)
            for name in ("guild_id", "member")
        ),
        *texts("record"),
    )
    for column in numbers("copy_of", "fight", nullable=True):
        op.add_column("characters", column)
    op.create_table(
        "companions",
        sa.Column(
            "character_id",
            sa.BigInteger,
            sa.ForeignKey("characters.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("table_id", sa.BigInteger, primary_key=True, autoincrement=False),
        *numbers("guild_id"),
    )
    op.create_index("companions_by_table", "companions", ["guild_id", "table_id"])
    op.create_table(
        "fights", row_id(), *numbers("guild_id", "table_id", "channel", "changed_at"), *texts("record")
    )
    op.create_index("fights_by_channel", "fights", ["guild_id", "channel"])
    op.create_table(
        "erasing",
        *(
            sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)
            for name in ("guild_id", "up_to")
        ),
        *texts("mention", nullable=True),
        *numbers("only_table", nullable=True),
    )
    op.create_table("changes", row_id(), *numbers("guild_id", "member", "made_at"), *texts("kind"))
    op.create_table("handled", row_id(), *numbers("guild_id", "made_at"))
    op.create_index("changes_by_member", "changes", ["guild_id", "member"])
    op.create_table(
        "outbox",
        row_id(),
        *numbers("guild_id", "table_id", "channel", "made_at", "attempts", "version"),
        *numbers("about", "member", "due_at", nullable=True),
        *texts("kind", "subject", "messages"),
        *texts("token", nullable=True),
    )
    op.create_index("outbox_by_record", "outbox", ["guild_id", "about"])
    index_where_set("outbox_by_due_time", "outbox", "due_at")
    index_where("outbox_waiting", "outbox", "messages = '' AND due_at IS NULL", "guild_id", "member")


def upgrade_hidden_rolls() -> set[int]:
    """Mark the notes that SysAdmins wrote, and return the ids of those that a Reveal has published."""
    sysadmins = {
        (row["guild_id"], row["table_id"]): json.loads(row["record"])["sysadmins"] for row in rows("tables")
    }
    veiled_calls = {row["id"] for row in rows("prompts") if json.loads(row["record"]).get("hide_difficulty")}
    published = set()

    def change(row: Row) -> Row:
        hidden = load(row["record"])
        hidden["hiding"] = hidden["hiding"].replace("veiled", "hidden_difficulty")
        roll = upgrade_roll(hidden["roll"])
        by_sysadmin = roll["by"] in sysadmins.get((row["guild_id"], row["table_id"]), ())
        hidden["secret_note"] = roll["call"] is None and (hidden["hiding"] == "silent" or by_sysadmin)
        hidden["hidden_difficulty"] = roll["call"] in veiled_calls
        if hidden["secret_note"] and hidden["revealed"]:
            published.add(row["id"])
        return {"record": dump(hidden)}

    rewrite("hidden_rolls", change)
    return published


def upgrade_rolls(secret_notes: set[int]) -> None:
    def change(row: Row) -> Row:
        roll = upgrade_roll(load(row["record"]))
        if row["id"] in secret_notes:
            roll["note"] = ""
        people = [throw["roller"] for throw in roll["throws"]]
        rollers = [(who["name"], who["character"]) for who in people if who["character"]]
        return {
            "record": dump(roll),
            "channel": roll["channel"],
            "visible_in": roll["channel"],
            "rollers": json.dumps(rollers, ensure_ascii=False),
            "faces": json.dumps(
                [[throw["roller"]["member"], *faces_of(throw["result"])] for throw in roll["throws"]]
            ),
        }

    op.drop_index("rolls_by_table", "rolls")
    for column in (
        *numbers("channel", "visible_in", nullable=True),
        *texts("rollers", "faces", "token", nullable=True),
    ):
        op.add_column("rolls", column)
    rewrite("rolls", change)
    with op.batch_alter_table("rolls") as rolls:
        rolls.drop_column("character_id")
        rolls.drop_column("name")
        for name in ("channel", "visible_in", "rollers", "faces"):
            rolls.alter_column(name, nullable=False)
    op.create_index("rolls_by_table", "rolls", ["guild_id", "table_id", "id", "visible_in", "faces"])
    index_where_set("rolls_not_shown", "rolls", "token")


def faces_of(result: Row) -> list[list[int]]:
    """Return a result's d6s, and then its d20s."""
    sixes = [face for each in result.get("passes", ()) for face in each["faces"]]
    thrown = {6: sixes, 20: list(result.get("dice", ()))}
    for each in result.get("terms", ()):
        thrown.get(each["term"]["sides"], []).extend(each["faces"])
    return [sorted(faces) for faces in thrown.values()]


def upgrade_roll(roll: Row) -> Row:
    """The reminder to join the party is gone, since rolling now joins it."""
    del roll["outside_party"]
    return roll


def upgrade_prompts() -> None:
    def change(row: Row) -> Row:
        prompt = load(row["record"])
        may_be_in_use = prompt["kind"] == "call" and not prompt["closed"]
        if prompt["kind"] == "call":  # a party plays one game, so an approach is one line
            prompt["approaches"] = [{"line": approach["lines"][0]} for approach in prompt["approaches"]]
            if turn := prompt.pop("turn"):
                prompt["fight"] = row["id"] + 1
                if not prompt["closed"]:
                    add_fight(row["guild_id"], prompt, turn)
        return {
            "record": dump(prompt),
            "channel": prompt.get("channel"),
            "message": prompt.get("message"),
            "changed_at": int(time.time()) if may_be_in_use else time_of(row["id"]),
        }

    for column in numbers("channel", "message", "changed_at", nullable=True):
        op.add_column("prompts", column)
    rewrite("prompts", change)
    with op.batch_alter_table("prompts") as prompts:
        prompts.alter_column("changed_at", nullable=False)


def add_fight(guild: int, call: Row, turn: Row) -> None:
    """Make a running initiative a fight, in which those ahead of whoever is up have acted."""
    rolls = reflect("rolls")
    records = op.get_bind().scalars(
        sa.select(rolls.c.record).where(rolls.c.id.in_([each["roll"] or 0 for each in call["called"]]))
    )
    results = {
        each["roller"]["character"]: each["result"]
        for record in records
        for each in json.loads(record)["throws"]
    }
    scores = {id_: each["total"] if "total" in each else max(each["dice"]) for id_, each in results.items()}
    ids = [each["roller"]["character"] for each in call["called"]]
    groups = [
        [id_ for id_ in ids if scores.get(id_) == score]
        for score in sorted(set(scores.values()), reverse=True)
    ]
    at = next((at for at, group in enumerate(groups) if turn["up"] in group), None)
    order = [*(id_ for group in groups for id_ in group), *(id_ for id_ in ids if id_ not in scores)]
    turns = {
        "order": [{"id": id_, "score": scores.get(id_)} for id_ in order],
        "round": max(turn["round"], 1),
        "up": [] if at is None else groups[at],
        "acted": groups[: at or 0],
    }
    where = {"id": call["fight"], "table_id": call["table_id"], "channel": call["channel"]}
    record = dump({**where, "call": call["id"], "turns": turns, "step": turn["step"]})
    op.execute(
        reflect("fights").insert().values(**where, guild_id=guild, record=record, changed_at=int(time.time()))
    )


def list_changes() -> None:
    op.execute(
        "INSERT INTO changes (id, guild_id, member, made_at, kind) "
        "SELECT change_id, min(guild_id), min(changed_by), min(changed_at), 'edit' FROM revisions "
        "WHERE changed_by IS NOT NULL GROUP BY change_id"
    )


def move_unread_to_outbox() -> None:
    """A hidden roll that never reached a SysAdmin becomes a message that waits for them."""
    outbox = reflect("outbox")
    for row in rows("unread"):
        roll = row.pop("roll_id")
        card = {
            "kind": "hidden_card",
            "subject": dump({"roll": roll}),
            "about": roll,
            "made_at": time_of(roll),
        }
        unsent = {"channel": 0, "messages": "", "attempts": 0, "version": 0}
        op.execute(outbox.insert().values(id=secrets.randbits(62), **row, **card, **unsent))
    op.drop_table("unread")


def keep_servers_in_use() -> None:
    """Stop the clock on each server that has rolled since it was taken for departed."""
    rolls, departures, servers = map(reflect, ("rolls", "departures", "servers"))
    for row in rows("departures"):
        guild = row["guild_id"]
        last = op.get_bind().scalar(sa.select(sa.func.max(rolls.c.id)).where(rolls.c.guild_id == guild))
        if last and time_of(last) > row["left_at"]:
            op.execute(departures.delete().where(departures.c.guild_id == guild))
            op.execute(servers.insert().values(guild_id=guild, erasures=0, used_at=time_of(last)))


def rewrite(name: str, change: Callable[[Row], Row]) -> None:
    """Set the columns that `change` returns, in every row of a table that has an `id`."""
    table, connection, after = reflect(name), op.get_bind(), -1
    update = table.update().where(table.c.id == sa.bindparam("row"))
    query = sa.select(table).order_by(table.c.id).limit(CHUNK)
    while chunk := connection.execute(query.where(table.c.id > after)).mappings().all():
        connection.execute(update, [{"row": row["id"], **change(dict(row))} for row in chunk])
        after = chunk[-1]["id"]


def rows(name: str) -> list[Row]:
    return [dict(row) for row in op.get_bind().execute(sa.select(reflect(name))).mappings()]


def reflect(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())


def dump(record: Row) -> str:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def time_of(snowflake: int) -> int:
    return ((snowflake >> 22) + 1_420_070_400_000) // 1000


def index_where(name: str, table: str, condition: str, *columns: str) -> None:
    where = sa.text(condition)
    op.create_index(name, table, columns, sqlite_where=where, postgresql_where=where)


def index_where_set(name: str, table: str, column: str) -> None:
    index_where(name, table, f"{column} IS NOT NULL", column)


def row_id() -> sa.Column[Any]:
    kind = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    return sa.Column("id", kind, primary_key=True, autoincrement=False)


def numbers(*names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.BigInteger, nullable=nullable) for name in names]


def texts(*names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names]
