"""Names for several: `bandits`, `all of the wolves`, `enemies`."""

import re
from collections.abc import Iterable

from bot.rules.text import names

ALL = ("all", "both", "every", "each")
ENEMIES = ("NPCs", "enemies", "foes")

_ENDINGS = (("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
_OPENING = re.compile(rf"(?i)(?P<all>(?:{'|'.join(ALL)}) (?:of )?)?(?:the )?(?P<name>.*)")


def has_plural_ending(typed: str) -> bool:
    return any(typed.lower().endswith(plural) for plural, _ in _ENDINGS)


def find(typed: str, known: Iterable[str]) -> str | None:
    """Return the name that a text is, or means several of. "The wolf" is only one, and so finds none."""
    known, found = list(known), _OPENING.fullmatch(names.clean(typed).lower())
    bare = found["name"] if found else typed
    singulars = [bare.removesuffix(plural) + single for plural, single in _ENDINGS if bare.endswith(plural)]
    if singulars or (found and found["all"]):
        singulars.insert(0, bare)
    return next(filter(None, (names.exactly(each, known) for each in (typed, *singulars))), None)
