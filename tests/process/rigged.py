"""The real command line, with dice that always show 4 and retries and deadlines of a few seconds."""

import secrets

from bot import client
from bot.cli import app
from bot.play.messages import sending
from bot.rules.text import times


def main():
    secrets.randbelow = lambda _sides: 3
    sending.RETRY_SECONDS = (1,) * len(sending.RETRY_SECONDS)
    times.deadline = lambda _typed: 7
    client.SYNC_AGAIN_SECONDS = 1
    app()
