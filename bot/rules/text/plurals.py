"""Names for several: `bandits`, `all of the wolves`, `enemies`."""

import re
from collections.abc import Iterable

from bot.rules.text import names

ALL = ("all", "both", "every", "each")
ENEMIES = ("NPC", "enemy", "foe")
"""What a fight's NPCs are called, in the singular."""

_ENDINGS = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"), ("men", "man"))
_OPENING = re.compile(rf"(?i)^(?:(?:{'|'.join(ALL)}) (?:of )?)?(?:the )?")


def find(typed: str, known: Iterable[str]) -> str | None:
    """Return the name that a text is, or is the plural of, after any "all" or "the"."""
    known, bare = list(known), _OPENING.sub("", names.clean(typed)).lower()
    singulars = (bare.removesuffix(plural) + single for plural, single in _ENDINGS if bare.endswith(plural))
    return next(filter(None, (names.exactly(each, known) for each in (typed, *singulars))), None)
