"""A sheet's notes: lines of text, and finding them among entries."""

import re
from collections.abc import Iterator

from bot.rules import limits
from bot.rules.refusal import Refusal, quote
from bot.rules.sheets.entries import Note
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.names import clean, exactly, key, plain_punctuation

UNLABELLED = ("Note", "Notes", "Comment", "Comments")
_MEASURES = ("Age", "Height", "Weight")
LABELS = (
    *_MEASURES,
    *("Class", "Race", "Ancestry", "Species", "Background", "Alignment", "Profession", "Occupation", "Role"),
    *("Gender", "Pronouns", "Size", "Appearance", "Description", "Bio", "Backstory", "Concept", "Home"),
    *("Personality", "Traits", "Goal", "Secret", "Faction", "Title", "Languages", "Tactics", "Loot"),
    *("Gear", "Equipment", "Inventory", "Items"),
)
"""What people usually keep as text. With a colon after it, any other word can be a label too."""

_OPENING = re.compile(
    r"(?:^|(?<=[,;\r\n]))[ \t]*(?:[-*•] )?(?P<label>[^\W\d_][^\d:,;\r\n()\"]{0,30}?(?= ?:)|[^\W\d_]+)"
    r"(?P<gap> ?:[ \t]*| +)(?P<first>[^,;\r\n]*[^,;\s])"
)
_NEXT = re.compile(r"[ \t]*[,;][ \t]*(?P<piece>[^,;\r\n]*[^,;\s])")
_EDGE = "|".join((*ADVANTAGE, *DISADVANTAGE))
_AMOUNT = rf"(?:[-+=]* ?\d+(?:\.0*)?(?: ?/ ?\d+)?|(?:[-+]\d+ )?(?:{_EDGE})(?: \d+)?)"
_REST = r"(?: ?\(.*\))?(?: (?:then|else|costs?|for) .*)?"
_IS_AMOUNT = re.compile(rf"(?i)(?:{_AMOUNT}|off|gone|full|max){_REST}")
_IS_ENTRY = re.compile(
    rf"(?:[^\W\d_]+|[A-Z]\S* [A-Z]\S*)(?: [^\W\d_]+)?[ :]+(?i:{_AMOUNT}{_REST})|[^:]{{1,30}}: .+"
)
_HAS_MORE_THAN_WORDS = re.compile(rf"(?i)[\d(]|\b(?:{_EDGE}|off|gone|then|else)\b")
_RUNS_ON = re.compile(r"\w: ?[-+]?\d")


def find(text: str, *, is_likely: bool) -> Iterator[tuple[int, int, Note]]:
    """Yield each note among some entries, with where it starts and ends.

    Where notes aren't likely, as in /track, only a usual label with a colon opens one.
    "Note:" takes the rest of its line, so that no part of a secret is ever read as an entry.
    """
    plain, at = plain_punctuation(text), 0
    while found := _OPENING.search(plain, at):
        at = found.end()
        label = clean(found["label"])
        if not _opens_a_note(label, found["first"], has_colon=":" in found["gap"], is_likely=is_likely):
            continue
        takes_the_line = exactly(label, (*UNLABELLED, "Secret"))
        while (more := _NEXT.match(plain, at)) and (takes_the_line or not _IS_ENTRY.fullmatch(more["piece"])):
            at = more.end()
        words = clean(text[found.start("first") : at])
        if exactly(label, UNLABELLED):
            yield found.start(), at, Note(name="", text=words)
        elif _RUNS_ON.search(words) and not takes_the_line:
            raise Refusal(
                f"{quote(f'{label}: {words}')} looks like several entries. Put a comma between them or, "
                "to paste a whole sheet, run /character import with no file."
            )
        else:
            yield found.start(), at, Note(name=label.capitalize() if label.islower() else label, text=words)


def _opens_a_note(label: str, first: str, *, has_colon: bool, is_likely: bool) -> bool:
    is_usual = exactly(label, (*UNLABELLED, *LABELS, "Name")) is not None
    if is_usual and has_colon:
        takes_a_number = exactly(label, (*UNLABELLED, *_MEASURES) if is_likely else UNLABELLED)
        return bool(takes_a_number) or not _IS_AMOUNT.fullmatch(first)
    is_plain = not (_HAS_MORE_THAN_WORDS.search(first) or _IS_AMOUNT.fullmatch(first))
    return is_likely and (is_usual or has_colon) and is_plain


def tidied(text: str) -> str:
    return "\n".join(filter(None, map(clean, text.splitlines())))


def with_note(notes: str, note: Note) -> str:
    """Add a note. One with a label takes the place of the line that has it."""
    lines = notes.splitlines()
    new = str(note) if note.name else tidied(note.text)
    same = [at for at, line in enumerate(lines) if line == new or _has_label(line, note.name)]
    if same:
        lines[same[0]] = new
    else:
        lines.append(new)
    notes = "\n".join(filter(None, lines))
    limits.at_most("characters in a sheet's notes", notes, limits.SHEET_NOTES)
    return notes


def merged(new: str, old: str) -> str:
    """Return new notes with any old ones that they don't replace, if there is room for those."""
    lines = new.splitlines()
    labels = [line.partition(":")[0] for line in lines if ":" in line]
    kept = [
        line
        for line in old.splitlines()
        if line not in lines and not any(_has_label(line, label) for label in labels)
    ]
    both = "\n".join([*lines, *kept])
    return both if len(both) <= limits.SHEET_NOTES else new


def listing(notes: str) -> dict[str, str]:
    return {_label(line): "" for line in notes.splitlines()}


def without(notes: str, label: str) -> str:
    return "\n".join(line for line in notes.splitlines() if _label(line) != label)


def _label(line: str) -> str:
    return f"Note “{line}”"


def _has_label(line: str, label: str) -> bool:
    return bool(label) and ":" in line and key(line.partition(":")[0]) == key(label)
