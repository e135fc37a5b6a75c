"""The `checkwright` command."""

import asyncio
import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import discord
import typer

from bot import config as configuration
from bot import doctor as diagnosis
from bot import hosting
from bot.config import Settings
from bot.errors import SetupError
from bot.rules import limits
from bot.store import backup as backups

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Config = Annotated[Path | None, typer.Option(help="The settings file.", metavar="FILE", show_default=False)]
ShardIds = Annotated[str | None, typer.Option(help="The shards to run here, as in 0,1.", metavar="IDS")]
ShardCount = Annotated[int | None, typer.Option(help="How many shards there are in all.", metavar="N")]

_TOKEN_STEPS = f"""Checkwright needs a bot token from Discord:
  1. Open {hosting.PORTAL} and choose New Application.
  2. Under Bot, choose Reset Token and copy it."""


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context, config: Config = None, shard_ids: ShardIds = None, shard_count: ShardCount = None
) -> None:
    """A Discord dice bot for The System and LIMITLESS. With no command, it runs."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # redirected output may be in an encoding with no emoji
        sys.stdout.reconfigure(errors="backslashreplace")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    given = {"config": config, "shard_ids": shard_ids, "shard_count": shard_count}
    if context.invoked_subcommand is None:
        run(config, shard_ids, shard_count)
    else:
        # So that an option means the same before the command as after it.
        context.default_map = {
            context.invoked_subcommand: {name: value for name, value in given.items() if value is not None}
        }


@app.command()
def run(config: Config = None, shard_ids: ShardIds = None, shard_count: ShardCount = None) -> None:
    """Run the bot."""
    with _exit_on_setup_error():
        path = configuration.config_path(config)
        settings = configuration.load(path, shard_ids=shard_ids, shard_count=shard_count)
        if not settings.token.get_secret_value():
            token = _ask_for_token()
            if not token:
                return demo()
            settings = configuration.load(path, shard_ids=shard_ids, shard_count=shard_count, token=token)
            configuration.save_token(path, settings.token.get_secret_value())
            typer.echo(f"Saved in {path}, where only you can read it.")
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
        logging.getLogger("checkwright").setLevel(logging.INFO)
        return asyncio.run(hosting.run(settings))


@app.command()
def demo(
    port: Annotated[int, typer.Option(help="The port to serve on; any free one by default.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    new: Annotated[bool, typer.Option("--new", help="Start at the welcome, with no table.")] = False,
) -> None:
    """Try the bot in a simulated Discord, in your browser. No token is needed."""
    with _exit_on_setup_error():
        if not find_spec("simcord"):
            raise SetupError('The demo needs SimCord. In the checkout, run: pip install ".[demo]"')
        from bot.demo import serve  # an optional extra

        asyncio.run(serve(port, open_browser=browser, is_new=new))


@app.command()
def doctor(config: Config = None) -> None:
    """Check the settings, database and token; say what to fix."""

    async def examine(settings: Settings) -> bool:
        well = True
        async for fine, finding in diagnosis.findings(settings):
            typer.echo(f"{'ok ' if fine else 'FIX'}  {finding}")
            well &= fine
        return well

    with _exit_on_setup_error():
        path = configuration.config_path(config)
        settings = configuration.load(path)
    typer.echo(f"ok   The settings are valid ({path if path.exists() else 'there is no config.toml'}).")
    raise typer.Exit(0 if asyncio.run(examine(settings)) else 1)


@app.command()
def backup(file: Path, config: Config = None) -> None:
    """Copy the database to FILE. The bot can keep running."""
    with _exit_on_setup_error(), hosting.explaining_the_database():
        if file.exists() or not file.parent.is_dir():
            raise SetupError(
                f"{file} exists already, or its folder doesn't. Name a new file in a folder that does."
            )
        asyncio.run(backups.back_up(_settings(config).database_url, file))
    typer.echo(f"Backed up to {file}.")


@app.command()
def restore(file: Path, config: Config = None) -> None:
    """Fill an empty database from the backup in FILE."""
    with _exit_on_setup_error(), hosting.explaining_the_database():
        if not file.is_file():
            raise SetupError(f"There is no file {file}. Name one made by: checkwright backup FILE")
        asyncio.run(backups.restore(file, _settings(config).database_url))
    typer.echo(f"Restored from {file}.")


@app.command()
def adopt(config: Config = None) -> None:
    """Move the database to the Discord application whose token is set."""
    with _exit_on_setup_error():
        name = asyncio.run(hosting.adopt(_settings(config)))
    typer.echo(
        f"The database now belongs to {name}. Invite that bot to each of your servers within "
        f"{limits.GRACE_DAYS} days of starting it, or that server's data is erased."
    )


def _settings(config: Path | None) -> Settings:
    return configuration.load(configuration.config_path(config))


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        raise SetupError(
            f'{_TOKEN_STEPS}\nThen set DISCORD_TOKEN, or put it in config.toml as token = "...".\n'
            "To try the bot without one, run: checkwright demo"
        )
    typer.echo(_TOKEN_STEPS)
    prompt = "Paste it here (it won't show), or press Enter to try the demo"
    return str(typer.prompt(prompt, default="", hide_input=True, show_default=False)).strip()


@contextmanager
def _exit_on_setup_error() -> Iterator[None]:
    try:
        yield
    except (SetupError, OSError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
