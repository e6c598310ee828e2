"""Who plays which station of a ship."""

from collections.abc import Callable, Iterable
from functools import partial

from attrs import evolve

from bridge.battle.specs import Crew, HouseRules
from bridge.core.limits import checked_text
from bridge.core.seating import DICE_KINDS, Seat
from bridge.present.narration.line import Span
from bridge.storage.settings import Settings

from ..kit.fields import Field, button, choice, flag, text
from ..kit.form import FormPage
from ..kit.part_form import PartForm

_STATION_HELP = (
    "Type the player's name; one player may take several stations."
    " The arrows leave the station to its officer, who never spends what a player might want."
)
_FULL_BRIDGE_HELP = (
    "A house rule: more orders for helm, engineering, science and comms, and each class's own"
    " system. It comes on by itself when three players are named."
)


def _summary(seat: Seat) -> str:
    """Who plays a ship's stations, in a few words."""
    names = ", ".join(dict.fromkeys(seat.players[s] for s in seat.played if s in seat.players))
    left = f"{len(seat.delegated)} left to their officers" if seat.delegated else ""
    return "; ".join(filter(None, (names, left))) or "you play them all"


def dice_field(real: bool, put: Callable[[bool], object]) -> Field:
    """The row that chooses between the program's dice and real ones."""
    return choice("Players' dice", DICE_KINDS, real, put)


class FullBridgeSwitch:
    """The switch for the full bridge. It comes on for three named players, until it is set by
    hand.
    """

    PLAYERS = 3

    def __init__(self) -> None:
        self.chosen: bool | None = None

    def applied(self, rules: HouseRules, seats: Iterable[Seat]) -> HouseRules:
        """House rules with the full bridge on or off, as the switch has it for these seats."""
        names = {
            seat.players[at].casefold()
            for seat in seats
            for at in seat.played
            if at in seat.players
        }
        wanted = rules.full_bridge or len(names) >= self.PLAYERS
        return evolve(rules, full_bridge=wanted if self.chosen is None else self.chosen)

    def field(self, on: bool) -> Field:
        """The switch's row in a form."""
        return flag("Full bridge", on, partial(setattr, self, "chosen"), _FULL_BRIDGE_HELP)


class RememberedSeats:
    """The players' names and stations from earlier games, which are kept in the settings.

    They are numbered by crew: the first crew at the keyboard, the second, and so on.
    """

    def __init__(self, form: FormPage, settings: Settings) -> None:
        self.form, self.settings = form, settings
        self.free_hands: dict[int, bool] = {}

    def seat(self, number: int) -> Seat:
        """The seat that the crew with this number last had."""
        players = self.settings.players[number : number + 1] or [{}]
        left = self.settings.delegated[number : number + 1] or [[]]
        return Seat("human", players[0], tuple(left[0]), self.free_hands.get(number, False))

    def field(self, label: str, ship: str, crew: Crew, number: int = 0, help: str = "") -> Field:
        """The button that opens a crew's stations, with a note of who plays them."""
        seat, keep = self.seat(number), partial(self._keep, number)
        stations = partial(StationsForm, ship, crew, seat, keep)
        shell = self.form.shell
        note = "taken in the lobby" if shell.is_hosting or shell.will_share else _summary(seat)
        return button(label, lambda: self.form.app.push_screen(stations()), note, help)

    def _keep(self, number: int, seat: Seat) -> None:
        """Store a crew's seat in the settings."""
        settings = self.settings
        settings.players += [{} for _ in range(number + 1 - len(settings.players))]
        settings.delegated += [[] for _ in range(number + 1 - len(settings.delegated))]
        settings.players[number] = seat.players
        settings.delegated[number] = list(seat.delegated)
        self.free_hands[number] = seat.free_hand
        self.form.shell.apply_settings()


class StationsForm(PartForm[Seat]):
    """The form that names each station's player, or leaves the station to its officer."""

    def __init__(self, ship: str, crew: Crew, seat: Seat, put: Callable[[Seat], object]) -> None:
        super().__init__(f"Stations of {ship}", seat, put)
        self.crew = crew

    def fields(self) -> list[Field]:
        return [
            *map(self._station, self.crew.sheets),
            flag(
                "AI spends Speech dice",
                self.part.free_hand,
                self.setter("free_hand"),
                "Whether stations that are left to their officers may spend the Speech dice too.",
            ),
            button(
                "Play only captain, helm and tactical",
                self._play_only_three,
                help="For a quick solo game: engineering, science and comms look after themselves.",
            ),
            button("Done", self.leave),
        ]

    def _station(self, station: str) -> Field:
        """One station's row, with its player's name."""
        name, officer = self.part.players.get(station, ""), self.crew.sheets[station].name
        field = text(
            self.crew.sheets[station].post.capitalize(),
            name,
            partial(self._sit, station),
            _STATION_HELP,
        )
        who = f"as {officer}" if name else f"you, as {officer}"
        note = (
            Span(f"left to {officer}", "warn")
            if station in self.part.delegated
            else Span(who, "dim")
        )
        return field._replace(note=note, step=lambda _: self._toggle(station))

    def action_choose(self, at: int | None = None) -> None:
        """On a player's name, Enter goes on to the next one."""
        if at is None and self.at < len(self.crew.sheets):
            self.action_move(1)
        else:
            super().action_choose(at)

    def _sit(self, station: str, name: str) -> None:
        """Give a station to the player with this name, or take the name off it."""
        players = {key: value for key, value in self.part.players.items() if key != station}
        players |= {station: checked_text(name, "the name")} if name else {}
        left = tuple(s for s in self.part.delegated if s != station or not name)
        self.change(players=players, delegated=left)

    def _toggle(self, station: str) -> None:
        """Leave a station to its officer, or give it back to a player."""
        left = tuple(s for s in self.crew.sheets if (s in self.part.delegated) != (s == station))
        self.change(delegated=left)

    def _play_only_three(self) -> None:
        """Leave every station but captain, helm and tactical to its officer."""
        kept = {self.crew.posts[station] for station in ("captain", "helm", "tactical")}
        self.change(delegated=tuple(key for key in self.crew.sheets if key not in kept))
