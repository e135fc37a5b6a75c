"""The third format. It works on plain rows and JSON, so that later changes to the records can't reach it."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

HOLDING_CONDITIONS = {"characters": "sheet", "revisions": "sheet", "outbox": "subject", "drafts": "record"}
EXPIRING_LINK = re.compile(
    r"(https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/[\w-]*attachments/[^?]*)\?.*"
)


def upgrade() -> None:
    op.add_column("outbox", sa.Column("digest", sa.Text))
    keep_portraits_from_expiring()
    rename_field("is_new", "skips_next_tick")


def rename_field(old: str, new: str) -> None:
    """Rename a condition's field wherever sheets are kept. In a JSON string its quotes would be escaped."""
    for name, column in HOLDING_CONDITIONS.items():
        table = sa.table(name, sa.column(column, sa.Text))
        renamed = sa.func.replace(table.c[column], f',"{old}":', f',"{new}":')
        has_it = table.c[column].contains(f',"{old}":', autoescape=True)
        op.execute(table.update().where(has_it).values({column: renamed}))


def keep_portraits_from_expiring() -> None:
    characters = sa.table("characters", sa.column("id", sa.BigInteger), sa.column("portrait"))
    signed = sa.select(characters).where(characters.c.portrait.contains("?"))
    for id_, portrait in op.get_bind().execute(signed).all():
        if found := EXPIRING_LINK.fullmatch(portrait):
            op.execute(characters.update().where(characters.c.id == id_).values(portrait=found[1]))
