"""Who controls each ship and station. The rules do not read this, and undo does not change it."""

from collections.abc import Iterable

from attrs import evolve, field, frozen

from .terms import AI_LEVELS, STATIONS, Control, DetailLevel

# The words for whether a seat's dice are typed.
DICE_KINDS = {False: "rolled by the program", True: "real, and typed in"}


@frozen
class Seat:
    """One ship's controller and players, and how its dice and figures are handled."""

    control: Control = "commander"
    # The player at each station that has a named one.
    players: dict[str, str] = field(factory=dict)
    # Stations of a human ship that are left to their officers.
    delegated: tuple[str, ...] = ()
    # Whether those officers may spend the ship's Speech dice.
    free_hand: bool = False
    # Its dice are thrown on the table and typed in.
    typed: bool = False
    # The detail level at which the players' display shows this ship.
    shown: DetailLevel = "exact"
    # A place for each of the crew's officers, under their first station or their role.
    posts: tuple[str, ...] = STATIONS

    @property
    def is_ai(self) -> bool:
        """Whether one of the AI's levels commands this ship."""
        return self.control in AI_LEVELS

    @property
    def played(self) -> tuple[str, ...]:
        """The stations that people play."""
        return () if self.is_ai else tuple(s for s in self.posts if s not in self.delegated)

    def for_officers(self, officers: Iterable[str]) -> "Seat":
        """Return the seat for a crew with these officers, forgetting any who are gone."""
        posts = tuple(officers)
        players = {at: name for at, name in self.players.items() if at in posts}
        delegated = tuple(at for at in self.delegated if at in posts)
        return evolve(self, posts=posts, players=players, delegated=delegated)


@frozen
class Seating:
    """The seats of all of a game's ships, by ship id, and the settings that apply to them all."""

    seats: dict[str, Seat] = field(factory=dict)
    # Whether a side that the GM adds later types its dice.
    typed: bool = False
    # Whether the result goes into the service record. A retry's does not.
    ranked: bool = True
    # The game is a tutorial, with its coach.
    coached: bool = False

    def of(self, ship: str) -> Seat:
        """Return a ship's seat. One that has none is commanded by the AI."""
        return self.seats.get(ship, _UNSEATED)

    def with_typed_dice(self) -> "Seating":
        """Return this seating with dice typed in for every seat but the AI's."""
        seats = {key: evolve(seat, typed=not seat.is_ai) for key, seat in self.seats.items()}
        return evolve(self, seats=seats, typed=True)


_UNSEATED = Seat()
