"""A database belongs to one Discord application. Another would take all of its servers for departed."""

from bot.errors import SetupError, log
from bot.play.tables.retention import Presence
from bot.store import upkeep
from bot.store.engine.database import Database


async def check(database: Database, application: int) -> None:
    """Refuse another application's database."""
    owner = await upkeep.application(database)
    if owner not in (None, application):
        raise SetupError(
            f"The database at {database.name} belongs to the Discord application {owner}, but this token is "
            f"for {application}. Use that application's token, or another database_url. To move the data to "
            "this one on purpose, run: checkwright adopt"
        )


async def claim_if_empty(database: Database, application: int) -> None:
    if await upkeep.application(database) is None and not await upkeep.known_servers(database):
        await upkeep.set_application(database, application)


async def claim_if_recognised(database: Database, application: int, presence: Presence) -> bool:
    """Return whether the database is this application's.

    One that names no application is claimed if the bot is in most of its servers.
    """
    if owner := await upkeep.application(database):
        return owner == application
    departed = await upkeep.departures(database)
    seen = [presence.is_in(guild) for guild in await upkeep.known_servers(database) if guild not in departed]
    if seen.count(True) <= seen.count(False):
        log.warning(
            "This bot is not in most of the database's servers, so the token may be another application's, "
            "and no server's data will be erased. If the token is right, run: checkwright adopt"
        )
        return False
    await upkeep.set_application(database, application)
    return True
