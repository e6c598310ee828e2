"""The lobby of a shared game: its code, and who has which station."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from bridge.core.errors import Refused
from bridge.host.host import Host
from bridge.host.link import Link
from bridge.host.snapshot import JoinableShip, LobbyStatus, StationStatus
from bridge.host.together.room import Room
from bridge.host.together.turn_clock import USUAL_LENGTHS
from bridge.present.narration.line import Span, count
from bridge.present.narration.names import upper_first

from ..together.html.art import qr_modules
from ..together.server import WARNING, RoomServer
from .kit import keys
from .kit.dialogs import Confirm, Pick
from .kit.keymap import with_keys
from .kit.listing import Item
from .kit.page import Page
from .kit.rows import Row, Text, beside, block, fit, list_row, paragraphs, row, visible_range, width
from .kit.stars import among_stars

_LIST, _TONES = 41, {"here": "good strong", "away": "warn", "lent": "warn", "keyboard": "accent"}
_OTHER_DEVICES = Span(
    "For a TV, add ?display to it. In a terminal, give it to eightbells join.", "dim"
)
_CLOCK_NOTE = "When it runs out, the officers finish the phase, and spend no Courage."


def _clock_text(seconds: int) -> str:
    """A turn clock's length in words."""
    return f"{seconds} seconds a phase" if seconds else "none"


def hosted(host: Link) -> RoomServer:
    """Start a server that shares this game, and return it."""
    assert isinstance(host, Host)
    server = RoomServer(Room.taking_over(host))
    server.start()
    return server


def qr_rows(url: str, *, ascii_only: bool) -> list[Row]:
    """A QR code as rows of text, with two modules to a cell. In ASCII a module takes two cells."""
    lines = qr_modules(url)
    if ascii_only:
        return [[Span("  ", "qr reverse" if dark else "qr") for dark in line] for line in lines]
    pairs = zip_longest(lines[::2], lines[1::2], fillvalue=[False] * len(lines))
    return [
        row(Span("".join(" ▀▄█"[a + 2 * b] for a, b in zip(*pair, strict=True)), "qr"))
        for pair in pairs
    ]


class _LobbyLine(NamedTuple):
    """A line of the lobby's list, and what choosing it does."""

    text: Text
    then: Callable[[], object] | None = None


