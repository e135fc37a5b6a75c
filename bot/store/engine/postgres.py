"""Connecting to PostgreSQL with a URL as a hosting service gives it."""

from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Self
from urllib.parse import parse_qsl, unquote, urlencode

from sqlalchemy import event
from sqlalchemy.engine.interfaces import AdaptedConnection
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import StoreError

GIVE_UP_SECONDS = 20  # enough for a server on another continent
_CONNECT_SECONDS = 10
# Services put these in their URLs for other drivers; asyncpg would send them on as server settings.
_IGNORED = ("channel_binding", "connect_timeout", "schema", "supa")
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


@dataclass(frozen=True)
class Address:
    """A URL with its password held apart, so that no URL parser can quote it in an error."""

    name: str
    dsn: str
    password: str | None = field(repr=False)

    @classmethod
    def parse(cls, after_scheme: str) -> Self:
        login, _, rest = after_scheme.rpartition("@")
        user, _, password = login.partition(":")
        location, _, query = rest.partition("?")
        options = {name: value for name, value in parse_qsl(query) if name not in _IGNORED}
        if not all(port.isdecimal() for port in _ports(location)) or "password=" in login:
            raise StoreError("database_url must read like postgresql://user:password@host:5432/name.")
        if options.pop("pgbouncer", "false") != "false":
            raise StoreError(
                "database_url has pgbouncer=true, but a pooler in transaction mode can't run prepared "
                "statements. Use the direct or session-mode URL, without that option."
            )
        if ssl := options.pop("ssl", ""):
            options.setdefault("sslmode", _SSL_MODES.get(ssl, ssl))
        password = options.pop("password", "") or unquote(password)
        dsn = f"postgresql://{f'{user}@' if user else ''}{location}?{urlencode(options)}"
        return cls(f"postgresql://{location}", dsn, password or None)

    def explain(self, cause: str) -> str:
        """Add to a failure to connect the likely fix, if the password is still in a template's brackets."""
        if self.password and self.password[0] + self.password[-1] == "[]":
            return f"{cause}. Its password is in [brackets]: if those aren't part of it, take them off."
        return cause


def engine(address: Address, lock_seconds: float | None, **options: object) -> AsyncEngine:
    """Make an engine. With no `lock_seconds`, its statements wait for as long as they take."""
    if not find_spec("asyncpg"):
        raise StoreError('PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"')
    made = create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            "dsn": address.dsn,
            "password": address.password,
            "timeout": _CONNECT_SECONDS,
            "command_timeout": lock_seconds and GIVE_UP_SECONDS,
        },
        pool_size=5,
        max_overflow=0,
        pool_timeout=GIVE_UP_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
        **options,
    )

    @event.listens_for(made.sync_engine, "connect")
    def configure(connection: AdaptedConnection, _record: object) -> None:
        milliseconds = 0 if lock_seconds is None else round(lock_seconds * 1000)  # 0 is no limit
        connection.run_async(lambda driver: driver.execute(f"SET lock_timeout = {milliseconds}"))

    return made


def _ports(location: str) -> list[str]:
    hosts = (host.rpartition("]")[2] for host in location.partition("/")[0].split(","))
    return [host.partition(":")[2] for host in hosts if ":" in host]
