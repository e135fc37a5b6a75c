"""Cards for refusals and questions."""

from dataclasses import dataclass

from bot.cards.card import Action, Button, Card, notice
from bot.cards.text import TextLine, channel, member, prose, with_commands
from bot.cards.welcome import NEXT_STEPS
from bot.play.messages.sending import Outcome
from bot.rules.refusal import MOST_CHOICES, Ambiguity, Refusal

STORE_DOWN = notice(
    "⚠️ My database is locked, full or out of reach, so I couldn't finish that. "
    "Try again in a moment; if it lasts, tell whoever hosts this bot."
)
BROKEN = notice(
    *prose(
        "⚠️ Something went wrong on my side. If that was a roll, it may have been saved: "
        "look in `/history`, or have the SysAdmin look in `/gm log`, before rolling again."
    )
)
CANCELLED = notice("Cancelled. Nothing has changed.")


@dataclass(frozen=True)
class Choose(Action, id="choose"):
    draft: int
    index: int


@dataclass(frozen=True)
class Invite(Action, id="invite"):
    draft: int


@dataclass(frozen=True)
class Cancel(Action, id="keep"):
    pass


def refusal(refused: Refusal) -> Card:
    words = str(refused)
    if words.endswith("?"):  # a question that has no buttons
        words += " Try again, and spell it out."
    first, *others = words.split("\n")
    return Card(
        [["⚠️ ", *_about(refused), *with_commands(first)], *(with_commands(f"⚠️ {line}") for line in others)],
        rows=[[NEXT_STEPS[refused.next_step]] if refused.next_step else []],
    )


def question(ambiguity: Ambiguity, draft: int) -> Card:
    choices = enumerate(ambiguity.choices[:MOST_CHOICES])
    buttons = [Button(label, Choose(draft, at)) for at, (label, _) in choices]
    cancel = [Button("Cancel", Cancel())] if len(buttons) == 1 else []
    return notice("❓ ", *_about(ambiguity), *with_commands(str(ambiguity)), buttons=buttons + cancel)


def invitation(asked: Refusal, draft: int) -> Card:
    return notice(f"❓ {asked}", buttons=[Button("Add them", Invite(draft)), Button("Cancel", Cancel())])


def delayed(outcome: Outcome) -> Card:
    what = "an earlier message isn't updated yet" if outcome.is_edit else "its message hasn't gone out yet"
    return notice(f"⚠️ That is saved, but {what}: {outcome.cause} I'll keep trying.")


def _about(refused: Refusal) -> TextLine:
    if refused.channel:
        return [channel(refused.channel), " "]
    return [member(refused.about), " "] if refused.about else []
