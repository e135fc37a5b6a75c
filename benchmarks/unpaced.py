"""The real command line, but opening direct messages at once. At their pace a burst takes minutes."""

from bot.cli import app
from bot.delivery import direct_messages


def main():
    direct_messages.IN_SECONDS = 0.001
    app()
