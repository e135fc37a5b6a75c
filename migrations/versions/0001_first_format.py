"""The first format."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def row_id() -> sa.Column[Any]:
    kind = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    return sa.Column("id", kind, primary_key=True, autoincrement=False)


def key(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False) for name in names]


def numbers(*names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.BigInteger, nullable=nullable) for name in names]


def texts(*names: str, nullable: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Text, nullable=nullable) for name in names]


def of_a_character() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["character_id"], ["characters.id"], ondelete="CASCADE")


def upgrade() -> None:
    op.create_table("tables", *key("guild_id", "place"), *texts("record"))
    op.create_table(
        "characters",
        row_id(),
        *numbers("guild_id", "version", "changed_at"),
        *numbers("owner", "home", "changed_by", "deleted_at", nullable=True),
        *texts("name", "sheet"),
    )
    op.create_table(
        "seats",
        *key("guild_id", "place", "member"),
        *numbers("character_id", "channel"),
        *numbers("category", nullable=True),
        of_a_character(),
    )
    op.create_table(
        "revisions",
        *key("character_id", "version"),
        *numbers("guild_id", "change_id", "changed_at", "undoable"),
        *numbers("changed_by", nullable=True),
        *texts("name"),
        *texts("sheet", nullable=True),
        of_a_character(),
    )
    op.create_table(
        "rolls",
        row_id(),
        *numbers("guild_id", "place"),
        *numbers("message", "character_id", nullable=True),
        *texts("name", "mentions", "record"),
    )
    op.create_table("hidden_rolls", row_id(), *numbers("guild_id", "place"), *texts("mentions", "record"))
    op.create_table("unread", *key("guild_id", "place", "member", "roll_id"))
    op.create_table("prompts", row_id(), *numbers("guild_id", "place"), *texts("mentions", "record"))
    op.create_table("drafts", row_id(), *numbers("guild_id", "member", "made_at"), *texts("record"))
    op.create_table("departures", *key("guild_id"), *numbers("left_at"))

    op.create_index("characters_by_owner", "characters", ["guild_id", "owner"])
    op.create_index("seats_by_character", "seats", ["character_id"])
    op.create_index("revisions_by_guild", "revisions", ["guild_id"])
    op.create_index("rolls_by_table", "rolls", ["guild_id", "place", "id"])
    op.create_index("hidden_rolls_by_table", "hidden_rolls", ["guild_id", "place", "id"])
    op.create_index("prompts_by_table", "prompts", ["guild_id", "place"])
    op.create_index("drafts_by_member", "drafts", ["guild_id", "member"])
