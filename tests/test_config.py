import os
import re
import ssl
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from bot import config
from bot.config import Settings
from bot.errors import SetupError
from bot.hosting import explaining_discord

EXAMPLE = Path(__file__).parents[1] / "config.example.toml"


@pytest.fixture
def file(tmp_path, monkeypatch):
    for name in [each for each in os.environ if each.startswith(("CHECKWRIGHT_", "DISCORD_TOKEN"))]:
        monkeypatch.delenv(name)
    return tmp_path / "config.toml"


def test_the_example_explains_every_key_and_loads_with_them_all_on(file):
    file.write_text(re.sub(r"(?m)^# (\w+ = )", r"\1", EXAMPLE.read_text("utf-8")), "utf-8")
    assert config.load(file).model_fields_set == set(Settings.model_fields)


def test_the_command_line_beats_the_environment_which_beats_the_file(file, monkeypatch):
    file.write_bytes(b'\xef\xbb\xbftoken = "a"\r\nflood_limit = 5\r\nshard_count = 2\r\n')
    monkeypatch.setenv("DISCORD_TOKEN", "Bot b\n")
    monkeypatch.setenv("CHECKWRIGHT_SHARD_COUNT", "3")
    monkeypatch.setenv("CHECKWRIGHT_SHARD_IDS", "2, 1")
    settings = config.load(file, shard_count=4)
    assert (settings.token.get_secret_value(), settings.flood_limit) == ("b", 5)
    assert (settings.shard_count, settings.shard_ids) == (4, [1, 2])


def test_the_working_folders_file_comes_before_the_users(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    assert config.config_path(None) != file
    file.touch()
    assert config.config_path(None) == file


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('tokn = "s3cret"', "Did you mean token"),
        ("token = s3cret", "line 1.*straight quotes"),
        ('token = "s3cret é"', "copy it again"),
        ('flood_limit = "s3cret"', "flood_limit is wrong"),
        ("shard_ids = [0]", "needs shard_count"),
    ],
)
def test_mistakes_are_named_without_the_value(file, text, said):
    file.write_text(text, "utf-8")
    with pytest.raises(SetupError, match=said) as error:
        config.load(file)
    assert "s3cret" not in str(error.value)


def test_saving_a_token_keeps_the_other_settings(file):
    file.write_text('flood_limit = 5\ntoken = ""\n')
    config.save_token(file, "abc")
    settings = config.load(file)
    assert (settings.token.get_secret_value(), settings.flood_limit) == ("abc", 5)


def test_a_hosts_database_url_is_not_passed_over_in_silence(file, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: file.parent)
    monkeypatch.setenv("DATABASE_URL", "postgres://u:s3cret@h/d")
    with pytest.raises(SetupError, match=r"CHECKWRIGHT_DATABASE_URL.*SQLite") as error:
        config.load(file)
    assert "s3cret" not in str(error.value)
    (file.parent / "checkwright.sqlite3").touch()
    assert config.load(file).database_url.endswith("checkwright.sqlite3")


def test_a_certificate_error_is_named():
    connection = SimpleNamespace(host="discord.com", port=443, is_ssl=True)
    error = aiohttp.ClientConnectorCertificateError(connection, ssl.SSLCertVerificationError())
    with pytest.raises(SetupError, match="certificate"), explaining_discord():
        raise error
