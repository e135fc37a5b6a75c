"""Which characters a typed name, or a list of names, means."""

import re
import string
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from bot.play.request import Request
from bot.records.character import Named
from bot.rules.lines.groups import BOTH_SIDES, NPCS, PARTY
from bot.rules.refusal import Ambiguity, Choice, Refusal, capitalised, listed, quote, typed_in
from bot.rules.text import names, plurals

ORIGINAL = " (original)"
_THE_PARTY = ("party", "theparty", "@everyone", "everyone")
_MENTION_OR_NAME = re.compile(r"<@!?(\d{1,20})>| and |(?:(?!<@| and )[^,;])+|<@[^,;]*")
_ONLY = re.compile(r"(?i)\s*(?:just|only) ")
_ALL_BUT = re.compile(
    r"\s*(?:(?:the party|party|@?everyone|everybody|all)[\s,]+)?"
    r"(?:(?:but not|but|except for|except|not|without|minus)\s|(?=-))",
    re.IGNORECASE,
)
_BUT = re.compile(r"(?i)[\s,]+(?:but not|but|except for|except)\s")


def by_label(characters: Sequence[Named], request: Request) -> dict[str, Named]:
    """Return what each is called in a command: its name, with more only where two share one."""
    counts = Counter(names.key(each.name) for each in characters)

    def handle(character: Named) -> str:
        if counts[names.key(character.name)] == 1:
            return character.name
        whose = {None: "NPC", request.member: "yours"}.get(character.owner, "player")
        return f"{character.name} ({'deleted' if character.deleted_at else whose})"

    return dict(zip(names.numbered(map(handle, characters)), characters, strict=True))


def active_of(member: int, party: Sequence[Named]) -> Named:
    """Return a member's first character among some. A companion stands in if they have no other there."""
    character = min(
        (each for each in party if each.owner == member), key=lambda each: each.is_companion, default=None
    )
    if character is None:
        raise Refusal("has no active character here. They need /character create or /character use.", member)
    return character


def names_several(typed: str) -> bool:
    """Return whether a text may be a list of characters, or the party."""
    is_list = re.search(r"[,;]| and |<@", typed) or _find_exceptions(typed)
    return names.key(typed) in (*_THE_PARTY, names.key(BOTH_SIDES)) or is_list is not None


def is_one_name(typed: str, called: Iterable[str]) -> bool:
    """Return whether a text is just one of these names. A dash before it counts, as it may mean "not"."""
    name = names.exactly(typed, called)
    return name is not None and _has_dash(typed) == _has_dash(name)


def groups_of(npcs: Sequence[Named]) -> dict[str, list[Named]]:
    """Return the names for several of a fight's NPCs: for each one's copies, and for all of them."""
    groups = {word: list(npcs) for word in plurals.ENEMIES if npcs}
    for copy in (each for each in npcs if each.copy_of):
        kind = copy.name.rstrip(string.digits).strip()
        groups[kind] = [each for each in npcs if copy.copy_of in (each.copy_of, each.id)]
    return groups


def group_named(typed: str, groups: Iterable[str], called: Collection[str]) -> str | None:
    """Find the group that a text names, unless it is one character's own name."""
    if names.exactly(typed, called) or names.exactly(typed + ORIGINAL, called):
        return None
    return plurals.find(typed, groups)


def choose(typed: str, characters: Sequence[Named], request: Request) -> Named:
    with typed_in("character"):
        return _pick(typed, by_label(characters, request))


