"""The slowest odds within the limits, timed once each in a process that has computed none."""

import json
import sys
import time

from bot.cards import odds
from bot.play.odds import Weighed, WeighedContest
from bot.records.roll import Who
from bot.rules import games
from bot.rules.entries import Typed
from bot.rules.house import House


def check(line, luck):
    sheet = games.build("system", Typed(attributes=f"Luck {luck}").entries())
    return games.prepare(games.read("system", line, [sheet]), sheet, House())


if __name__ == "__main__":
    actor, lucky, rival = check("might adv 20", 20), check("luck", 20), check("luck", -20)
    started = time.perf_counter()
    if sys.argv[1] == "contest":
        odds.contest(WeighedContest(Who("A"), actor, lucky, "B", rival))
    else:
        odds.odds(Weighed(Who("A"), actor, lucky))
    print(json.dumps(time.perf_counter() - started))
