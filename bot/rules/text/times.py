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
}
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


def since(text: str, now: int) -> int:
    """Return the time in the past that a length, a day's name or a date means."""
    said = clean(text).lower()
    if said in ("today", "yesterday"):
        return now - now % DAY - DAY * (said == "yesterday")
    if (seconds := _length(said)) is not None:
        return max(now - seconds, 1)
    date = _date(re.sub(r"(?<=\d)(st|nd|rd|th)\b|,| of", "", said), now)
    if date is None:
        raise Refusal(
            f"{quote(text)} isn't a time in the past. Give one such as 3h, yesterday or 2026-03-14."
        )
    return max(date, 1)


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
