"""The tables. Columns are integers and text only, so rows copy between SQLite and PostgreSQL as they are."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, MetaData, Table, Text, text

# SQLite makes a primary key the row's own id only if it is declared INTEGER, which holds 64 bits there.
_ROW_ID = BigInteger().with_variant(Integer, "sqlite")

metadata = MetaData()


def _id() -> Column[int]:
    return Column("id", _ROW_ID, primary_key=True, autoincrement=False)


def _number(name: str, *, key: bool = False, optional: bool = False) -> Column[int]:
    return Column(name, BigInteger, primary_key=key, nullable=optional, autoincrement=False)


def _text(name: str, *, optional: bool = False) -> Column[str]:
    return Column(name, Text, nullable=optional)


def _character(*, key: bool = False) -> Column[int]:
    parent = ForeignKey("characters.id", ondelete="CASCADE")
    return Column("character_id", BigInteger, parent, primary_key=key, nullable=False)


def _index_where(name: str, condition: str, *columns: str) -> Index:
    return Index(name, *columns, sqlite_where=text(condition), postgresql_where=text(condition))


def _index_where_set(name: str, column: str) -> Index:
    return _index_where(name, f"{column} IS NOT NULL", column)


# One row: the Discord application that this database belongs to.
application = Table("application", metadata, _id())

servers = Table(
    "servers",
    metadata,
    _number("guild_id", key=True),
    _number("erasures"),  # how often a member or table has been erased, so that a racing roll can tell
    _number("used_at", optional=True),  # only where the commands are installed without the bot
)

tables = Table(
    "tables", metadata, _number("guild_id", key=True), _number("table_id", key=True), _text("record")
)

characters = Table(
    "characters",
    metadata,
    _id(),
    _number("guild_id"),
    _number("owner", optional=True),
    _number("table_id", optional=True),
    _text("name"),
    _text("sheet"),
    _number("version"),
    _number("changed_by", optional=True),
    _number("changed_at"),
    _number("deleted_at", optional=True),
    _text("portrait", optional=True),
    _number("copy_of", optional=True),
    _number("fight", optional=True),
    # These three repeat part of the sheet, and the index holds all of a listing, so that no sheet is read.
    _text("rules"),
    _number("defence", optional=True),
    _number("counters"),
    _text("status", optional=True),
    Index(
        "characters_by_owner",
        *("guild_id", "owner", "table_id", "deleted_at", "name"),
        *("version", "changed_at", "copy_of", "fight", "rules", "defence", "counters"),
    ),
    _index_where_set("characters_by_original", "copy_of"),
)

companions = Table(
    "companions",
    metadata,
    _character(key=True),
    _number("table_id", key=True),
    _number("guild_id"),
    Index("companions_by_table", "guild_id", "table_id"),
)

active_characters = Table(
    "active_characters",
    metadata,
    _number("guild_id", key=True),
    _number("table_id", key=True),
    _number("member", key=True),
    _character(),
    # Where it was made active, so that a table opened there later starts with its party.
    _number("channel"),
    _number("category", optional=True),
    Index("active_by_character", "character_id"),
)

# Each character that is or has been in a table's party, so that its SysAdmins can bring one back.
party_history = Table(
    "party_history",
    metadata,
    _character(key=True),
    _number("table_id", key=True),
    _number("guild_id"),
    Index("party_history_by_table", "guild_id", "table_id"),
)

# Who is present in a channel or thread. Of a member's characters there, they roll as the lowest in `place`.
scenes = Table(
    "scenes",
    metadata,
    _character(key=True),
    _number("channel", key=True),
    _number("guild_id"),
    _number("table_id"),
    _number("place"),
    Index("scenes_by_table", "guild_id", "table_id", "channel"),
)

# A member's saved lines, in one row so that the query that starts every command can bring them along.
saved_lines = Table(
    "saved_lines", metadata, _number("guild_id", key=True), _number("member", key=True), _text("record")
)

revisions = Table(
    "revisions",
    metadata,
    _character(key=True),
    _number("version", key=True),
    _number("guild_id"),
    _number("change_id"),
    _number("changed_by", optional=True),
    _number("changed_at"),
    _text("name"),
    _text("sheet", optional=True),
    _number("undoable"),
    Index("revisions_by_guild", "guild_id"),
)

status_changes = Table(
    "status_changes",
    metadata,
    _id(),
    _character(),
    _number("guild_id"),
    _number("version"),
    _number("table_id"),
    _number("made_at"),
    _number("change_id", optional=True),
    _number("changed_by", optional=True),
    _number("roll", optional=True),
    _number("fight", optional=True),
    _number("round", optional=True),
    _text("difference"),
    Index("status_changes_by_character", "character_id", "version"),
    Index("status_changes_by_cause", "guild_id", "fight", "round"),
)

# What each member last did to characters, so that a bare Undo never reaches past it.
changes = Table(
    "changes",
    metadata,
    _id(),
    _number("guild_id"),
    _number("member"),
    _number("made_at"),
    _text("kind"),
    Index("changes_by_member", "guild_id", "member"),
)

rolls = Table(
    "rolls",
    metadata,
    _id(),
    _number("guild_id"),
    _number("table_id"),
    _number("message", optional=True),
    _number("channel"),
    _number("visible_in"),
    _text("rollers"),
    _text("faces"),
    _text("mentions"),
    _text("record"),
    _text("token", optional=True),  # its interaction's, until its card is known to have arrived
    Index("rolls_by_table", "guild_id", "table_id", "id", "visible_in", "faces"),  # /stats reads only this
    _index_where_set("rolls_not_shown", "token"),
)

hidden_rolls = Table(
    "hidden_rolls",
    metadata,
    _id(),
    _number("guild_id"),
    _number("table_id"),
    _text("mentions"),
    _text("record"),
    Index("hidden_rolls_by_table", "guild_id", "table_id", "id"),
)

outbox = Table(
    "outbox",
    metadata,
    _id(),
    _number("guild_id"),
    _number("table_id"),
    _text("kind"),
    _text("subject"),
    _number("about", optional=True),
    _number("channel"),
    _number("member", optional=True),
    _text("token", optional=True),
    _text("messages"),
    _number("made_at"),
    _number("due_at", optional=True),
    _number("attempts"),
    _number("version"),
    _text("digest", optional=True),
    Index("outbox_by_record", "guild_id", "about"),
    _index_where_set("outbox_by_due_time", "due_at"),
    _index_where("outbox_waiting", "messages = '' AND due_at IS NULL", "guild_id", "member"),
)

prompts = Table(
    "prompts",
    metadata,
    _id(),
    _number("guild_id"),
    _number("table_id"),
    _text("mentions"),
    _text("record"),
    _number("channel", optional=True),
    _number("message", optional=True),
    _number("changed_at"),
    Index("prompts_by_table", "guild_id", "table_id"),
)

fights = Table(
    "fights",
    metadata,
    _id(),
    _number("guild_id"),
    _number("table_id"),
    _number("channel"),
    _text("record"),
    _number("changed_at"),
    Index("fights_by_channel", "guild_id", "channel"),
)

drafts = Table(
    "drafts",
    metadata,
    _id(),
    _number("guild_id"),
    _number("member"),
    _number("made_at"),
    _text("record"),
    Index("drafts_by_member", "guild_id", "member"),
)

# Whose rolls are being erased a slice at a time: a member's, a table's or all. No query shows them.
erasing = Table(
    "erasing",
    metadata,
    _number("guild_id", key=True),
    _number("up_to", key=True),  # the newest roll that it covers
    _text("mention", optional=True),
    _number("only_table", optional=True),
)

# The interactions and imports that have made their change, so that none makes a second.
handled = Table("handled", metadata, _id(), _number("guild_id"), _number("made_at"))

departures = Table("departures", metadata, _number("guild_id", key=True), _number("left_at"))

PER_SERVER = [table for table in metadata.sorted_tables if "guild_id" in table.c]
