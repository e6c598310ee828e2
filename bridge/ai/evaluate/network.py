"""The fitted network, which turns a battle's features into each alliance's log odds.

Every ship goes through the same layers and is added to its alliance, so a fleet can be of any size.
In the file of weights an alliance is called a "bloc".
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from .features import Alliance
from .valuation import Features

Array = NDArray[Any]
Weights = Mapping[str, Array]
FILE = "network.npz"
# Enough that two machines' rounding hardly ever ranks two orders differently.
_DECIMALS = 7
# The fit keeps its features with few digits, so the ends of a span are not exact.
_SLACK = 0.05


def _relu(values: Array) -> Array:
    """Return the values with the negative ones set to 0."""
    rectified: Array = values * (values > 0)
    return rectified


def scores(
    w: Weights,
    ships: Array,
    alliances: Array,
    leads: Array,
    by_alliance: Callable[[Array], Array],
    of_rivals: Callable[[Array], Array],
) -> Array:
    """Return each alliance's score: the forecast's lead, as far as it is trusted, and a correction.

    `by_alliance` adds up the rows of each alliance's ships, and `of_rivals` those of the other
    alliances in its battle.
    """
    each = _relu(_relu(ships @ w["ship"] + w["ship_bias"]) @ w["deep"] + w["deep_bias"])
    ours = by_alliance(each) + alliances @ w["bloc"]
    both = _relu(ours @ w["ours"] + of_rivals(ours) @ w["theirs"] + w["both_bias"])
    last = _relu(both @ w["last"] + w["last_bias"])
    found: Array = last @ w["correction"] + leads * (last @ w["trust"] + 0.5)
    return found


class Inputs:
    """Turns named features into the network's input rows, within the spans that the fit met."""

    def __init__(self, names: Sequence[str], scaling: Array) -> None:
        self._columns = {str(name): at for at, name in enumerate(names)}
        self._least, self._most, self._mean, self._spread = scaling

    def rows(self, features: Sequence[Features]) -> Array:
        """Return a scaled row for each set of features.

        Features that the fit never met are dropped.
        """
        columns, rows = self._columns, []
        for each in features:
            # The last column takes whatever the fit never met.
            row = [0.0] * (len(columns) + 1)
            for name, value in each.items():
                row[columns.get(name, -1)] = value
            rows.append(row)
        return self.scaled(np.array(rows, dtype=float)[:, :-1])

    def has_met(self, features: Features) -> bool:
        """Return whether the fit met each of these features, and at such a size."""
        columns = [(self._columns.get(name), value) for name, value in features.items() if value]
        return all(
            at is not None and self._least[at] - _SLACK <= value <= self._most[at] + _SLACK
            for at, value in columns
        )

    def scaled(self, rows: Array) -> Array:
        """Return raw rows clipped to the fitted spans and standardised."""
        within = np.minimum(np.maximum(rows, self._least), self._most)
        scaled: Array = (within - self._mean) / self._spread
        return scaled


class Network:
    """A fitted network, read from a file that `benchmarks/fit_chance.py` wrote."""

    def __init__(self, file: IO[bytes]) -> None:
        with np.load(file) as stored:
            names = {kind: stored[f"{kind}_names"].tolist() for kind in ("ship", "bloc")}
            self._weights = {k: v.astype(float) for k, v in stored.items() if "names" not in k}
        self.features = names
        self._ships, self._alliances = [
            Inputs(known, self._weights[f"{kind}_scaling"]) for kind, known in names.items()
        ]

    def has_met(self, alliances: Sequence[Alliance]) -> bool:
        """Return whether the fit met all of a battle's features, and at such sizes."""
        return all(
            self._alliances.has_met(each.features) and all(map(self._ships.has_met, each.ships))
            for each in alliances
        )

    def scores(self, alliances: Sequence[Alliance]) -> list[float]:
        """Return the score of each alliance in one battle. Their softmax is the win chances."""
        starts = [0]
        for alliance in alliances[:-1]:
            starts.append(starts[-1] + len(alliance.ships))
        found = scores(
            self._weights,
            self._ships.rows([ship for alliance in alliances for ship in alliance.ships]),
            self._alliances.rows([alliance.features for alliance in alliances]),
            np.array([alliance.lead for alliance in alliances]),
            lambda rows: np.add.reduceat(rows, starts),
            lambda rows: rows.sum(axis=0) - rows,
        )
        return [round(score, _DECIMALS) for score in found.tolist()]


@cache
def bundled_network() -> Network:
    """Return the network that comes with the game, loading it on first use."""
    with files(__package__).joinpath(FILE).open("rb") as file:
        return Network(file)
