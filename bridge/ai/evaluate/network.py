"""The fitted network, which turns a battle's features into each bloc's log odds.

Every ship goes through the same layers and is added to its bloc, so a fleet can be of any size.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from .features import Bloc
from .valuation import Features

Array = NDArray[Any]
Weights = Mapping[str, Array]
FILE = "network.npz"
# Enough that two machines' rounding hardly ever ranks two orders differently.
_DECIMALS = 7


def _rectified(values: Array) -> Array:
    rectified: Array = values * (values > 0)
    return rectified


def scores(
    w: Weights,
    ships: Array,
    blocs: Array,
    leads: Array,
    by_bloc: Callable[[Array], Array],
    of_rivals: Callable[[Array], Array],
) -> Array:
    """Each bloc's score: the forecast's lead, as far as it is to be trusted, and a correction.

    `by_bloc` adds up the rows of each bloc's ships, and `of_rivals` those of its battle's others.
    """
    each = _rectified(_rectified(ships @ w["ship"] + w["ship_bias"]) @ w["deep"] + w["deep_bias"])
    ours = by_bloc(each) + blocs @ w["bloc"]
    both = _rectified(ours @ w["ours"] + of_rivals(ours) @ w["theirs"] + w["both_bias"])
    last = _rectified(both @ w["last"] + w["last_bias"])
    found: Array = last @ w["correction"] + leads * (last @ w["trust"] + 0.5)
    return found


class Inputs:
    """The features that the fit met, each kept within the span that it had there."""

    def __init__(self, names: Sequence[str], scaling: Array) -> None:
        self._columns = {str(name): at for at, name in enumerate(names)}
        self._least, self._most, self._mean, self._spread = scaling

    def rows(self, features: Sequence[Features]) -> Array:
        columns, rows = self._columns, []
        for each in features:
            # The last column takes whatever the fit never met.
            row = [0.0] * (len(columns) + 1)
            for name, value in each.items():
                row[columns.get(name, -1)] = value
            rows.append(row)
        return self.scaled(np.array(rows, dtype=float)[:, :-1])

    def scaled(self, rows: Array) -> Array:
        within = np.minimum(np.maximum(rows, self._least), self._most)
        scaled: Array = (within - self._mean) / self._spread
        return scaled


class Network:
    def __init__(self, file: IO[bytes]) -> None:
        with np.load(file) as stored:
            names = {kind: stored[f"{kind}_names"].tolist() for kind in ("ship", "bloc")}
            self._weights = {k: v.astype(float) for k, v in stored.items() if "names" not in k}
        self.features = names
        self._ships, self._blocs = [
            Inputs(known, self._weights[f"{kind}_scaling"]) for kind, known in names.items()
        ]

    def scores(self, blocs: Sequence[Bloc]) -> list[float]:
        starts = [0]
        for bloc in blocs[:-1]:
            starts.append(starts[-1] + len(bloc.ships))
        found = scores(
            self._weights,
            self._ships.rows([ship for bloc in blocs for ship in bloc.ships]),
            self._blocs.rows([bloc.features for bloc in blocs]),
            np.array([bloc.lead for bloc in blocs]),
            lambda rows: np.add.reduceat(rows, starts),
            lambda rows: rows.sum(axis=0) - rows,
        )
        return [round(score, _DECIMALS) for score in found.tolist()]


@cache
def fitted() -> Network:
    with files(__package__).joinpath(FILE).open("rb") as file:
        return Network(file)
