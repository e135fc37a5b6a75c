"""`checkwright doctor`: look at the database and the token, and change nothing."""

import os
from collections.abc import AsyncIterator

import discord

from bot.client import invite_link
from bot.config import Settings, SetupError
from bot.hosting import PORTAL, explaining_discord, explaining_the_database
from bot.store.migrate import examine, formats, opened


async def findings(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    """For each part, whether it is well, and what there is to say."""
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
    if not settings.token.get_secret_value():
        raise SetupError(
            f"There is no token. Get one at {PORTAL}, and put it in DISCORD_TOKEN or config.toml."
        )
    with explaining_discord():
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(settings.token.get_secret_value())
    if client.application and client.application.interactions_endpoint_url:
        raise SetupError(
            f"Commands go to an Interactions Endpoint URL, not to this bot. Clear it at {PORTAL}."
        )
    return f"The token belongs to {client.user}. Invite it with {invite_link(client.application_id or 0)}"
