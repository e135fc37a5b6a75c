"""A new server's first steps."""

from dataclasses import dataclass

from bot.play import db
from bot.play.messages import outbox
from bot.play.messages.outbox import Subject
from bot.play.request import Job, Request
from bot.play.tables import settings
from bot.records.table import SERVER_TABLE, Table
from bot.rules.games import Rules
from bot.rules.refusal import Refusal


@dataclass(frozen=True)
class Welcome(Subject, kind="welcome"):
    if_undelivered = "drop"  # /help says it too


async def joined(job: Job, channel: int | None) -> None:
    """End any grace period for a server's data. If the bot is new there, owe a welcome in `channel`."""
    async with db.writing(job) as server:
        if channel and await server.mark_known():
            await outbox.post(server, job, SERVER_TABLE, Welcome(), channel)
        await server.mark_present()


async def table_to_run(request: Request) -> Table:
    """Return this table, if the member may become its first SysAdmin."""
    table = await settings.here(request)
    if table.sysadmins:
        raise Refusal(
            "This table has its SysAdmin already. /table show names them, and /table setup changes it."
        )
    if not request.manages_server:
        raise Refusal(
            "That takes the Manage Server permission. Ask someone who has it to name you with /table setup."
        )
    return table


async def run_a_game(request: Request, rules: Rules) -> None:
    table = await table_to_run(request)
    await settings.set_up(request, request.member, rules, table.scope, only_if_new=True)
