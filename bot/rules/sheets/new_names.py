"""Questions about a name that a sheet lacks. Words become one only if they can mean nothing else."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.rules import games
from bot.rules.refusal import Ambiguity, Choice, Refusal, listed, quote
from bot.rules.sheets import scopes
from bot.rules.sheets.doubts import counter_instead
from bot.rules.sheets.entries import Change, Entry, Mark, Remove, Set
from bot.rules.sheets.known import Known, has_maximum
from bot.rules.sheets.parsing import VERBS, run_together
from bot.rules.sheets.scores import is_plain_number, meant
from bot.rules.sheets.status import USUAL_COUNTERS
from bot.rules.text import names
from bot.rules.text.keywords import ADVANTAGE, DISADVANTAGE
from bot.rules.text.remarks import mentioned

_EFFECT_WORDS = (*ADVANTAGE, *DISADVANTAGE)
_TIME_WORDS = ("round", "rounds", "turn", "turns", "until", "till", "minute", "minutes", "hour", "hours")
KEYWORDS = (*_EFFECT_WORDS, *_TIME_WORDS, "max", "maximum", "temp", "temporary", "more", "less", "vs", "rest")
"""Words that neither a remark nor a new name takes without a question."""


def titled(entry: Entry) -> str:
    """Return a new name as it is kept: `hp` as HP, and `on fire` as On fire."""
    if entry.is_quoted or not entry.name.islower():
        return entry.name
    return names.exactly(entry.name, USUAL_COUNTERS) or entry.name.capitalize()


def held(text: str, known: Iterable[str]) -> str | None:
    """Return the longest of the known names that stands among a text's words."""
    found = mentioned(re.findall(r"[^\W_]+", text), known)
    return max((name for _, name in found), key=len, default=None)


def check(entry: Set | Change, mark: Mark, known: Known) -> None:
    """Stop the name of a new counter or condition that may be a slip, or that holds more than a name."""
    if entry.is_quoted:
        return
    _refuse_number_in_name(entry)
    if entry.mark == "counter":
        return
    name = titled(entry)
    keep = entry.choice(f"Add {name}", name=name, is_quoted=True, parent=mark)
    if has_maximum(entry) and known.spare_score(name):
        raise counter_instead(entry, known)
    usual = games.USUAL[known.sheet.rules] if entry.amount else ()
    slips = names.misspelt(name, [*known.status, *usual])
    if len(name) > 3 and slips and not names.exactly(name, slips):
        raise Ambiguity(f"Is {quote(name)} meant to be {listed(slips)}?", [*meant(entry, slips), keep])
    if has_maximum(entry):
        return
    if counter := held(name, [*known.counters, *USUAL_COUNTERS]):
        raise _which_counter(entry, counter, known)
    if lasting := held(name, known.lasting):
        if mark == "condition" and entry.amount:
            raise _where_it_applies(lasting, entry)
        raise Ambiguity(
            f"To change {lasting}, write as in “{lasting} 2”. Or is {quote(name)} a new {mark}?", [keep]
        )
    if mark == "condition":
        scopes.ask_if_meant(entry, known)
    if not entry.amount and (condition := held(name, known.conditions)):
        off = Choice(f"{condition} is off", str(Remove(name=condition)))
        raise Ambiguity(f"Is {quote(name)} about {condition}, or a new {mark}?", [off, keep])
    if entry.amount:
        _ask_about_verb(entry, keep, mark, known)
    _ask_about_keywords(entry, keep)


def what_is_it(entry: Set | Change, known: Known) -> Refusal:
    """Return the question for a new name with a number, which could be nearly anything."""
    _refuse_number_in_name(entry)
    if entry.trailing:
        scoped = scopes.read(entry, known)
        return _augment_or_condition(scoped, known) if scoped else unplaced(entry)
    name, game, sheet = titled(entry), known.game, known.sheet
    if counter := held(name, known.counters):
        return _which_counter(entry, counter, known)
    if lasting := names.exactly(name, known.lasting):
        choice = entry.choice(f"A {game.condition}", parent=game.condition)
        return Ambiguity(
            f"{lasting} itself takes a plain number. Is that a {game.condition} on it?", [choice]
        )
    new = replace(entry, name=name, is_quoted=True)
    close = dict.fromkeys([*names.similar(name, known.every), *names.near(name, known.every)])
    scores: list[Choice] = []
    augments: list[Choice] = []
    if is_plain_number(entry):
        whole = new.as_set(new.number) if isinstance(new, Change) else new
        attributes = sheet.attributes if sheet.rules == "system" and entry.number >= 0 else ()
        scores = [whole.choice(each.name, parent=each.name) for each in attributes]
        scores.append(whole.choice(f"A new {game.score}", parent=game.score))
    if sheet.rules == "system" and (entry.advantage or isinstance(entry, Change)):
        augments = [new.choice(f"An Augment of {each.name}", parent=each.name) for each in sheet.abilities]
    others = _as_counter(entry, "A counter")
    if scoped := scopes.read(entry, known):
        others.append(scoped.choice(f"A {game.condition} on {scoped.scope}", parent=game.condition))
    elif not held(name, known.lasting):
        others.append(new.choice(f"A {game.condition}", parent=game.condition))
    question = f"{name} isn't on the sheet. {_question_for(entry, known)}"
    return Ambiguity(question, [*meant(entry, close), *scores, *others, *augments])


