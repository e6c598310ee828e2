"""Who plays what. The rules know nothing of this, and undo leaves it alone."""

from attrs import field, frozen

from .terms import AI_LEVELS, STATIONS


@frozen
class Seat:
    """One ship's controller: "human" or an AI level."""

    control: str = "commander"
    # The player at each station that has a named one.
    players: dict[str, str] = field(factory=dict)
    # Stations of a human ship that are left to their officers.
    delegated: tuple[str, ...] = ()
    # Whether those officers may spend the ship's Speech dice.
    free_hand: bool = False

    @property
    def is_ai(self) -> bool:
        return self.control in AI_LEVELS

    @property
    def played(self) -> tuple[str, ...]:
        """The stations that people play."""
        return () if self.is_ai else tuple(s for s in STATIONS if s not in self.delegated)


@frozen
class Seating:
    seats: dict[str, Seat] = field(factory=dict)

    def of(self, ship: str) -> Seat:
        return self.seats.get(ship, _UNSEATED)


_UNSEATED = Seat()
