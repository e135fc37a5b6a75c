"""`checkwright doctor`: look at the database and the token, and change nothing."""

import os
from collections.abc import AsyncIterator
from contextlib import suppress

from bot.client import invite_link
from bot.config import Settings
from bot.delivery.transport import application_of
from bot.errors import SetupError, StoreError
from bot.hosting import PORTAL, explaining_the_database, identify
from bot.play.tables import ownership
from bot.store.migrate import examine, formats, opened


async def findings(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    """Yield, for each check, whether it passed and what to tell the host."""
    for check in (_database, _token):
        try:
            yield True, await check(settings)
        except SetupError as error:
            yield False, str(error)


async def _database(settings: Settings) -> str:
    with explaining_the_database():
        async with opened(settings.database_url) as database:
            if database.path:
                nearest = next(path for path in (database.path, *database.path.parents) if path.exists())
                if not os.access(nearest, os.W_OK) or (nearest != database.path and not nearest.is_dir()):
                    raise SetupError(f"The database can't be written: fix {nearest}, or set database_url.")
                if nearest != database.path:
                    return f"The database will be created at {database.name}."
            found = await examine(database)
    state = "is up to date" if found == formats()[0] else "will be migrated at the next start"
    return f"The database at {database.name} {state}."


async def _token(settings: Settings) -> str:
    client = await identify(settings)
    if client.application and client.application.interactions_endpoint_url:
        raise SetupError(
            f"Commands go to an Interactions Endpoint URL, not to this bot. Clear it at {PORTAL}."
        )
    with suppress(StoreError):  # which the first finding has reported
        async with opened(settings.database_url) as database:
            if (not database.path or database.path.exists()) and await examine(database) == formats()[0]:
                await ownership.check(database, application_of(client))
    return f"The token belongs to {client.user}. Invite it with {invite_link(application_of(client))}"
