"""The Textual app: its first screen, and the game that is open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from bridge.present.narration.line import Span

from .kit import keys
from .kit.keymap import with_keys
from .kit.listing import Item
from .kit.page import Page
from .kit.shell import Shell
from .title import Title

if TYPE_CHECKING:
    from bridge.host.link import Link
    from bridge.host.together.roster import SeatClaim

    from ..together.server import RoomServer


class EightBells(Shell):
    """The terminal app. It opens and closes games, and hosts one for other devices."""

    TITLE = "Eight Bells"
    BINDINGS = [keys.EXIT, *keys.SEAT_CLAIM]  # noqa: RUF012

    def __init__(
        self,
        host: "Link | None" = None,
        *,
        ascii_only: bool = False,
        first: Callable[[], Page] = Title,
        then: Page | None = None,
    ) -> None:
        super().__init__(ascii_only=ascii_only)
        self.host, self._first, self._then = host, first, then
        # While a game is hosted: its server, and how many guests it begins with by itself.
        self.server: RoomServer | None = None
        self.begin_with: int | None = None
        self._has_news = False
        # What to print on quitting, for a game that was put away just before.
        self._farewell = ""
        # The "That is me" that the host is being asked about, and the notice that asks.
        self._claim: SeatClaim | None = None
        self._claim_notice: Span | None = None

    def get_default_screen(self) -> Page:
        return self._first()

    def on_mount(self) -> None:
        """Open the game or the page that the app was started with."""
        if self.host is not None:
            self.share() if self.server else self.play(self.host)
        if self._then is not None:
            self.push_screen(self._then)
        self.page.show_refusal(self.warning)
        self.repaint()

    def play(self, host: "Link") -> None:
        from .game_pages import page_for

        trouble = recording = None
        if self.host is not host and self.server:
            recording = self._offer_to_record()
            trouble, host = self._keep_the_guests(host), self.server.room
            self.begin_with = None
        elif self.host is not host:
            trouble = self._put_away()
        self.host = host
        self._listen()
        self.close_pages()
        if self.will_share or (self.server and not self.server.room.has_begun):
            self.share()
            if recording:
                recording(self.page.show_news)
        else:
            self.push_screen(page_for(host))
        self.page.show_refusal(trouble)

    @property
    def is_hosting(self) -> bool:
        return self.server is not None

    def after_the_game(self) -> None:
        from .kit.dialogs import Pick

        title = self.screen_stack[0]
        if not self.is_hosting or not isinstance(title, Title):
            return self.to_title()
        items = [Item(name, choose, note) for name, note, choose in title.games_to_host()]
        items.append(Item("Stop hosting", self.to_title, "and go to the title screen"))
        self.push_screen(Pick("The next game: everybody keeps their seat", items, cells=68))
        return None

    def _keep_the_guests(self, host: "Link") -> str | None:
        """Move a hosted game's guests into a new game.

        Returns any trouble with the last one's save.
        """
        from bridge.host.host import Host

        assert self.server is not None
        assert isinstance(host, Host)
        failing, parting = self.server.room.save_problem, self.server.room.switch_to(host)
        return parting if failing else None

    def share(self) -> None:
        from .lobby import Lobby, hosted

        self.will_share = False
        is_from_a_game = self.server is None and len(self.screen_stack) > 1
        if self.server is None:
            assert self.host is not None
            self.server = hosted(self.host)
            self.host = self.server.room
            self.close_pages()
        self._listen()
        self.push_screen(
            Lobby(self.server, self.begin_with, self._unshare if is_from_a_game else None)
        )

    def _unshare(self) -> None:
        """Stop hosting a game that has not begun to be shared, and play on at this keyboard."""
        assert self.server is not None
        self.server.close()
        self.host, self.server = self.server.room.give_back(), None
        self.play(self.host)

    def _listen(self) -> None:
        """Have the open game tell the app when another device changes it."""
        if self.host:
            self.host.subscribe(self._news)

    def _news(self) -> None:
        """Schedule an update for a change by another device. Any thread may call it."""
        if not self._has_news:
            self._has_news = True
            self.call_later(self._hear)

    def _hear(self) -> None:
        """Tell every open page that another device has changed the game."""
        self._has_news = False
        for page in self.screen_stack if self.host else ():
            if page in self.screen_stack:
                cast(Page, page).game_changed()
        self.repaint()

    def repaint(self) -> None:
        self._ask_about_claim()
        super().repaint()

    def _ask_about_claim(self) -> None:
        """Ask in the notice line whether a new device may have a guest's seat.

        A window would take the keys that the host was typing.
        """
        pages = [cast(Page, page) for page in self.screen_stack]
        for page in pages:
            if page.notice is self._claim_notice:
                page.notice = Span("")
        claims = self.server.room.claims if self.server else ()
        self._claim = None
        if claims and not self.page.is_modal and not self.page.notice.text:
            self._claim, name = claims[0], claims[0].guest.name
            how = with_keys("{host.give_seat} gives it their seat, and {host.refuse_seat} refuses")
            text = f"A new device says that it is {name}'s: {how}."
            self.page.notice = self._claim_notice = Span(text, "accent strong", "app.ask_claim")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer_claim" or (self._claim is not None and not self.page.is_modal)

    def action_answer_claim(self, agreed: bool) -> None:
        """Give the seat to the device that is asking for it, or refuse."""
        if self.server and self._claim:
            self.server.room.settle_claim(self._claim, agreed=agreed)

    def action_ask_claim(self) -> None:
        """Open a window for a device's request for a seat, after a click on its notice."""
        from .kit.dialogs import Pick

        if self.server and (claim := self._claim):
            settle = partial(self.server.room.settle_claim, claim)
            answers = [
                Item("Refuse", partial(settle, agreed=False)),
                Item(f"Give it {claim.guest.name}'s seat", partial(settle, agreed=True)),
            ]
            self.push_screen(Pick("A new device", answers))

    def to_title(self, entry: str = "") -> None:
        recording, trouble = self._offer_to_record(), self._put_away()
        self.close_pages()
        if isinstance(title := self.page, Title):
            title.reopen_submenu = None
            if entry:
                next(choose for label, _, choose in title.every_entry() if label == entry)()
        self.page.show_refusal(trouble)
        if recording:
            recording(self.page.show_news)

    async def action_quit(self) -> None:
        """Quit, after offering to record a finished game in its party's file."""
        if self.has_unsaved_work or not (recording := self._offer_to_record()):
            return await super().action_quit()

        def then_quit(news: str) -> None:
            self._farewell = news
            self.exit()

        self._farewell = self.leave_game()
        self.close_pages()
        return recording(then_quit)

    def _offer_to_record(self) -> Callable[[Callable[[str], object]], None] | None:
        """A function that offers to record the open game in its party's file, or None if not
        needed.

        That function takes another, which is then given the news.
        """
        if self.host is None:
            return None
        from .parties import offer_to_record

        return offer_to_record(self, self.host.path)

    def _put_away(self) -> str | None:
        """Close the open game. Returns what went wrong with its save, if anything did."""
        failing = self.host is not None and self.host.save_problem
        parting = self.leave_game()
        return parting if failing else None

    def close_pages(self) -> None:
        """Close every page but the first."""
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def leave_game(self) -> str:
        """Close the open game and its server. Returns what its players should be told."""
        host, self.host = self.host, None
        if self.server:
            self.server.close()
            self.server = self.begin_with = None
        return host.close() if host else self._farewell
