"""The real command line, with dice that always show 4, and a clock that starts at the time in STARTS_AT."""

import os
import secrets
import time
from datetime import timedelta

import discord

from bot.cli import app


def main():
    secrets.randbelow = lambda _sides: 3
    real_now, shift = discord.utils.utcnow, timedelta(seconds=int(os.environ["STARTS_AT"]) - time.time())
    discord.utils.utcnow = lambda: real_now() + shift
    app()
