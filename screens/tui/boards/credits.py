"""Who did what, at the end of a battle or an episode."""

from collections.abc import Sequence
from itertools import groupby

from bridge.host.epilogue import Credit
from bridge.present.narration.line import Span

from ..kit.rows import Row, fit, row, width, wrap

_LONGEST_NAME = 30


def _who(credit: Credit) -> Row:
    """Draw the officer that a credit is for, after their player if they had one."""
    if not credit.player:
        return row(Span(credit.officer, "strong"))
    return row(Span(credit.player, "title"), Span(f" as {credit.officer}", "dim"))


def credit_rows(credits: Sequence[Credit], cells: int) -> list[Row]:
    """Draw each officer's name and deeds, in rows of one width.

    Among several ships, only the officers who had a player are named, or else one for the ship.
    """
    if len({credit.ship for credit in credits}) > 1:
        by_ship = [list(own) for _, own in groupby(credits, lambda credit: credit.ship)]
        credits = [each for own in by_ship for each in [c for c in own if c.player] or own[2:3]]
    names = min(_LONGEST_NAME, max((width(_who(credit)) for credit in credits), default=0))
    rows = [
        row(fit("" if at else _who(credit), names), "  ", deeds)
        for credit in credits
        for at, deeds in enumerate(wrap(credit.deeds, cells - names - 2))
    ]
    return [fit(line, min(cells, max(map(width, rows)))) for line in rows]
