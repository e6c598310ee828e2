"""The list of parties, and what can be done with each between games."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve

from bridge.battle.scenario import EMPTY_MAP, Scenario
from bridge.content import library, party_file
from bridge.content.catalogue import Catalogue
from bridge.content.party_file import PartyFile
from bridge.host.desk.command import Command
from bridge.host.launch import NewGame
from bridge.host.party_manager import FROM_A_SAVE, NEW, PartyManager, before_a_game, on_leaving
from bridge.host.requests import Receipt, Response
from bridge.parties.players import seats_of
from bridge.present.narration.line import Span
from bridge.present.narration.names import upper_first
from bridge.present.offers import AnyOrder
from bridge.present.questions import ChoiceQuestion
from bridge.scenes.episode import Episode

from .kit.dialogs import Pick, Reader
from .kit.listing import Item
from .kit.rows import Row, block, clip
from .kit.shell import Shell
from .play.question_dialogs import open_text_or_download, submit_with_questions

_HISTORY_ROWS = 5


def run_party_command(
    shell: Shell,
    command: AnyOrder,
    heading: str,
    then: Callable[[Receipt], object],
    if_refused: Callable[[str], object] | None = None,
    if_cancelled: Callable[[], object] = lambda: None,
    if_kept: Callable[[str, str], object] | None = None,
    news: str = "",
) -> None:
    """Carry out a command on a party, with a window for each of its questions.

    `if_kept` is given the id of a scenario that it has kept, and the news of that. `news` is of the
    command that led to this one, and is shown over its first question.
    """
    manager = PartyManager(downloads=shell.IN_A_BROWSER)

    def submit(response: Response) -> Receipt:
        receipt = manager.submit(response)
        asked = receipt.question
        if news and not response.replies and isinstance(asked, ChoiceQuestion):
            return evolve(receipt, question=evolve(asked, prompt=f"{news}\n{asked.prompt}"))
        return receipt

    def done(receipt: Receipt) -> None:
        if following := manager.next_command:
            run_party_command(
                shell, following, heading, then, if_refused, if_cancelled, if_kept, receipt.news
            )
            return
        if manager.kept_scenario and if_kept:
            if_kept(manager.kept_scenario, receipt.news)
            return
        if receipt.refusal and if_refused:
            if_refused(receipt.refusal)
            return
        then(receipt.checked())
        open_text_or_download(shell, receipt)

    submit_with_questions(
        shell,
        heading,
        Response(command),
        submit,
        manager.remark,
        done,
        if_cancelled=if_cancelled,
    )


def offer_to_record(
    shell: Shell, save: Path | None
) -> Callable[[Callable[[str], object]], None] | None:
    """A function that offers to record this save in its party's file, or None if not needed."""
    if (command := on_leaving(save)) is None:
        return None

    def offer(then: Callable[[str], object]) -> None:
        run_party_command(shell, command, "Before you go", lambda receipt: then(receipt.news))

    return offer


