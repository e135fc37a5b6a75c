"""Whether an entry is about a score, a counter or a condition. What the sheet can't settle is asked about."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.rules.refusal import Ambiguity, Refusal, listed
from bot.rules.sheets import doubts, new_names, readings, scopes, status
from bot.rules.sheets.entries import Change, Entry, Mark, Remove, Set
from bot.rules.sheets.known import Known, has_maximum, has_usual_counter_name
from bot.rules.sheets.scores import as_score, ask_if_mistyped, is_level, is_plain_number, meant
from bot.rules.text import names

Hint = Literal["sheet", "status", "burden"]
"""What a command is mostly for. It settles only a name that is new, or that two things on a sheet share."""

Sorted = tuple[Mark, Entry]

_LIKELIEST: dict[Hint, tuple[Mark, ...]] = {
    "sheet": ("score", "counter", "condition"),
    "status": ("counter", "condition", "score"),
    "burden": ("condition", "counter", "score"),
}
_LOOSE_DICE = "Dice here change a counter, and need a sign: “HP -1d4”. /character set changes an attack."
_NO_BURDEN = "Burden is a rule of LIMITLESS. In The System, use Disadvantage or a penalty: “Wounded -2”."


@dataclass(frozen=True)
class Sorter:
    known: Known
    hint: Hint
    has_rounds: bool  # the command gives some to its conditions

    def sort(self, typed: Entry) -> Sorted:
        """Return what an entry is about, and the reading of it that is meant."""
        known = self.known
        entry = readings.choose(typed, known, expects_status=self.hint == "status")
        if entry.effect:
            return "score", self._with_an_effect(entry)
        if scoped := self._as_scoped(entry):
            return "condition", scoped
        if known.game.has_abilities and entry.parent is None and not known.is_counter(entry):
            entry = readings.with_parent(entry, known)
        mark = known.mark_of(entry)
        if mark == "score":
            return mark, replace(entry, parent=None, section="attributes")
        if entry.section:
            return self._by_section(entry, mark)
        if not isinstance(entry, Set | Change):
            return "condition", _to_remove(entry, known)
        if isinstance(entry, Set) and entry.is_full:
            return "counter", _existing(entry, "counter", known.counters, known)
        if entry.parent is not None and mark is None:
            if not self._has_remark_in_brackets(entry, entry.parent):
                return "score", entry
            entry = replace(entry, parent=None, trailing=f"{entry.trailing} {entry.parent}".strip())
        if entry.kind in ("action", "augment"):
            return "score", entry
        if isinstance(entry, Set) and entry.is_loose and names.exactly(entry.name, known.every):
            raise doubts.which_way(entry)
        return self._on_the_sheet(entry, mark) or self._new(entry, mark)

    def _with_an_effect(self, entry: Entry) -> Entry:
        if entry.is_unsure and self.hint != "sheet":  # as in `/track Poison 1d4`
            raise Refusal(_LOOSE_DICE)
        may_name_a_parent = self.known.game.has_abilities and entry.parent is None
        return readings.with_parent(entry, self.known) if may_name_a_parent else entry

    def _as_scoped(self, entry: Entry) -> Set | Change | None:
        """Read `Shielded Evasion +2`, unless it may be a new Ability or counter, as `Power Strike 3` may."""
        known = self.known
        scoped = scopes.read(entry, known)
        if scoped is None or not (scoped.amount or names.exactly(scoped.name, known.conditions)):
            return None
        if scoped.name != scoped.scope and names.exactly(scoped.name, known.conditions):
            return scoped
        is_sure = scoped.rounds or self.has_rounds or scoped.mark == "condition" or self.hint == "burden"
        is_effect = isinstance(scoped, Change) or scoped.advantage or scoped.number < 0
        is_likely = self.hint == "status" and (is_effect or (entry.trailing and known.game.has_burden))
        is_no_augment = scoped.scope == known.defence or (scoped.advantage < 0 and not entry.trailing)
        if not (is_sure or is_likely or is_no_augment):
            return None
        if scoped.name != scoped.scope:
            scopes.ask_if_one_name(entry, scoped)
            new_names.check(scoped, "condition", known)
        return scoped

    def _has_remark_in_brackets(self, entry: Set | Change, parent: str) -> bool:
        """Return whether this is `HP -5 (fire)`, and not an Ability or Augment with a counter's name."""
        known = self.known
        if not known.is_counter(entry) or names.exactly(entry.name, known.lasting):
            return False
        if names.exactly(entry.name, known.counters):
            return isinstance(entry, Change) or not names.exactly(parent, known.parents)
        if isinstance(entry, Change):
            return not names.exactly(parent, known.parents)
        return not names.starting(parent, known.parents)

    def _by_section(self, entry: Entry, mark: Mark | None) -> Sorted:
        """Sort an entry of a whole sheet, which was in a box, an option or a column."""
        known = self.known
        if mark == "counter" and not isinstance(entry, Remove):
            return mark, entry
        is_burden = mark == "condition" or (entry.parent is None and _is_named_burden(entry))
        if entry.section == "burdens" or (is_burden and known.game.has_burden):
            if not known.game.has_burden:
                raise Refusal(_NO_BURDEN)
            if entry.parent is None or mark:
                return "condition", as_score(entry.named("Burden") if _is_named_burden(entry) else entry)
        if entry.section != "attributes" or entry.parent is not None:
            return "score", entry
        if has_maximum(entry):
            return "counter", entry
        return ("counter" if self._is_counter_among_scores(entry) else "score"), entry

    def _is_counter_among_scores(self, entry: Entry) -> bool:
        """`HP 12` is a counter, unless an Ability uses it, it is negative, or there is an `HP 5/8` too."""
        known = self.known
        if entry.is_quoted or not is_plain_number(entry) or not known.is_counter(entry):
            return False
        if known.is_key_attribute(entry.name):
            return False
        if isinstance(entry, Change):
            return entry.number >= 0 or bool(
                status.named(entry.name, [*known.sheet.counters, *known.earlier_counters])
            )
        return not known.is_given_as_counter(entry.name)

    def _on_the_sheet(self, entry: Set | Change, mark: Mark | None) -> Sorted | None:
        """Sort an entry whose name the sheet has, for something that the entry can change."""
        known = self.known
        fits: dict[Mark, object] = {
            "score": known.is_score(entry) and not (entry.rounds or self.has_rounds),
            "counter": names.exactly(entry.name, known.counters),
            "condition": names.exactly(entry.name, known.conditions),
        }
        if fits["score"] and names.exactly(entry.name, known.scopes) and mark is None:
            fits["condition"] = False  # `Evasion 10` means the score, whatever is on it for a while
        found = next((each for each in ([mark] if mark else _LIKELIEST[self.hint]) if fits[each]), None)
        if found == "score" and not entry.is_quoted:
            self._check_score_is_meant(entry)
        return None if found is None else (found, entry)

    def _check_score_is_meant(self, entry: Set | Change) -> None:
        """Ask before changing something that lasts, if a counter or condition may have been meant."""
        known, expects_status = self.known, self.hint == "status"
        if self.hint == "burden" and known.game.has_burden:
            raise doubts.score_or_condition(entry, known)
        is_spare = known.spare_score(entry.name) and not names.exactly(entry.name, known.counters)
        if is_spare and (expects_status or has_usual_counter_name(entry)):
            raise doubts.counter_instead(entry, known)
        if not expects_status or entry.is_sure or is_level(entry):
            return
        if names.exactly(entry.name, known.augments):
            raise doubts.score_or_condition(entry, known)
        if isinstance(entry, Change):
            raise doubts.for_good(entry, known)

    def _new(self, entry: Set | Change, mark: Mark | None) -> Sorted:
        known = self.known
        if mark != "condition" and has_usual_counter_name(entry) and not entry.advantage:
            health = known.health
            if health and isinstance(entry, Change) and names.exactly(entry.name, status.HEALTH):
                return "counter", entry.named(health.name)
            return "counter", entry
        if known.game.has_burden and _is_named_burden(entry):
            return "condition", entry.named("Burden")
        if mark is None and isinstance(entry, Change) and self.hint == "status":
            new_names.ask_if_counter_is_meant(entry, known)
        mark = mark or self._likeliest_for_new(entry)
        if mark is None:
            raise new_names.what_is_it(entry, known)
        if mark == "condition" and (scoped := scopes.named_for_itself(entry, known)):
            return mark, scoped
        is_easing = entry.number < 0 or (isinstance(entry, Set) and entry.has_number and entry.number == 0)
        if mark == "condition" and known.game.has_burden and is_easing and not entry.advantage:
            return mark, _existing(entry, "burden", known.conditions, known)
        if self.hint == "burden" and mark == "condition":
            ask_if_mistyped(entry, known.conditions)
        if mark != "score":
            new_names.check(entry, mark, known)
        return mark, entry

    def _likeliest_for_new(self, entry: Set | Change) -> Mark | None:
        """Return what a new name is, if the entry's shape or the command leaves no doubt."""
        game = self.known.game
        has_number = isinstance(entry, Change) or entry.has_number
        if has_maximum(entry) or (isinstance(entry, Change) and entry.dice is not None):
            return "counter"
        if entry.rounds or self.has_rounds or not (has_number or entry.advantage > 0):
            return "condition"
        if self.hint == "burden":
            if not game.has_burden:
                raise Refusal(_NO_BURDEN)
            return "condition"
        if entry.advantage:
            return None if self.hint == "sheet" and game.has_abilities else "condition"
        if self.hint == "sheet":
            return "score" if entry.is_quoted else None
        if entry.is_unsure:
            return None
        if isinstance(entry, Change) or entry.number < 0:
            return "condition"
        return "counter" if entry.is_sure or not game.has_burden else None


