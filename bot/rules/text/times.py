"""Lengths of time and dates, as people type them. Discord doesn't say where anyone is, so days are UTC's."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from bot.rules import limits
from bot.rules.refusal import Ambiguity, Choice, Refusal, quote
from bot.rules.text.names import clean

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
_UNITS = {
    "minutes": MINUTE,
    "mins": MINUTE,
    "hours": HOUR,
    "hrs": HOUR,
    "days": DAY,
    "weeks": 7 * DAY,
    "wks": 7 * DAY,
    "months": 30 * DAY,
    "years": 365 * DAY,
}
SESSION_GAP = 6 * HOUR  # with no roll, after which a new session starts
WATCHING = 5 * MINUTE  # after a wait of this long, a SysAdmin is told that it is over
_SESSIONS = {
    **dict.fromkeys(
        ("session", "this session", "last session", "latest session", "last game", "last time", "tonight"), 1
    ),
    **dict.fromkeys(("previous session", "session before last"), 2),
}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_PART = r"(\d{1,6}(?:\.\d{1,3})?|an? |one ) ?([a-z]+)"
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def deadline(text: str) -> int:
    """Return how many seconds away a deadline is."""
    seconds = _length(text)
    if seconds is None:
        raise Refusal(f"{quote(text)} isn't a length of time. Give one such as 30m, 24h or 2 days.")
    if not limits.DEADLINE_MINUTES * MINUTE <= seconds <= limits.DEADLINE_DAYS * DAY:
        raise Refusal(
            f"A deadline must be from {limits.DEADLINE_MINUTES} minutes to {limits.DEADLINE_DAYS} days away."
        )
    return seconds


def reminder(now: int, ends_at: int) -> int:
    """Return when to remind someone of a deadline: once three quarters of the time has gone."""
    return ends_at - (ends_at - now) // 4


def sessions_back(text: str) -> int | None:
    """Return how many sessions a text such as "last session" reaches back, counting the latest as 1."""
    return _SESSIONS.get(clean(text).lower().removeprefix("the "))


def since(text: str, now: int) -> int:
    """Return the time in the past that a length, a day's name or a date means."""
    said = clean(text).lower().removeprefix("since ").removeprefix("the ")
    if (days := _days_ago(said, datetime.fromtimestamp(now, UTC))) is not None:
        return now - now % DAY - days * DAY
    if (seconds := _length(re.sub(r"^(?:last|past) (?=[a-z]{3,}$)", "1 ", said))) is not None:
        return max(now - seconds, 1)
    date = _date(re.sub(r"(?<=\d)(st|nd|rd|th)\b|,| of", "", said), now)
    if date is None:
        examples = "3h, Monday, last session or 2026-03-14"
        raise Refusal(f"{quote(text)} isn't a time in the past. Give one such as {examples}.")
    return max(date, 1)


def _days_ago(said: str, today: datetime) -> int | None:
    """Read a day's name. On a Monday, "Monday" is today and "last Monday" is a week ago."""
    named = {
        "today": 0,
        "yesterday": 1,
        "last night": 1,
        "this week": today.weekday(),
        "this month": today.day - 1,
    }
    if said in named:
        return named[said]
    day = said.removeprefix("last ").removeprefix("on ")
    for weekday, name in enumerate(_WEEKDAYS):
        if len(day) > 2 and name.startswith(day):
            days = (today.weekday() - weekday) % 7
            return 7 if days == 0 and said.startswith("last ") else days
    return None


def _length(text: str) -> int | None:
    said = re.sub(r"^(in|last|past) | ago$|,| and", "", clean(text).lower())
    if not re.fullmatch(rf"(?:{_PART}\b ?|\d+[a-z](?=\d))+", said[:40]):
        return None
    seconds = 0.0
    for number, unit in re.findall(_PART, said):
        size = next((size for name, size in _UNITS.items() if name.startswith(unit)), None)
        if size is None:
            return None
        seconds += size * (float(number) if number[0].isdigit() else 1)
    return int(seconds)


def _date(said: str, now: int) -> int | None:
    year = datetime.fromtimestamp(now, UTC).year
    if numbers := re.fullmatch(r"(\d\d?)[/.](\d\d?)(?:[/.](\d{4}|\d\d))?", said):
        first, second, given = numbers.groups()
        years = [int(given) % 100 + 2000] if given else [year, year - 1]
        readings = {
            _latest([f"{each}-{month}-{day}" for each in years], now)
            for month, day in ((first, second), (second, first))
        }
        days = [datetime.fromtimestamp(each, UTC) for each in sorted(filter(None, readings))]
        if len(days) > 1:
            choices = [Choice(f"{day.day} {day:%B %Y}", f"{day:%Y-%m-%d}") for day in days]
            raise Ambiguity(f"Which day is {quote(said)}?", choices, "since")
        return int(days[0].timestamp()) if days else None
    return _latest([said, f"{said} {year}", f"{said} {year - 1}"], now)


def _latest(texts: list[str], now: int) -> int | None:
    """Return the first of these dates that can be read and has come."""
    for text in texts:
        for layout in _DATES:
            with suppress(ValueError):
                if (at := int(datetime.strptime(text, layout).replace(tzinfo=UTC).timestamp())) <= now:
                    return at
    return None
