"""Reading more words for a line of The System that was saved, or called for."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.lines.nameable import Nameable
from bot.rules.lines.options import NO_OPTIONS, CheckOptions
from bot.rules.refusal import Refusal, listed, quote
from bot.rules.system.grammar import split
from bot.rules.system.line import Line
from bot.rules.system.parts import Parts
from bot.rules.system.reading import left_out, numbers_of
from bot.rules.system.sheet import LUCK, Sheet
from bot.rules.system.sheet_names import SheetNames
from bot.rules.text import names
from bot.rules.text.words import Phrase, Words


def add_to_saved(
    saved: Line, words: Words, sheets: Sequence[Sheet], options: CheckOptions, nameable: Nameable
) -> tuple[Line, str]:
    """Return a saved line with the words and options after it, and any remark among them."""
    known = SheetNames.of(sheets)
    parts = split(words, known, nameable, has_subject=True)
    if parts.untrained:
        raise Refusal(f"“untrained” can't be added to {saved.without_difficulty()}. Type the whole line.")
    if options.attribute:
        parts.after_with.append(Phrase(options.attribute, option="attribute"))
    abilities = [] if saved.ability else known.abilities
    line = _merged(saved, parts, numbers_of(parts, options, nameable), known, [*known.attributes, *abilities])
    return line, " ".join(parts.remarks)


def add_to_called(called: Line, words: Words, sheet: Sheet, nameable: Nameable) -> tuple[Line, str]:
    """Add a player's own words to a line that was called for. They can't change what it is, or its DT."""
    known = SheetNames([sheet])
    parts = split(words, known, nameable, has_subject=True)
    keeps_effects = set(called.sequel.effects) <= set(parts.sequel.over(called.sequel).effects)
    aimed_at = {each.character for each in (*called.targets, *called.sequel.named)}
    if {each.character for each in parts.sequel.on} == aimed_at:  # as in "adv on Varg"
        parts.sequel = replace(parts.sequel, on=())
    is_aimed_anew = parts.versus or (parts.sequel.on and aimed_at)
    if is_aimed_anew or parts.untrained or not keeps_effects or parts.sequel.without_cost:
        raise Refusal("The SysAdmin has set that part. Add only words such as “adv”, “+1” or “with luck”.")
    more = numbers_of(parts, NO_OPTIONS, nameable)
    return _merged(called, parts, more, known, [] if called.bare else [LUCK]), " ".join(parts.remarks)


def _merged(line: Line, parts: Parts, more: Line, known: SheetNames, allowed: Sequence[str]) -> Line:
    """Merge a line with more, which may name the line's own names, its Actions, or those `allowed`."""
    extras = known.belonging_to(None if line.untrained else line.ability)
    already = [name for name in (line.ability, line.attribute) if name]
    fix = f"Use {listed(['adv', 'dis', 'a bonus', *extras, *allowed])}."
    for phrase in (*parts.names, *parts.after_with):
        missing = f"{quote(phrase.text)} can't be added to {line.without_difficulty()}. {fix}"
        with phrase.retyping():
            name = names.pick(phrase.text, names.distinct([*allowed, *extras, *already]), missing)
        more = _with_name(more, name, line, known)
    line = line.merged(more)
    return line.merged(Line(without=tuple(left_out(known, parts, line))))


def _with_name(more: Line, name: str, line: Line, known: SheetNames) -> Line:
    if name == line.ability:
        return more
    if name in known.attributes:
        if more.attribute not in (None, name):
            raise Refusal(f"A Check adds one Attribute, so roll either {name} or {more.attribute}.")
        return replace(more, attribute=name)
    if name in known.actions:
        return replace(more, actions=(*more.actions, name))
    if name in known.abilities and not line.ability:
        if more.ability not in (None, name):
            raise Refusal(f"A Check adds one Ability, so roll either {name} or {more.ability}.")
        return replace(more, ability=name)
    return more  # an Augment, which applies anyway