def choose_many(
    text: str,
    option: str,
    characters: Sequence[Named],
    party: Sequence[Named],
    request: Request,
    groups: Mapping[str, Sequence[Named]] | None = None,
) -> list[Named]:
    """Read a list of names and mentions, in which "party" stands for all of it. An NPC may be repeated.

    `everyone but Vex` and `-Vex` are the party without those named, and any other list can
    have exceptions too. `groups` holds other names for several.
    """
    called = by_label(characters, request)
    several = _with_the_party(groups or {}, party)
    if is_one_name(text, called):
        return _read_list(text, 0, option, called, several, has_dashes=False)
    only, but = _ONLY.match(text), _find_exceptions(text, called)
    start = only.end() if only else 0
    if but is None:
        return _read_list(text, start, option, called, several, has_dashes=False)
    exceptions = text[but.end() :]
    left_out = _read_list(text, but.end(), option, called, several, has_dashes=_has_dash(exceptions))
    among = party
    if but.start():
        with typed_in(option, after=text[but.start() :]):
            among = _read_list(text[: but.start()], start, option, called, several, has_dashes=False)
    elif "party" not in but[0].lower() and any(each.is_npc for each in left_out):
        sides = [PARTY, NPCS, BOTH_SIDES] if "NPCs" in several else [PARTY]
        choices = [Choice(capitalised(each), f"{each} but {exceptions}") for each in sides]
        raise Ambiguity(f"You have left out an NPC. Do you mean {listed(sides)}?", choices, option)
    ids = {each.id for each in left_out}
    away = {each.owner for each in left_out if not each.is_companion}  # whose companions go with them
    rest = [each for each in among if each.id not in ids and not (each.is_companion and each.owner in away)]
    if not rest:
        raise Refusal(f"{quote(text.strip())} leaves nobody. Name those that you mean.")
    return rest


def _with_the_party(
    groups: Mapping[str, Sequence[Named]], party: Sequence[Named]
) -> dict[str, Sequence[Named]]:
    """Return some groups, with the names for the party and, if there are NPCs, for both sides."""
    several = {**groups, **dict.fromkeys(_THE_PARTY, party)}
    if "NPCs" in groups:
        several[BOTH_SIDES] = list(chain(party, groups["NPCs"]))
    return several


def _find_exceptions(text: str, called: Iterable[str] = ()) -> re.Match[str] | None:
    """Find where those who are left out begin. A match at the very start leaves them out of the party."""
    plain = names.plain_punctuation(text)
    for name in filter(_BUT.search, called):  # as in "Nothing but Trouble"
        plain = re.sub(re.escape(names.plain_punctuation(name)), "_" * len(name), plain, flags=re.IGNORECASE)
    return _ALL_BUT.match(plain) or _BUT.search(plain)


def _read_list(
    text: str,
    start: int,
    option: str,
    called: dict[str, Named],
    several: Mapping[str, Sequence[Named]],
    *,
    has_dashes: bool,
) -> list[Named]:
    chosen: list[Named] = []
    pieces = [
        each for each in _MENTION_OR_NAME.finditer(text, start) if names.key(each[0]) not in ("", "and", "-")
    ]
    while pieces:
        start, length = pieces[0].start(), _pieces_in_name(text, pieces, called)
        member, end = pieces[0][1], pieces[length - 1].end()
        typed, pieces = text[start:end].strip(), pieces[length:]
        if member:
            chosen.append(_mentioned(int(member), several["party"], called))
        elif _has_dash(typed) != has_dashes and not (_has_dash(typed) and is_one_name(typed, called)):
            raise Refusal(
                "Name either those who are in, or those who are out, as in “everyone but Vex, Mira”."
            )
        elif group := group_named(typed, several, called):
            chosen += several[group]
        else:
            with typed_in(option, text[:start] + ("-" if has_dashes else ""), text[end:]):
                chosen.append(_pick(typed[1:].strip() if has_dashes else typed, called))
    ids = [each.id for each in chosen]
    return [each for at, each in enumerate(chosen) if each.is_npc or ids.index(each.id) == at]


def _mentioned(member: int, party: Sequence[Named], called: dict[str, Named]) -> Named:
    """Return a member's character among those present or, with none, among all who can be named."""
    return active_of(member, party if any(each.owner == member for each in party) else list(called.values()))


def _pieces_in_name(text: str, pieces: Sequence[re.Match[str]], called: Iterable[str]) -> int:
    """Count the pieces that make up the next name, which may hold a comma or an "and" itself."""
    for length in (3, 2):
        if len(pieces) >= length and names.exactly(
            text[pieces[0].start() : pieces[length - 1].end()], called
        ):
            return length
    return 1


def _has_dash(typed: str) -> bool:
    return names.plain_punctuation(typed).lstrip().startswith("-")


def _pick(typed: str, called: dict[str, Named]) -> Named:
    missing = (
        f"There is no {quote(typed)} for you to use here. Pick from the suggestions, or see /table show."
    )
    bare = typed.removeprefix("@").removesuffix(ORIGINAL)
    return called[names.exactly(typed, called) or names.pick(bare, called, missing)]
