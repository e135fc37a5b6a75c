"""The real command line, with dice that always show 4 and retries that don't keep a test waiting."""

import secrets

from bot.cli import app
from bot.play.messages import sending


def main():
    secrets.randbelow = lambda _sides: 3
    sending.RETRY_SECONDS = (1,) * len(sending.RETRY_SECONDS)
    app()
