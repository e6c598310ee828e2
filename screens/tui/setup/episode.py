"""Setting up an episode: which one, and who plays."""

from functools import partial

from attrs import evolve

from bridge.battle.specs import HouseRules
from bridge.content.catalogue import Catalogue
from bridge.content.lines_and_pictures import PICTURE_ROWS, picture_rows
from bridge.core.terms import AI_LEVELS
from bridge.host.launch import NewGame
from bridge.present.narration.line import Span
from bridge.scenes.episode import OPPOSITION
from bridge.storage.settings import Settings

from ..boards.prose import illustrated
from ..kit.fields import Field, button, choice
from ..kit.form import FormPage
from ..kit.rows import Row, Text, block
from .stations import FullBridgeSwitch, RememberedSeats, dice_field


class EpisodeSetUp(FormPage):
    """The form for a new episode, over its picture and briefing."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("Episodes")
        self.episodes, self.remembered = Catalogue().episodes, RememberedSeats(self, settings)
        self.chosen = next(iter(self.episodes))
        self.level, self.opposition, self.real_dice = "", "commander", False
        self.full_bridge = FullBridgeSwitch()

    def fields(self) -> list[Field]:
        episode = self.episodes[self.chosen]
        titles = {key: each.title for key, each in self.episodes.items()}
        return [
            choice("Episode", titles, self.chosen, partial(setattr, self, "chosen")),
            button("Start", self.start),
            self.remembered.field("Stations", episode.ship_name, episode.crew),
            choice(
                "AI ships",
                {"": "as the episode says", **{level: level for level in AI_LEVELS}},
                self.level,
                partial(setattr, self, "level"),
            ),
            choice(
                "The opposition",
                {"commander": "the AI", "human": "another player"},
                self.opposition,
                partial(setattr, self, "opposition"),
                "Who argues, or plays quoits, against the crew.",
            ),
            self.full_bridge.field(self._ruled(HouseRules()).full_bridge),
            dice_field(self.real_dice, partial(setattr, self, "real_dice")),
        ]

    def below(self, cells: int, spare: int) -> list[Row]:
        episode = self.episodes[self.chosen]
        pictures = (scene.picture for scene in episode.scenes if scene.picture)
        ship = f"{episode.ship_name}, {episode.ship_class.name}"
        officers = ", ".join(sheet.name for sheet in episode.crew.sheets.values())
        texts: list[Text] = [
            *episode.briefing.splitlines(),
            Span(ship, "side0 strong"),
            Span(officers, "dim"),
        ]
        room = min(spare, PICTURE_ROWS + 1)
        art = picture_rows(next(pictures, "ship"))
        return block(illustrated(art, texts, cells, room), cells, room)

    def _ruled(self, rules: HouseRules) -> HouseRules:
        """A battle's house rules, with the full bridge as this form has it."""
        return self.full_bridge.applied(rules, [self.remembered.seat(0)])

    def start(self) -> None:
        """Start the chosen episode."""
        written = self.episodes[self.chosen]
        episode = written.with_scenarios(lambda each: evolve(each, rules=self._ruled(each.rules)))
        others = [side for side in episode.sides if side != episode.side and self.level]
        control = dict.fromkeys(others, self.level) | {OPPOSITION: self.opposition}
        crews = [self.remembered.seat(0)]
        self.shell.play(NewGame(episode, None, control, typed=self.real_dice, crews=crews).start())
