"""The slowest odds within the limits, timed once each in a process that has computed none."""

import json
import sys
import time

from bot.cards.rolls import odds
from bot.play.rolls.odds import CheckOdds, ContestChances
from bot.records.roll import Roller
from bot.rules import games, reading
from bot.rules.house import HouseRules
from bot.rules.sheets import editor
from bot.rules.sheets.sheet_text import SheetText


def check(line, luck):
    sheet = editor.build("system", SheetText(attributes=f"Luck {luck}").entries())
    return games.prepare(reading.read("system", line, [sheet])[0], sheet, HouseRules())


if __name__ == "__main__":
    actor, lucky, rival = check("might adv 20", 20), check("luck", 20), check("luck", -20)
    started = time.perf_counter()
    if sys.argv[1] == "contest":
        odds.contest(ContestChances(Roller("A"), actor, lucky, "B", rival))
    else:
        odds.odds(CheckOdds(Roller("A"), actor, lucky))
    print(json.dumps(time.perf_counter() - started))
