"""Refit the win chance's network to self-play: python -m benchmarks.fit_chance."""

import argparse
import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from multiprocessing import Pool
from pathlib import Path
from typing import IO, Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.extend import defvjp, primitive
from autograd.misc.optimizers import adam

from bridge.ai.evaluate import network
from bridge.ai.evaluate.network import Array, Inputs, Weights
from bridge.core.seeded import fight_seed

from .moments import Moments, Table, moments_of
from .orderings import orderings_of
from .self_play import KINDS, Fight, Source, play

FILE = Path(network.__file__).with_name(network.FILE)
SEED = 0
FIGHTS_PER_BATCH = 500
WIDE, NARROW = 64, 48
BATCH = 512
# The step size of each pass over the data.
PASSES = (*[1.5e-3] * 2, *[1e-3] * 3, *[6e-4] * 2, 4e-4, 3e-4, 2e-4, 1e-4)
# How much of a moment's target comes from later moments and the result. The rest is the next
# moment's estimate. That has less of the dice in it, and so ranks orders better, but has some bias.
# With much of the result, the network would learn a generated scenario's one fight by heart.
TRACES = {Source.GENERATED: 0.7, Source.BUNDLED: 0.85, Source.DUEL: 0.7, Source.ORDERING: 0.0}
# The pairs from `orderings.py` in each batch, and the log odds by which the better should lead.
PAIRS, PAIR_MARGIN = 96, 0.015
PAIR_WEIGHT = 0.75
DECAY = 8e-5
# The weights that are kept are a running mean, which forgets this much at each step.
AVERAGING_RATE = 0.002
# A feature has to be met this often to be given a weight.
_LEAST_OCCURRENCES = 300


@primitive  # type: ignore[untyped-decorator]
def _summed(rows: Array, counts: Array) -> Array:
    """The sum of each run of so many rows."""
    return np.add.reduceat(rows, np.cumsum(counts) - counts)


@primitive  # type: ignore[untyped-decorator]
def _repeated(rows: Array, counts: Array) -> Array:
    return np.repeat(rows, counts, axis=0)


defvjp(_summed, lambda _, __, counts: lambda slope: _repeated(slope, counts))
defvjp(_repeated, lambda _, __, counts: lambda slope: _summed(slope, counts))


def _runs(starts: Array, counts: Array) -> Array:
    """The indices of runs of rows."""
    found: Array = np.repeat(starts - (np.cumsum(counts) - counts), counts) + np.arange(
        counts.sum()
    )
    return found


class Features(NamedTuple):
    names: list[str]
    scaling: Array
    rows: Array


