"""The bot as a process: starting, saying plainly why it can't, and stopping without losing an answer."""

import asyncio
import gc
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

import aiohttp
import discord

from bot.client import Checkwright, invite_link
from bot.config import Settings
from bot.delivery.transport import application_of
from bot.errors import SetupError, StoreError, log
from bot.store.migrate import as_only_writer, migrate, opened
from bot.store.upkeep import set_application

PORTAL = "https://discord.com/developers/applications"
_FINISH_SECONDS = 8


def stop_signal() -> "asyncio.Task[object]":
    """Return a task that ends at SIGTERM or Ctrl-C. The loop's own signal handlers don't exist on Windows."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return asyncio.create_task(stop.wait())


async def run(settings: Settings) -> None:
    stopping = stop_signal()
    async with _migrated(settings), Checkwright(settings) as bot:
        if bot.store.database.path and bot.shards_here.leave_others:
            raise SetupError(
                "Only one process may write to a SQLite database. Run every shard in this one, or move to "
                "PostgreSQL as docs/hosting.md says."
            )
        serving = asyncio.create_task(_serve(bot, settings))
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            return serving.result()
        log.info("Finishing what is under way.")
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.admission.close(), _FINISH_SECONDS)
        serving.cancel()
    return None


@contextmanager
def explaining_the_database() -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise SetupError(f"The database can't be used: {error}") from None


@contextmanager
def explaining_discord() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(
            f"Discord rejected the token. Get a new one at {PORTAL} (your application, Bot, Reset Token), "
            "and put it in DISCORD_TOKEN or config.toml."
        ) from None
    except discord.ConnectionClosed as error:
        raise SetupError(
            f"Discord closed the connection with code {error.code}. Check the token and shards."
        ) from None
    except discord.HTTPException as error:
        raise SetupError(
            f"Discord answered with an error ({error.status}). Try again in a few minutes."
        ) from None
    except discord.RateLimited as error:
        raise SetupError(f"Discord asks for a wait. Try again in {error.retry_after:.0f} seconds.") from None
    except aiohttp.ClientSSLError as error:
        raise SetupError(
            f"Discord's certificate can't be verified here: {error.__cause__ or type(error).__name__}. "
            "Update this machine's certificates (with python.org's macOS build, run its Install Certificates "
            "script), and check its clock and any proxy."
        ) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise SetupError(
            "Discord can't be reached. Check this machine's network, DNS and firewall."
        ) from None


async def identify(settings: Settings) -> discord.Client:
    """Log in and out, and return the client, which then knows whose token it is."""
    if not settings.token.get_secret_value():
        raise SetupError(
            f"There is no token. Get one at {PORTAL}, and put it in DISCORD_TOKEN or config.toml."
        )
    with explaining_discord():
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(settings.token.get_secret_value())
    return client


async def adopt(settings: Settings) -> str:
    """Give the database to the token's application, and return that bot's name."""
    client = await identify(settings)
    async with _migrated(settings), opened(settings.database_url) as database:
        await set_application(database, application_of(client))
    return str(client.user)


@asynccontextmanager
async def _migrated(settings: Settings) -> AsyncIterator[None]:
    with explaining_the_database():
        async with as_only_writer(settings.database_url):
            await migrate(settings.database_url)
            yield


async def _serve(bot: Checkwright, settings: Settings) -> None:
    sys.setswitchinterval(0.0005)  # so that a busy thread soon lets the event loop run
    with explaining_discord(), explaining_the_database():
        await bot.login(settings.token.get_secret_value())
        print(f"Checkwright is running as {bot.user}. Its data is in {bot.store.database.name}.")
        print(f"Invite it to a server: {invite_link(application_of(bot))}", flush=True)
        tuning = asyncio.create_task(_tune_garbage_collector(bot))
        try:
            await bot.connect()
        finally:
            tuning.cancel()


async def _tune_garbage_collector(bot: Checkwright) -> None:
    """Make garbage collection rarer.

    By default Python looks for garbage every 700 objects, and now and then through every cached server.
    The middle generation is kept small, so that an import's objects are never all looked through at once.
    """
    gc.set_threshold(20_000, 3, 25)
    await bot.wait_until_ready()
    gc.collect()
    gc.freeze()