class Parties(Pick):
    """The list of the user's parties, over the latest history of the highlighted one."""

    def __init__(self, shell: Shell, news: str = "", others: Sequence[PartyFile] = ()) -> None:
        """The cursor starts on the first party that is not among the `others`."""
        self.files, left_out = party_file.own_parties()
        items = [self._item(file) for file in self.files]
        for command, label, note in (
            (NEW, "A new party", "choose a ship class and a crew"),
            (FROM_A_SAVE, "A party from a saved game", "its ship and crew as they stand"),
        ):
            items.append(Item(label, partial(self._add, command, label), note))
        if left_out:
            why = partial(shell.push_screen, Reader("Left out", left_out))
            items.append(Item(Span("Some files were left out: see why", "warn"), why))
        old = {file.path for file in others}
        at = next((at for at, file in enumerate(self.files) if file.path not in old), 0)
        super().__init__("Parties", items, [Span(news, "good")] if news else [], at=at, cells=100)

    def _item(self, file: PartyFile) -> Item:
        """A party's line in the list."""
        party = file.party
        structure = f"Structure {party.structure}/{party.ship_class.structure}"
        note = f"{file.path.name} · {party.crew.name} · {structure}"
        return Item(party.name, partial(self._open, file.path), note)

    def feedback(self, cells: int) -> list[Row]:
        history = self.files[self.at].party.history if self.at < len(self.files) else ()
        rows = [clip(Span(text, "dim"), cells) for text in history[-_HISTORY_ROWS:]]
        return block([[], *rows], cells, 1 + _HISTORY_ROWS) if self.files else []

    def _show_list(self, news: str = "", left: Path | None = None) -> None:
        """Open the list of parties again, at one that has just been added or else `left`."""
        others = [file for file in self.files if file.path != left]
        self.shell.push_screen(Parties(self.shell, news, others))

    def _add(self, command: Command, heading: str) -> None:
        """Run a command that creates a party, and show the list again."""
        show = self._show_list
        run_party_command(
            self.shell, command, heading, lambda done: show(done.news), if_cancelled=show
        )

    def _open(self, path: Path, news: str = "", tone: str = "good") -> None:
        """Open a party's menu, with any news of the last command."""

        def reopen(receipt: Receipt) -> None:
            self._open(path, receipt.news)

        def say_why(refusal: str) -> None:
            self._open(path, f"{upper_first(refusal)}.", "warn")

        file = party_file.read(path)
        commands = PartyManager().commands(file)
        run = partial(
            run_party_command,
            self.shell,
            then=reopen,
            if_refused=say_why,
            if_cancelled=partial(self._open, path),
            if_kept=partial(self._offer_to_run, path),
        )
        items = self._ways_to_play(partial(self._start, path))
        items += [Item(o.label, partial(run, o.order, o.label), o.note) for o in commands]
        said = Span(news, tone) if news else Span(" ".join(file.party.history[-1:]), "dim")
        menu = Pick(file.party.name, items, [said] if said.text else [], cells=76)
        menu.if_closed = partial(self._show_list, left=path)
        self.shell.push_screen(menu)

    def _ways_to_play(self, start: Callable[..., None]) -> list[Item]:
        """The three ways to start a game, each of which calls `start` with `desk` and `share`."""
        return [
            Item("Play", partial(start, desk=False, share=False), "at this keyboard"),
            Item("Run it at the GM's desk", partial(start, desk=True, share=False)),
            Item("Host it", partial(start, desk=False, share=True), "on friends' phones"),
        ]

    def _play(self, path: Path, setting: Scenario | Episode, *, desk: bool, share: bool) -> None:
        """Start a game with a party."""
        file = party_file.read(path)
        # Guests give their own names.
        seats = [] if share else seats_of(file)
        host = NewGame(setting, desk=desk, crews=seats, party=file).start()
        self.shell.will_share = share
        self.shell.play(host)

    def _offer_to_run(self, path: Path, key: str, news: str) -> None:
        """Offer to start the encounter that has just been kept."""
        scenario, later = library.load_scenario(key), partial(self._open, path, news)
        items = [*self._ways_to_play(partial(self._play, path, scenario)), Item("Not now", later)]
        offer = Pick(scenario.title, items, [Span(news, "good")], at=1)
        offer.if_closed = later
        self.shell.push_screen(offer)

    def _start(self, path: Path, *, desk: bool, share: bool) -> None:
        """Ask which scenario or episode a party plays, and start it."""
        go_back, play = partial(self._open, path), partial(self._play, path, desk=desk, share=share)

        def choose_setting(_: Receipt) -> None:
            catalogue = Catalogue()
            own, scenarios = catalogue.own["scenario"], catalogue.scenarios
            newest = sorted(own.keys() & scenarios, key=lambda key: -own[key].stat().st_mtime_ns)
            # A scenario's difficulty is left out, since it was rated for another ship and crew.
            settings: list[tuple[str, Scenario | Episode, str]] = [
                *((scenarios[key].title, scenarios[key], f"yours: {key}") for key in newest),
                *([("An empty map", EMPTY_MAP, "")] if desk else []),
                *((each.title, each, "") for key, each in scenarios.items() if key not in own),
                *((each.title, each, "episode") for each in catalogue.episodes.values()),
            ]
            items = [Item(title, partial(play, each), note) for title, each, note in settings]
            choice = Pick("Play what?", items, search=True)
            choice.if_closed = go_back
            self.shell.push_screen(choice)

        run_party_command(
            self.shell,
            before_a_game(path),
            "Before you start",
            choose_setting,
            if_cancelled=go_back,
        )
