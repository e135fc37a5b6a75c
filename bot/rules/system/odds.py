"""The exact spread of the three kept dice."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import comb

from bot.rules.dice.chance import Distribution
from bot.rules.system.pool import HIGH_FIRST, KEPT, LOW_FIRST, luck_faces


@cache
def pool_distribution(net_advantage: int) -> Distribution:
    count = KEPT + abs(net_advantage)
    return Distribution(_best(HIGH_FIRST if net_advantage > 0 else LOW_FIRST, count, KEPT), 6**count)


@cache
def luck_distribution(luck: int) -> Distribution:
    """Sort a throw by how many of its dice Luck must keep.

    Up to three settle it. More, if mixed, become a smaller throw, whose spread is known; or the same throw
    again, which changes nothing and is left out of the cases. Each Luck's count of cases is a multiple of
    the one before, so the sums stay in whole numbers.
    """
    if luck == 0:
        return pool_distribution(0)
    order, (low, high) = luck_faces(luck)
    count, sign = KEPT + abs(luck), 1 if luck > 0 else -1
    scale = luck_distribution(luck - sign).cases
    ways: Counter[int] = Counter()
    for held in range(KEPT + 1):
        for rest, rest_ways in _best(order[::-1], count - held, KEPT - held).items():
            for highs in range(held + 1):
                total = rest + highs * high + (held - highs) * low
                ways[total] += comb(count, held) * comb(held, highs) * rest_ways * scale
    for held in range(KEPT + 1, count + 1):
        others = comb(count, held) * len(order) ** (count - held)
        for face in (low, high):
            ways[KEPT * face] += others * scale
        if held < count:
            again = luck_distribution(sign * (held - KEPT))
            weight = others * (2**held - 2) * (scale // again.cases)
            for total, again_ways in again.ways.items():
                ways[total] += weight * again_ways
    return Distribution(ways, scale * (6**count - (2**count - 2)))


def _best(faces: Sequence[int], count: int, keep: int) -> Counter[int]:
    """Return the ways to each sum of the `keep` best of `count` dice, with `faces` listed best first."""
    if keep == 0:
        return Counter({0: len(faces) ** count})
    ways: Counter[int] = Counter()
    if faces:
        best, *worse = faces
        for showing in range(keep):
            for total, rest in _best(worse, count - showing, keep - showing).items():
                ways[total + showing * best] += comb(count, showing) * rest
        enough = range(keep, count + 1)
        ways[keep * best] += sum(comb(count, showing) * len(worse) ** (count - showing) for showing in enough)
    return ways