class Lobby(Page):
    """The host's page for a shared game: the address and QR code, and who has each station."""

    BINDINGS = keys.LOBBY

    def __init__(
        self,
        server: RoomServer,
        begin_with: int | None,
        go_back: Callable[[], object] | None = None,
    ) -> None:
        """`go_back` stops hosting, for a lobby that was opened from a game at this keyboard."""
        super().__init__()
        self._go_back = go_back
        self.server, self.room, self.begin_with, self.at = server, server.room, begin_with, 0

    @property
    def lobby(self) -> LobbyStatus:
        """Who is in the game now."""
        return self.room.lobby(self.room.keyboard)

    def game_changed(self) -> None:
        """Begin the game if the wanted number of players has now joined."""
        wanted = self.begin_with
        if wanted and not self.lobby.begun and len(self.room.guests) >= wanted and self.is_active:
            self.begin()

    def back_on_top(self) -> None:
        self.game_changed()

    def labels(self) -> dict[str, str]:
        wanted = {
            "lobby.network": not self.server.is_open,
            "lobby.address": self.server.networks[1:],
        }
        return {id: "" for id, listed in wanted.items() if not listed}

    def _lines(self) -> list[_LobbyLine]:
        """The list: Begin, each ship with its stations, the turn clock and a new code."""
        lobby = self.lobby
        when = (
            f", or when {count(self.begin_with, 'player has', 'players have')} joined"
            if self.begin_with
            else ""
        )
        first = row(
            Span("Back to the game" if lobby.begun else "Begin", "strong"),
            Span("" if lobby.begun else when, "dim"),
        )
        lines = [_LobbyLine(first, self.begin)]
        for joinable in lobby.ships:
            lines.append(
                _LobbyLine(row(Span(joinable.name, "title"), Span(f"  {joinable.side}", "dim")))
            )
            for status in joinable.stations:
                text = row(
                    fit(status.station.title(), 12),
                    Span(status.text, _TONES.get(status.state, "dim")),
                )
                lines.append(_LobbyLine(text, partial(self._offer_changes, joinable, status)))
        clock = row(fit("Turn clock", 12), Span(_clock_text(self.room.clock_seconds), "dim"))
        last = _LobbyLine("Make a new code", self.room.change_code)
        return [*lines, _LobbyLine(clock, self._choose_clock), last]

    def _choose_clock(self) -> None:
        """Ask how long each phase of a battle may take."""
        items = [
            Item(upper_first(_clock_text(seconds)), partial(self.room.set_clock, seconds))
            for seconds in (0, *USUAL_LENGTHS)
        ]
        self.app.push_screen(Pick("Turn clock", items, [_CLOCK_NOTE]))

    def _advice(self, *, with_qr: bool) -> list[Text]:
        """The lines on how to join, with any warning about the network."""
        server, how = self.server, "Scan the code, or open" if with_qr else "To join, open"
        where = [Span(how, "dim"), Span(server.url, "accent strong")]
        if not server.is_open and not server.address.public_url:
            closed = "Only this computer can join. {lobby.network} lets phones in."
            return [*where, _OTHER_DEVICES, Span(with_keys(closed), "warn")]
        if server.is_open and not server.networks and not server.address.public_url:
            return [*where, Span("This computer is on no network.", "warn")]
        trust = "Not encrypted: use a network that you trust." if server.is_open else ""
        return [*where, _OTHER_DEVICES, Span(trust, "warn")]

    def paint(self, cells: int, height: int) -> list[Row]:
        lines, qr = self._lines(), qr_rows(self.server.url, ascii_only=self.shell.ascii_only)
        self.at = min(self.at, len(lines) - 1)
        wide = width(qr[0])
        fits = len(qr) <= height and wide + _LIST + 2 <= cells
        room = min(max(cells - wide - 4, _LIST) if fits else cells - 2, 60)
        head = [
            row(Span(self.room.title, "title")),
            *paragraphs(self._advice(with_qr=fits), room),
            row(""),
        ]
        shown = visible_range(len(lines), self.at, max(3, height - len(head)))
        listed = (
            list_row(lines[at].text, room, at == self.at, f"pick({at})")
            if lines[at].then
            else row(lines[at].text)
            for at in shown
        )
        right = [*head, *listed]
        tall = min(height, max(len(right), len(qr) if fits else 0))
        left = [block(qr, wide + 2, tall)] if fits else []
        return among_stars(beside(*left, block(right, room, tall)), cells, height)

    def action_move(self, step: int) -> None:
        """Move the highlight to the next line that can be chosen, or the one before."""
        usable = [at for at, line in enumerate(self._lines()) if line.then]
        here = usable.index(self.at) if self.at in usable else 0
        self.at = usable[(here + step) % len(usable)]

    def action_leap(self, pages: int) -> None:
        """Move the highlight to the first line, or to the last."""
        self.at = 0 if pages < 0 else len(self._lines()) - 1

    def action_pick(self, at: int) -> None:
        """Choose the line that was clicked."""
        self.at = at
        self.action_choose()

    def action_choose(self) -> None:
        """Do what the highlighted line says."""
        if then := self._lines()[self.at].then:
            then()

    def action_network(self) -> None:
        """Ask whether to let other devices on the network join."""
        if self.server.is_open:
            raise Refused("it is open to the network already")
        self.app.push_screen(Confirm(WARNING, "Open it", self.server.open_to_the_network))

    def action_address(self) -> None:
        """Show the address on this computer's next network."""
        self.server.next_network()

    @property
    def _is_over_the_game(self) -> bool:
        """Whether the lobby was opened on top of a game that is being played."""
        return len(self.app.screen_stack) > 2

    def begin(self) -> None:
        """Start the game, or go back to it."""
        self.room.begin()
        self.dismiss() if self._is_over_the_game else self.shell.play(self.room)

    def action_close(self) -> None:
        """Go back to the game, or else stop hosting, after asking if guests have joined."""
        stop = self._go_back or self.shell.to_title
        if self._is_over_the_game:
            self.dismiss()
        elif self.room.guests:
            kept = "The game goes on here." if self._go_back else "The game and the seats are kept."
            self.app.push_screen(Confirm(f"Stop hosting? {kept}", "Stop", stop))
        else:
            stop()

    def _for_a_guest(self, joinable: JoinableShip, status: StationStatus) -> list[Item]:
        """What the host can do with a station that a guest has."""
        room, name = self.room, status.player
        own = [each.station for each in joinable.stations if each.guest == status.guest]
        lend = partial(room.hand_over, joinable.ship, own, to_officers=status.state != "lent")
        items = []
        if self.lobby.begun:
            label = (
                f"Give {name}'s seat back"
                if status.state == "lent"
                else f"Lend {name}'s seat to its officer"
            )
            items.append(Item(label, lend, "" if status.state == "lent" else "until they return"))
        if rest := [station for station in own if station != status.station]:
            items.append(
                Item(
                    f"Take this station from {name}",
                    partial(room.move, status.guest, joinable.ship, rest),
                )
            )
        return [*items, Item(f"Remove {name} from the game", partial(room.remove, status.guest))]

    def _for_a_free_station(self, joinable: JoinableShip, status: StationStatus) -> list[Item]:
        """What the host can do with a station that no guest has."""
        room, kept, station = self.room, status.state == "keyboard", status.station
        label = f"Leave it to {status.officer}" if kept else "Play it at this keyboard"
        items = [Item(label, partial(room.hand_over, joinable.ship, [station], to_officers=kept))]
        for guest in room.guests:
            move = partial(room.move, guest.number, joinable.ship)
            items.append(Item(f"Move {guest.name} here", partial(move, [station])))
            if guest.ship == joinable.ship:
                items.append(
                    Item(
                        f"Give it to {guest.name} as well",
                        partial(move, [*guest.stations, station]),
                    )
                )
        return items

    def _offer_changes(self, joinable: JoinableShip, status: StationStatus) -> None:
        """Open the list of what can be done with a station."""
        items = (self._for_a_guest if status.guest else self._for_a_free_station)(joinable, status)
        self.app.push_screen(Pick(f"{status.station.title()} of {joinable.name}", items))