def ask_if_counter_is_meant(entry: Change, known: Known) -> None:
    """Ask about `Val -1` before it becomes a condition."""
    if not entry.is_quoted and (close := names.similar(entry.name, known.counters)):
        raise Ambiguity(
            f"There is no counter named {titled(entry)}. Did you mean {listed(close)}?",
            [
                *(entry.choice(each, name=each) for each in close),
                entry.choice("It's a condition", parent="condition"),
            ],
        )


def unplaced(entry: Entry) -> Ambiguity:
    """Return the question for words after an amount that may be more than a remark."""
    choices = [entry.choice("It's a remark", trailing=f'"{entry.trailing}"')]
    whole = entry.readings()[-1]
    if not whole.amount:
        choices.append(whole.choice("It's all one name", is_quoted=True, parent="condition"))
    advice = "Another entry goes after a comma, and a remark goes last, after a #."
    return Ambiguity(f"I can't place {quote(entry.trailing)}. {advice}", choices)


def _augment_or_condition(scoped: Set | Change, known: Known) -> Ambiguity:
    """Return the question for `Keen +1 to Strike` in a command that edits a sheet."""
    condition = known.game.condition
    choices = [scoped.choice(f"A {condition} on {scoped.scope}", parent=condition)]
    if known.game.has_abilities:
        choices.insert(0, scoped.choice("Part of the sheet", scope="", parent=scoped.scope))
    return Ambiguity(f"Is {titled(scoped)} part of the sheet, or a {condition} that will pass?", choices)


def _where_it_applies(lasting: str, entry: Entry) -> Ambiguity:
    """Return the question for `Evasion boost +2`, which holds a name from the sheet out of its place."""
    return Ambiguity(
        f"To change only {lasting}, name the condition first, as in “Hexed {lasting} {entry.amount}”. "
        f"Or is {quote(titled(entry))} its name?",
        [entry.choice("That is its name", name=titled(entry), is_quoted=True, parent="condition")],
    )


def _question_for(entry: Set | Change, known: Known) -> str:
    if not known.game.has_abilities:
        return "Is it a new Stat, a counter, or a burden, which makes every Check harder?"
    if entry.advantage:
        return "Is it a condition, which applies to every Check, or an Augment of one Ability?"
    return "If it is a new Ability, which Attribute does it use?"


def _refuse_number_in_name(entry: Entry) -> None:
    if re.search(r"[ :=][+-]?\d+\.? ", names.plain_punctuation(entry.name)):
        raise Refusal(f"{run_together(entry.typed)} A remark goes last, after a #.")


def _ask_about_verb(entry: Set | Change, keep: Choice, mark: Mark, known: Known) -> None:
    """Ask about `lost 5` and `heal Stephan 4`."""
    if names.exactly(entry.name, VERBS):
        raise _which_change(entry, keep, known)
    if mark == "counter" and entry.name.lower().startswith(("heal ", "heals ", "damage ")):
        raise Ambiguity(
            "To heal or hurt someone, write as in “heal 4” or “4 damage”, and name them under character. "
            f"Or is {quote(titled(entry))} a new {mark}?",
            [keep],
        )


def _ask_about_keywords(entry: Entry, keep: Choice) -> None:
    _, *later = entry.name.split()
    slips = [word for word in later if len(word) > 4 and names.misspelt(word, _EFFECT_WORDS)]
    if (later or entry.scope or not entry.amount) and (keyword := held(entry.name, [*slips, *KEYWORDS])):
        raise Ambiguity(
            f"I can't place {quote(keyword)} in {quote(entry.typed)}. An effect and its end read like "
            "“Dazed dis for 2 rounds”. Or is it all one name?",
            [keep],
        )


def _which_change(entry: Set | Change, keep: Choice, known: Known) -> Ambiguity:
    """Return the question for `damage -5` or `lost 5`."""
    choices = [keep]
    if health := known.health:
        changes = (Change(name=health.name, number=by) for by in (-abs(entry.number), abs(entry.number)))
        choices = [*(Choice(str(each), str(each)) for each in changes), keep]
    return Ambiguity(f"What does {quote(entry.typed)} change? Start with its name, as in “HP -5”.", choices)


def _as_counter(entry: Set | Change, label: str) -> list[Choice]:
    """Offer to start a counter, if the entry has a number that one could start at."""
    if not is_plain_number(replace(entry, trailing="")) or entry.number < 0 or entry.rounds:
        return []
    start = entry.as_set(entry.number) if isinstance(entry, Change) else entry
    return [start.choice(label, name=titled(entry), is_quoted=True, parent="counter")]


def _which_counter(entry: Set | Change, counter: str, known: Known) -> Ambiguity:
    """Return the question for `Temp HP +5`."""
    name = titled(entry)
    choices = _as_counter(entry, f"A new counter, {name}")
    if entry.amount and not entry.advantage and names.exactly(counter, known.counters):
        choices.append(entry.choice(f"{counter} {entry.amount}", name=counter))
    choices.append(entry.choice(f"A {known.game.condition}", name=name, is_quoted=True, parent="condition"))
    return Ambiguity(f"Is {quote(entry.typed)} about {counter}, or something new?", choices)
