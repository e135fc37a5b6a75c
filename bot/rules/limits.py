"""Every limit on what users bring. The table in docs/commands.md is made from these."""

from collections.abc import Sized

from bot.rules.refusal import Refusal, quote

NAME = 64
NOTE = 200
SHEET_NOTES = 2000
LINE = 300
LINK = 500
SAVED_LINES = 50
DEADLINE_MINUTES, DEADLINE_DAYS = 5, 30
TELLING = 1500
FORM_BOX = 4000  # Discord's own
ATTRIBUTES = 32
ABILITIES = 200
AUGMENTS = 200
CONDITIONS = 30  # and burdens
COUNTERS = 12
COUNT = 99_999
ROUNDS = 99
EFFECTS = 8  # with costs, in one line
EFFECT = 200  # characters, on a sheet
TARGETS = 20
COMPANIONS = 5
EXTRA_DICE = 20  # Luck, and net Advantage
NUMBER = 999
CHARACTERS = 50
NPCS = 500
APPROACHES = 15  # three rows of buttons, which leaves two for running the board
CALLED = 50
SYSADMINS = 25
FILE_BYTES = 2 * 1024 * 1024
FILE_CHARACTERS = 500
FREE_DICE = 200
SIDES = 1000
TERMS = 20
BRACKETS = 10
REPEATS = 20
FREE_TOTAL = 10**9
UNDO_DAYS = 30
DRAFT_DAYS = 7
PROMPT_DAYS = 180  # how long a call or challenge is kept after it last changed
GRACE_DAYS = 30  # how long data outlives the bot's removal, a table's channel, or an upgrade
IDLE_DAYS = 365  # how long a server that has the commands without the bot counts as playing


def within(what: str, value: int, low: int = -NUMBER, high: int = NUMBER) -> int:
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low} to {high}, not {value}.")
    return value


def whole(digits: str) -> int:
    """Read an optional sign and digits, refusing a flood of them before converting it."""
    digits = "".join(digits.split())
    if len(digits) > 18:
        raise Refusal(f"{quote(digits)} is too large: numbers stop at {NUMBER}.")
    return int(digits)


def at_most(what: str, items: Sized, limit: int) -> None:
    if len(items) > limit:
        raise Refusal(f"The limit is {limit:,} {what}, and that would be {len(items):,}.")
