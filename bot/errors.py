"""The errors that are the host's to fix, and the log that the host reads."""

import logging

log = logging.getLogger("checkwright")


class StoreError(Exception):
    """The database is locked, full, unreachable or unusable."""


class SetupError(Exception):
    """The bot can't start. The message says what to fix, and holds no token or password."""
