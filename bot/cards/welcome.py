"""The welcome, and the buttons that get a group started."""

from dataclasses import dataclass

from bot.cards.card import Action, Button, Card, draw
from bot.cards.text import bold, prose
from bot.play.tables.welcome import Welcome
from bot.rules import games
from bot.rules.refusal import NextStep


@dataclass(frozen=True)
class RunAGame(Action, id="run_game"):
    pass


@dataclass(frozen=True)
class ChooseGame(Action, id="run_game_of"):
    rules: int


@dataclass(frozen=True)
class MakeACharacter(Action, id="make_character"):
    pass


NEXT_STEPS: dict[NextStep, Button] = {
    "run a game": Button("Run a game", RunAGame(), "primary"),
    "make a character": Button("Make a character", MakeACharacter(), "primary"),
}


@draw.register
def welcome(_shown: Welcome) -> Card:
    return Card(
        [
            ["👋 I roll the dice for ", bold("The System"), " and ", bold("LIMITLESS"), "."],
            [
                "The GM presses ",
                bold("Run a game"),
                " first. Then each player presses ",
                bold("Make a character"),
                ".",
            ],
            prose("`/help` has the rest."),
        ],
        rows=[list(NEXT_STEPS.values())],
    )


def which_game() -> Card:
    buttons = [Button(title, ChooseGame(at), "primary") for at, title in enumerate(games.TITLES.values())]
    words = (
        "Which game will you run? The System rolls 3d6, and LIMITLESS 2d20. You become its SysAdmin, or GM."
    )
    return Card([[words]], rows=[buttons])
