"""Settings, from the command line, the environment and config.toml, in that order."""

import json
import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Self

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict
from rapidfuzz import process

from bot.errors import SetupError

_PREFIX = "CHECKWRIGHT_"
_FILE = "config.toml"


def _default_database() -> str:
    return str(platformdirs.user_data_path("checkwright", appauthor=False) / "checkwright.sqlite3")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True)

    token: SecretStr = SecretStr("")
    database_url: str = Field(default_factory=_default_database, min_length=1, repr=False)
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = Field(None, min_length=1)
    flood_limit: int = Field(60, ge=1)

    @field_validator("token")
    @classmethod
    def _as_pasted(cls, token: SecretStr) -> SecretStr:
        pasted = token.get_secret_value().strip().strip("\"'").removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]*", pasted):
            raise ValueError("it holds a space or an odd character, so copy it again")
        return SecretStr(pasted)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _comma_separated(cls, ids: object) -> object:
        return ids.strip("[]").split(",") if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shard_ids is not None:
            if self.shard_count is None:
                raise ValueError("shard_ids needs shard_count too")
            if not set(self.shard_ids) <= set(range(self.shard_count)):
                raise ValueError(f"shard_ids must be from 0 to {self.shard_count - 1}")
            self.shard_ids = sorted(set(self.shard_ids))
        return self


def config_path(given: Path | None) -> Path:
    """Return the file to read, or to save a token in. Only one that was named has to exist."""
    if given and not given.is_file():
        raise SetupError(f"There is no file {given}. Copy config.example.toml there, or drop --config.")
    local = Path(_FILE).absolute()
    return given or (
        local if local.is_file() else platformdirs.user_config_path("checkwright", appauthor=False) / _FILE
    )


def load(path: Path, **overrides: object) -> Settings:
    in_file = _read(path)
    for key in in_file:
        _check_known(key, key, f"in {path}")
    for variable in os.environ:
        if variable.startswith(_PREFIX):
            _check_known(variable.removeprefix(_PREFIX).lower(), variable, "in the environment")
    given: dict[str, Any] = {"token": os.environ.get("DISCORD_TOKEN") or None, **overrides}
    given = {key: value for key, value in given.items() if value is not None}
    try:
        settings = Settings(**in_file | EnvSettingsSource(Settings)() | given)
    except ValidationError as error:
        first = error.errors()[0]
        which = (
            f"The setting {first['loc'][0]} is wrong" if first["loc"] else "The settings don't fit together"
        )
        raise SetupError(f"{which}: {first['msg'].removeprefix('Value error, ')}.") from None
    _check_database_is_chosen(settings)
    return settings


def save_token(path: Path, token: str) -> None:
    """Keep the rest of the file, and make it readable by its owner alone before the token goes in."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.chmod(0o600)
        rest = re.sub(r"(?m)^\s*token\s*=.*\n?", "", path.read_text("utf-8-sig"))
        path.write_text(f"token = {json.dumps(token)}\n{rest}", "utf-8")
    except OSError as error:
        raise SetupError(
            f"The token can't be saved in {path}: {error.strerror}. Set DISCORD_TOKEN instead."
        ) from None


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
    except OSError as error:
        raise SetupError(f"{path} can't be read: {error.strerror}.") from None
    except UnicodeError:
        raise SetupError(f"{path} isn't saved as UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        hint = 'Text goes in straight quotes, as in token = "abc", and a Windows path in single ones.'
        raise SetupError(f"{path} isn't valid TOML: {error}. {hint}") from None


def _check_database_is_chosen(settings: Settings) -> None:
    """Refuse to pick between DATABASE_URL and a new SQLite file.

    Hosts that set it often wipe the disk at each restart, but it may be another program's.
    """
    chosen = "database_url" in settings.model_fields_set or Path(settings.database_url).exists()
    if os.environ.get("DATABASE_URL") and not chosen:
        raise SetupError(
            f"DATABASE_URL is set, but Checkwright reads {_PREFIX}DATABASE_URL. Set that to the same value "
            f"to use that database, or to {settings.database_url} to keep the data in a SQLite file."
        )


def _check_known(key: str, as_typed: str, where: str) -> None:
    if key not in Settings.model_fields:
        known = list(Settings.model_fields)
        close = process.extractOne(key.lower(), known, score_cutoff=70)
        fix = f"Did you mean {close[0]}?" if close else f"The settings are {', '.join(known)}."
        raise SetupError(f"{as_typed} {where} isn't a setting. {fix}")