def _joined(tables: Sequence[Table], earlier: dict[str, Array]) -> Features:
    """The tables as one, scaled as the network will scale them.

    `earlier` has the scaling of each feature in the network that the fit starts from.
    """
    met = Counter[str]()
    for names, rows in tables:
        met.update(dict(zip(names, np.count_nonzero(rows, axis=0).tolist(), strict=True)))
    total = sum(len(rows) for _, rows in tables)
    often = (name for name, n in met.items() if n >= min(_LEAST_OCCURRENCES, total // 10 + 1))
    known = sorted({*often, *earlier})

    def aligned(table: Table) -> Array:
        rows = np.pad(table.rows, ((0, 0), (0, 1))).astype(np.float32)
        return rows[:, [table.names.index(n) if n in table.names else -1 for n in known]]

    sample = np.concatenate([aligned(table)[:: 1 + total // 400_000] for table in tables])
    least, most = sample.min(axis=0), sample.max(axis=0)
    # Scaled by its spread alone, a rare feature would be huge whenever it is met.
    spread = np.maximum(sample.std(axis=0), np.maximum(most - least, 1e-3) / 4)
    scaling = np.array([least, most, sample.mean(axis=0), spread])
    for at, name in enumerate(known):
        if (was := earlier.get(name)) is not None:
            scaling[:, at] = min(least[at], was[0]), max(most[at], was[1]), *was[2:]
    inputs = Inputs(known, scaling)
    scaled = [inputs.scaled(aligned(table)).astype(np.float16) for table in tables]
    return Features(known, scaling, np.concatenate(scaled))


class Data:
    """All the self-play moments as arrays, with the network's chances and targets for them."""

    def __init__(self, shares: Sequence[Moments], start: Weights | None = None) -> None:
        """`start` is the file of a network to go on from."""

        def scalings(kind: str) -> dict[str, Array]:
            if start is None:
                return {}
            names = start[f"{kind}_names"].tolist()
            return dict(zip(names, start[f"{kind}_scaling"].T, strict=True))

        def whole(field: str) -> Array:
            return np.concatenate([getattr(share, field) for share in shares])

        self.start = start
        self.ships = _joined([share.ships for share in shares], scalings("ship"))
        self.alliances = _joined([share.alliances for share in shares], scalings("bloc"))
        self.alliance_counts, self.ship_counts = whole("alliance_counts"), whole("ship_counts")
        self.results, self.cut = whole("results"), whole("cut")
        self.traces = np.array([TRACES[source] for source in Source])[whole("sources")]
        leads = [share.alliances.rows[:, share.alliances.names.index("lead")] for share in shares]
        self.leads = np.concatenate(leads).astype(np.float32)
        before = np.cumsum([0, *map(len, leads)])
        self.following = np.concatenate(
            [
                np.where(s.following < 0, -1, s.following + at)
                for s, at in zip(shares, before, strict=False)
            ]
        )
        self._first_alliance = np.cumsum(self.alliance_counts) - self.alliance_counts
        self._first_ship = np.cumsum(self.ship_counts) - self.ship_counts
        self.usable = np.flatnonzero(~self.cut[self._first_alliance] & (self.alliance_counts > 1))
        self.worse = np.flatnonzero(whole("sources")[self._first_alliance] == Source.ORDERING)[::2]

    def alliances_of(self, moments: Array) -> Array:
        return _runs(self._first_alliance[moments], self.alliance_counts[moments])

    def log_chances(self, weights: Weights, moments: Array) -> Any:
        alliances, rivals = self.alliances_of(moments), self.alliance_counts[moments]
        fleets = self.ship_counts[alliances]
        scores = network.scores(
            weights,
            self.ships.rows[_runs(self._first_ship[alliances], fleets)].astype(np.float32),
            self.alliances.rows[alliances].astype(np.float32),
            self.leads[alliances],
            lambda rows: _summed(rows, fleets),
            lambda rows: _repeated(_summed(rows, rivals), rivals) - rows,
        )
        return scores - _repeated(anp.log(_summed(anp.exp(scores), rivals)), rivals)

    def leads_of_the_better(self, weights: Weights, worse: Array) -> Any:
        """For some pairs, each named by its worse moment, how far the better leads in log odds."""
        moments = np.concatenate([worse, worse + 1])
        signs = 2 * self.results[self.alliances_of(moments)] - 1
        odds = anp.sum(anp.reshape(signs * self.log_chances(weights, moments), (2, -1, 2)), axis=2)
        return odds[1] - odds[0]

    def chances(self, weights: Weights) -> Array:
        everything = np.arange(len(self.alliance_counts))
        parts = np.array_split(everything, 1 + len(everything) // (4 * BATCH))
        found: Array = np.exp(np.concatenate([self.log_chances(weights, part) for part in parts]))
        return found

    def targets(self, weights: Weights) -> Array:
        """Temporal-difference targets, worked out from each fight's end backwards."""
        chances, traces = self.chances(weights).tolist(), self.traces.tolist()
        found, following, cut = self.results.tolist(), self.following.tolist(), self.cut.tolist()
        for at in reversed(range(len(found))):
            if cut[at]:
                found[at] = chances[at]
            elif (then := following[at]) >= 0:
                found[at] = traces[at] * found[then] + (1 - traces[at]) * chances[then]
        return np.array(found, np.float32)


def first_weights(data: Data, rng: np.random.Generator) -> dict[str, Array]:
    shapes = {
        "ship": (len(data.ships.names), WIDE),
        "deep": (WIDE, NARROW),
        "bloc": (len(data.alliances.names), NARROW),
        "ours": (NARROW, WIDE),
        "theirs": (NARROW, WIDE),
        "last": (WIDE, NARROW),
    }
    weights = {name: rng.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    flat = {"ship_bias": WIDE, "deep_bias": NARROW, "both_bias": WIDE, "last_bias": NARROW}
    # With these at nothing, it begins as the forecast.
    flat |= {"correction": NARROW, "trust": NARROW}
    weights |= {name: np.zeros(size) for name, size in flat.items()}
    if (start := data.start) is not None:
        weights = {name: start[name] for name in weights}
        for kind, features in (("ship", data.ships), ("bloc", data.alliances)):
            rows = dict(zip(start[f"{kind}_names"].tolist(), start[kind], strict=True))
            weights[kind] = np.array([rows.get(n, 0 * start[kind][0]) for n in features.names])
    return {name: each.astype(np.float32) for name, each in weights.items()}


def train(data: Data) -> Iterator[dict[str, Array]]:
    """Fit the network, yielding the weights after each pass over the data."""
    rng = np.random.default_rng(SEED)
    weights = first_weights(data, rng)
    kept = {name: each.copy() for name, each in weights.items()}

    def loss(w: Weights, moments: Array) -> Any:
        wanted = targets[data.alliances_of(moments)] / len(moments)
        total = -anp.sum(wanted * data.log_chances(w, moments))
        if len(data.worse):
            leads = data.leads_of_the_better(w, rng.choice(data.worse, PAIRS))
            total += PAIR_WEIGHT * anp.mean(anp.maximum(0, PAIR_MARGIN - leads))
        return total

    def slope(w: Weights, step: int) -> Weights:
        single = {name: each.astype(np.float32) for name, each in w.items()}
        found = grad(loss)(single, batches[step])
        for name, each in single.items():
            kept[name] += max(AVERAGING_RATE, 2 / len(batches)) * (each - kept[name])
        return {name: each + DECAY * single[name] for name, each in found.items()}

    for size in PASSES:
        targets = data.targets(kept)
        batches = np.array_split(rng.permutation(data.usable), 2 + len(data.usable) // BATCH)
        weights = adam(slope, weights, num_iters=len(batches), step_size=size)
        yield kept


def write(file: IO[bytes], data: Data, weights: Weights) -> None:
    stored: dict[str, Any] = {**weights}
    for kind, features in (("ship", data.ships), ("bloc", data.alliances)):
        stored |= {f"{kind}_names": features.names, f"{kind}_scaling": features.scaling}
    np.savez_compressed(file, **stored)


def _batches(fights: int, kind: str) -> list[tuple[range, str]]:
    ends = pairwise([*range(0, fights, FIGHTS_PER_BATCH), fights])
    return [(range(*each), kind) for each in ends]


def _play_or_load(folder: Path | None, batch: tuple[range, str]) -> list[Moments]:
    numbers, kind = batch
    name, seed = f"{numbers.start}-{numbers.stop}-{kind}.pickle", SEED + [*KINDS].index(kind)
    path = folder / name if folder else None
    if path and path.exists():
        fights: list[Fight] = pickle.loads(path.read_bytes())
    else:
        fights = play((fight_seed(seed, number) for number in numbers), kind)
        if path:
            path.write_bytes(pickle.dumps(fights))
    return [moments_of(fights), orderings_of(fights)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=16_000)
    parser.add_argument("--tours", type=int, default=8_000, help="more, of tours' battles")
    parser.add_argument("--duels", type=int, default=24_000, help="more, of duels by the book")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the fights, to fit them again")
    parser.add_argument("--start", type=Path, help="a network to go on from, and not from nothing")
    parser.add_argument("--output", type=Path, default=FILE)
    args = parser.parse_args()
    if min(args.fights, args.jobs) < 1:
        parser.error("--fights and --jobs must be at least 1")
    if args.keep:
        args.keep.mkdir(parents=True, exist_ok=True)
    fights = zip((args.fights, args.tours, args.duels), KINDS, strict=True)
    shares = [batch for count, kind in fights for batch in _batches(max(0, count), kind)]
    start = dict(np.load(args.start)) if args.start else None
    with Pool(args.jobs) as pool:
        found = pool.map(partial(_play_or_load, args.keep), shares, chunksize=1)
    data = Data([share for both in found for share in both], start)
    print(f"{len(data.usable):,} moments", flush=True)
    for number, weights in enumerate(train(data), 1):
        with args.output.open("wb") as file:
            write(file, data, weights)
        print(f"pass {number} of {len(PASSES)}", flush=True)


if __name__ == "__main__":
    main()
