"""`eightbells odds`."""

import json
from argparse import Namespace

from bridge.core.dice import Pool
from bridge.core.odds import at_least, mean, pool_distribution
from bridge.present.narration.line import pool_name
from bridge.present.narration.names import upper_first

_LISTED = 12
_BAR = 40


def odds(args: Namespace) -> int:
    """Run `eightbells odds`: print a pool's chance of each number of successes."""
    size = args.pool
    pool = Pool("", "", "", (("pool", size),), again=args.again, rote=args.rote)
    counts = range(1, max(_LISTED, size) + 1)
    chances, average = {n: at_least(size, n) for n in counts}, mean(size)
    if pool != Pool("", "", "", pool.parts):
        spread = pool_distribution(pool)
        chances = {n: min(1.0, sum(spread[n:])) for n in counts}
        average = sum(n * chance for n, chance in enumerate(spread))
    if args.json:
        print(json.dumps({"pool": size, "mean": average, "at_least": chances}))
        return 0
    print(f"{upper_first(pool_name(pool))}: {average:.2f} successes on average")
    for successes, chance in chances.items():
        if chance >= 0.00005:
            print(f"{successes:3} or more {chance:8.2%}  {'#' * round(chance * _BAR)}".rstrip())
    return 0
