"""The tables. Columns are integers and text only, so rows copy between SQLite and PostgreSQL as they are."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, MetaData, Table, Text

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


tables = Table("tables", metadata, _number("guild_id", key=True), _number("place", key=True), _text("record"))

characters = Table(
    "characters",
    metadata,
    _id(),
    _number("guild_id"),
    _number("owner", optional=True),
    _number("home", optional=True),
    _text("name"),
    _text("sheet"),
    _number("version"),
    _number("changed_by", optional=True),
    _number("changed_at"),
    _number("deleted_at", optional=True),
    Index("characters_by_owner", "guild_id", "owner"),
)

seats = Table(
    "seats",
    metadata,
    _number("guild_id", key=True),
    _number("place", key=True),
    _number("member", key=True),
    _character(),
    # Where the seat was taken, so that a table opened there later starts with its party.
    _number("channel"),
    _number("category", optional=True),
    Index("seats_by_character", "character_id"),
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

rolls = Table(
    "rolls",
    metadata,
    _id(),
    _number("guild_id"),
    _number("place"),
    _number("message", optional=True),
    _number("character_id", optional=True),
    _text("name"),
    _text("mentions"),
    _text("record"),
    Index("rolls_by_table", "guild_id", "place", "id"),
)

hidden_rolls = Table(
    "hidden_rolls",
    metadata,
    _id(),
    _number("guild_id"),
    _number("place"),
    _text("mentions"),
    _text("record"),
    Index("hidden_rolls_by_table", "guild_id", "place", "id"),
)

unread = Table(
    "unread",
    metadata,
    _number("guild_id", key=True),
    _number("place", key=True),
    _number("member", key=True),
    _number("roll_id", key=True),
)

prompts = Table(
    "prompts",
    metadata,
    _id(),
    _number("guild_id"),
    _number("place"),
    _text("mentions"),
    _text("record"),
    Index("prompts_by_table", "guild_id", "place"),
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

departures = Table("departures", metadata, _number("guild_id", key=True), _number("left_at"))
