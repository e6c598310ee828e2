"""The list of parties, and what can be done with each between games."""

from collections.abc import Callable
from functools import partial

from bridge.battle.specs import EMPTY_MAP, Scenario
from bridge.content.catalogue import Catalogue
from bridge.host.logbook import FROM_A_SAVE, NEW, Logbook
from bridge.host.opening import NewGame
from bridge.host.requests import Receipt, Response
from bridge.present.narration.line import Span
from bridge.scenes.episode import Episode

from .kit.dialogs import Pick, Reader
from .kit.listing import Item
from .kit.rows import Row, block, clip
from .kit.shell import Shell
from .play.asking import hand_over, interview

_HISTORY_ROWS = 5


class Parties(Pick):
    def __init__(self, bells: Shell, book: Logbook | None = None) -> None:
        self.shell, self.book = bells, book or Logbook(downloads=bells.IN_A_BROWSER)
        items = [self._item(key) for key in self.book.parties]
        items.append(
            Item("A new party", partial(self._run, NEW, "A new party"), "a class and a crew")
        )
        saved = "A party from a saved game"
        items.append(Item(saved, partial(self._run, FROM_A_SAVE, saved), "as it left them"))
        if self.book.left_out:
            why = partial(bells.push_screen, Reader("Left out", self.book.left_out))
            items.append(Item(Span("Some files were left out: see why", "warn"), why))
        super().__init__("Parties", items, cells=100)

    def _item(self, key: str) -> Item:
        party = self.book.parties[key]
        whole = f"Structure {party.structure}/{party.ship_class.structure}"
        return Item(party.name, partial(self._open, key), f"{party.crew.name} · {whole}")

    def _history(self, key: str, cells: int) -> list[Row]:
        latest = self.book.parties[key].history[-_HISTORY_ROWS:]
        return [clip(Span(text, "dim"), cells) for text in latest]

    def feedback(self, cells: int) -> list[Row]:
        keys = [*self.book.parties]
        rows = self._history(keys[self.at], cells) if self.at < len(keys) else []
        return block([[], *rows], cells, 1 + _HISTORY_ROWS) if keys else []

    def _open(self, key: str, news: str = "") -> None:
        commands, party = self.book.commands(key), self.book.parties[key]
        items = [Item(o.label, partial(self._run, o.order, o.label, key)) for o in commands]
        plays = [
            Item("Play", partial(self._start, key, desk=False), "a battle or an episode"),
            Item("Run it at the GM's desk", partial(self._start, key, desk=True)),
            Item("Host it", partial(self._start, key, desk=False, share=True), "on phones"),
        ]
        behind = commands[0].kind == "take_in"
        items[behind:behind] = plays
        said = Span(news, "good") if news else Span(" ".join(party.history[-1:]), "dim")
        self.shell.push_screen(Pick(party.name, items, [said], cells=76))

    def _run(self, command: object, heading: str, key: str = "") -> None:
        def done(receipt: Receipt) -> None:
            receipt.checked()
            if key in self.book.parties:
                self._open(key, receipt.news)
            else:
                self.shell.push_screen(Parties(self.shell, self.book))
            hand_over(self.shell, receipt)

        interview(self.shell, heading, Response(command), self.book.submit, self.book.remark, done)

    def _start(self, key: str, *, desk: bool, share: bool = False) -> None:
        def start(setting: Scenario | Episode) -> Callable[[], None]:
            def play() -> None:
                host = NewGame(setting, desk=desk, party=self.book.parties[key]).start()
                self.shell.will_share = share
                self.shell.play(host)

            return play

        catalogue = Catalogue()
        items = [Item("An empty map", start(EMPTY_MAP))] if desk else []
        items += [
            Item(each.title, start(each), each.difficulty) for each in catalogue.scenarios.values()
        ]
        items += [Item(each.title, start(each), "episode") for each in catalogue.episodes.values()]
        self.shell.push_screen(Pick("Into what?", items, search=True))
