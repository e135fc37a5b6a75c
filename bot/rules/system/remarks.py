"""Whether words in a line of The System are only a remark."""

from bot.rules.lines import phrases
from bot.rules.lines.nameable import Nameable
from bot.rules.refusal import Choice
from bot.rules.system.difficulty import BANDS
from bot.rules.system.parts import Parts
from bot.rules.system.sheet_names import SheetNames
from bot.rules.text import names
from bot.rules.text.remarks import Remark


def checked(remark: Remark, parts: Parts, known: SheetNames, nameable: Nameable, *, is_plain: bool) -> str:
    """Return a remark's words, or ask what was meant. `parts` is the line so far."""
    close = {**phrases.WATCHED, **{name: f"with {name}" for name in (*known.actions, *known.augments)}}
    said = [name for phrase in parts.names for name in names.starting(phrase.text, known.abilities)]
    exact = {
        **{name: f"then {name}" for name in nameable.dice if not parts.sequel.effects},
        **{name: f"without {name}" for name in known.conditions},
        **{name: "" if said else name for name in known.abilities if name not in said},
        **{name: f"with {name}" for name in known.attributes},
    }
    others = phrases.number_choices(remark, [("DT ", "vs "), ("A bonus of +", "+")])
    if not others and not parts.versus and (not is_plain or names.exactly(remark.bare, BANDS)):
        is_plain = False
        others += phrases.against_choices(remark, [*BANDS, *nameable.targets])
    if not is_plain and len(parts.names) == 1 and not any(each.isdecimal() for each in remark.bare):
        whole = f"{parts.names[0].text} {remark.bare}"
        others.append(
            Choice(f"Roll {whole} Untrained", f"untrained {remark.before}{remark.text}{remark.after}")
        )
    return remark.checked(close, exact, is_plain=is_plain, others=others)
