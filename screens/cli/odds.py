"""`eightbells odds`."""

import json
from argparse import Namespace

from bridge.core.odds import at_least, mean
from bridge.present.narration.line import dice_count

_LISTED = 12
_BAR = 40


def odds(args: Namespace) -> int:
    pool = args.pool
    chances = {n: at_least(pool, n) for n in range(1, max(_LISTED, pool) + 1)}
    if args.json:
        print(json.dumps({"pool": pool, "mean": mean(pool), "at_least": chances}))
        return 0
    print(
        f"{dice_count(pool) if pool > 0 else 'A chance die'}: {mean(pool):.2f} successes on average"
    )
    for successes, chance in chances.items():
        if chance >= 0.00005:
            print(f"{successes:3} or more {chance:8.2%}  {'#' * round(chance * _BAR)}".rstrip())
    return 0
