"""What the GM may change in a parley."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from bridge.core import limits
from bridge.scenes.stage import SceneStat

from .contestants import Contestant
from .traits import SIZES, die_for

_HIGHEST_TOTAL = 999


def _resize(contestant: Contestant, key: str, dots: int) -> None:
    """Set the die of one of a contestant's traits, from 1 for a d4 to 5 for a d12."""
    contestant.cards[key] = evolve(contestant.cards[key], sides=die_for(dots))


def stats_of(contestant: Contestant, side: str) -> Iterator[SceneStat]:
    """Yield the numbers and dice of one contestant that the GM can set."""

    def number(field: str, label: str, most: int) -> SceneStat:
        put = partial(setattr, contestant, field)
        return SceneStat(
            f"{side}.{field}",
            f"{contestant.name}: {label}",
            getattr(contestant, field),
            0,
            most,
            put,
        )

    if contestant.throws:
        yield number("total", "Total", _HIGHEST_TOTAL)
    if contestant.person:
        yield number("plot_points", "Plot Points", limits.BOXES)
    if contestant.station:
        yield number("ones", "Ones rolled", limits.BOXES)
    for key, card in contestant.cards.items():
        if card.group not in ("distinction", "talent"):
            label, dots = (
                f"{contestant.name}: {card.name} (1 is d4, 5 is d12)",
                SIZES.index(card.sides),
            )
            yield SceneStat(
                f"{side}.{key}", label, dots + 1, 1, 5, partial(_resize, contestant, key)
            )