def _to_remove(entry: Entry, known: Known) -> Entry:
    if part := scopes.removal(entry, known):
        return part
    entry = _existing(entry, "counter or condition", known.status, known)
    if entry.is_unsure and entry.name in known.counters:
        raise doubts.empty_or_gone(entry)
    return entry


def _existing(entry: Entry, what: str, present: list[str], known: Known) -> Entry:
    """Settle the name in `Icy off`, `HP full` or `Wounded 0`. It has to exist, so its start is enough."""
    exact = names.exactly(entry.name, present)
    found = [exact] if exact else names.starting(entry.name, present)
    if len(found) == 1:
        return entry.named(found[0])
    if close := found or names.near(entry.name, present):
        raise Ambiguity(f"The sheet has no {entry.name}. Did you mean {listed(close)}?", meant(entry, close))
    if isinstance(entry, Remove) and (name := names.exactly(entry.name, known.lasting)):
        raise Refusal(f"{name} isn't a {what}. To take it off the sheet, use /character remove.")
    has = f"It has {listed(present, 'and')}." if present else "It has none."
    raise Refusal(f"The sheet has no {what} named {entry.name}. {has}")


def _is_named_burden(entry: Entry) -> bool:
    is_counter = entry.mark == "counter" or has_maximum(entry)
    return not (entry.is_quoted or is_counter) and names.key(entry.name) in ("burden", "burdens")
