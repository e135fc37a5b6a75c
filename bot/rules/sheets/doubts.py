"""Questions about an entry whose name is on the sheet, but which could do two things to it."""

from bot.rules.refusal import Ambiguity, Choice, quote
from bot.rules.sheets.entries import Change, Entry, Set
from bot.rules.sheets.known import Known, has_maximum


def which_way(entry: Set) -> Ambiguity:
    """Return the question for `5 Gold` or `take 2 potions`, which don't say what to do with the number."""
    name, number = entry.name, entry.number
    return Ambiguity(
        f"What should {quote(entry.typed)} do?",
        [
            Choice(f"Add {number}", str(Change(name=name, number=number, is_sure=True))),
            Choice(f"Take away {number}", str(Change(name=name, number=-number, is_sure=True))),
            Choice(f"Set it to {number}", str(Set(name=name, number=number, is_sure=True))),
        ],
    )


def empty_or_gone(entry: Entry) -> Ambiguity:
    """Return the question for `no Gold`."""
    return Ambiguity(
        f"Is {entry.name} used up, or should it leave the sheet?",
        [Choice("Set it to 0", str(Set(name=entry.name))), entry.choice("Remove the counter")],
    )


def for_good(entry: Change, known: Known) -> Ambiguity:
    """Return the question for `/track Evasion -2`, which reads like an effect that will pass."""
    return Ambiguity(
        f"{quote(entry.typed)} would change the sheet itself, and so any copies, until it is changed back.",
        [
            entry.choice("Change the sheet", is_sure=True, is_dash=False),
            entry.choice(f"Add a {known.game.condition}", is_dash=False, parent=known.game.condition),
        ],
    )


def score_or_condition(entry: Set | Change, known: Known) -> Ambiguity:
    condition = known.game.condition
    return Ambiguity(
        f"{entry.name} is on the sheet. Change that, or add a {condition}?",
        [
            entry.choice(f"Change {entry.name}", parent=known.owner_of(entry.name) or known.game.score),
            entry.choice(f"Add a {condition}", is_quoted=bool(known.owner_of(entry.name)), parent=condition),
        ],
    )


def counter_instead(entry: Set | Change, known: Known) -> Ambiguity:
    """Return the question for an Attribute or Stat that is being used as a counter."""
    score = known.game.score
    if has_maximum(entry):
        other = entry.choice("Keep both", is_quoted=True)
    else:
        other = entry.choice(
            f"Change the {score}", is_sure=isinstance(entry, Change), is_quoted=True, parent=score
        )
    return Ambiguity(
        f"The {score} {entry.name} is for rolling. Make it a counter, which goes up and down in play?",
        [entry.choice("Make it a counter", parent="counter"), other],
    )
