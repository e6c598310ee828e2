"""Looking back at a game: the result, the debrief and the replay, as plain data."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from secrets import randbits
from typing import NamedTuple

from attrs import evolve, frozen

from bridge.ai.evaluate.chance import win_chance
from bridge.analysis import debrief
from bridge.analysis import debrief_words as words
from bridge.battle import events as e
from bridge.battle.state import Battle
from bridge.core.dice import Dice, Rolled
from bridge.core.errors import Refused
from bridge.core.prompts import Over
from bridge.game import flow, gm
from bridge.game.game import Game
from bridge.game.visibility import scene_for
from bridge.present.log import Log
from bridge.present.narration.line import Line, percent
from bridge.present.presenter import Frame, SceneView
from bridge.storage.saves import file

from .host import Host
from .players import Player, viewer_of
from .showing import scene_view, still

# Steps times ships.
_QUICK = 2_000


class Tallies(NamedTuple):
    """What each ship dealt in the last battle, and the players' word for how it ended."""

    verdict: str
    shots: Counter[str]
    damage: Counter[str]
    conditions: Counter[str]


class SlipView(NamedTuple):
    """A costly order. `at` is the step to try again from."""

    at: int
    given: str
    better: str
    cost: float


@frozen(kw_only=True)
class DebriefView:
    side: str
    moments: list[debrief.Moment]
    # The change in the win chance by its cause's name, over the battle and for each turn.
    swings: dict[str, float]
    turns: dict[int, dict[str, float]]
    caveat: str
    verdict: str
    stations: dict[str, str]


class Stop(NamedTuple):
    """A step of the replay. An order and its dice are one."""

    scene: SceneView
    log: list[Line]
    picture: tuple[Frame, ...]
    chance: float


class Review:
    """It changes nothing, so any thread may use it. `at` is always a step's number."""

    def __init__(self, host: Host, player: Player, head: int | None = None) -> None:
        if not player.runs_the_game:
            raise Refused("that is for the GM, or the keyboard")
        game = host.game
        self._host, self._player, self._viewer = host, player, viewer_of(game, player)
        self._game = Game(game.seed, game.played, game.seating, head)
        self.title, self.side = game.title, debrief.own_side(self._game)
        # How far the debrief has come, from 0 to 1, and whom to tell of it.
        self.progress = 0.0
        self.on_progress: Callable[[], object] = list

    def _reached(self, half: int, at: int) -> None:
        self.progress = (half + at / max(1, self._game.head)) / 2
        self.on_progress()

    @property
    def is_long(self) -> bool:
        """Its debrief takes more than a moment."""
        game = self._game
        ships = len(game.last_battle.ships) if game.last_battle else 0
        return ships > 0 and ships * len(debrief.battle_steps(game)) > _QUICK

    @property
    def has_players(self) -> bool:
        return bool(self._game.human_sides)

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(ship.side for ship in self._game.state.present())) or [self.side]

    def tallies(self) -> Tallies:
        game, gunner = self._game, ""
        assert game.state.outcome is not None
        winners, players = game.state.outcome.winners, game.human_sides
        lost = bool(players) and not set(players) & set(winners)
        verdict = "DRAW" if not winners else "DEFEAT" if lost else "VICTORY"
        found = Tallies(verdict, Counter(), Counter(), Counter())
        for event in (x for step in debrief.battle_steps(game).values() for x in step.events):
            if isinstance(event, e.Fired):
                found.shots[event.ship] += 1
            elif isinstance(event, e.Hit):
                gunner = event.by
                found.damage[gunner] += event.damage
            elif isinstance(event, e.ConditionBegan) and event.cause in ("shot", "scatter"):
                found.conditions[gunner] += 1
        return found

    def _swings(self, moments: list[debrief.Moment]) -> dict[str, float]:
        swings = debrief.swings(moments).items()
        desk = self._game.state.desk
        return {words.CAUSE_NAMES[cause]: by for cause, by in swings if cause != "gm" or desk}

    def debrief(self, side: str) -> DebriefView:
        game = self._game
        moments = debrief.course(game, side, partial(self._reached, 0))
        did = debrief.contributions(game, side)
        turns = dict.fromkeys(moment.turn for moment in moments)
        return DebriefView(
            side=side,
            moments=moments,
            swings=self._swings(moments),
            turns={turn: self._swings([m for m in moments if m.turn == turn]) for turn in turns},
            caveat=words.caveat(game.state),
            verdict=words.verdict(moments),
            stations={station: words.contribution(deeds) for station, deeds in did.items()},
        )

    def slips(self, side: str) -> list[SlipView]:
        """This weighs every order, and takes a while."""
        found = debrief.slips(self._game, side, partial(self._reached, 1))
        return [SlipView(slip.at, *words.slip_texts(self._game, slip), slip.cost) for slip in found]

    def debrief_lines(self) -> Iterator[str]:
        if self._game.last_battle is None:
            return
        view = self.debrief(self.side)
        chances = {moment.turn: percent(moment.chance) for moment in view.moments}
        yield f"Debrief for {view.side}. The win chance began at {percent(view.moments[0].chance)}."
        if view.caveat:
            yield f"In a battle like this one it is {view.caveat}."
        for turn, swings in view.turns.items():
            causes = ", ".join(
                f"{cause.lower()} {words.points(by)}" for cause, by in swings.items()
            )
            yield f"Turn {turn}: {causes}; then {chances[turn]}."
        yield view.verdict
        yield from (f"{station.title()}: {did}." for station, did in view.stations.items())
        slips = self.slips(view.side)
        for slip in slips:
            yield f"{slip.given}. It cost {round(100 * slip.cost)} points. {slip.better}."
        if not slips and view.side in self._game.human_sides:
            yield words.NO_SLIPS

    @cached_property
    def stops(self) -> list[int]:
        steps = self._game.played
        rolls = {at - 1 for at, step in enumerate(steps) if isinstance(step.answer, Dice)}
        return [at for at in range(len(steps)) if at not in rolls]

    @cached_property
    def _log(self) -> Log:
        return Log(self._viewer).catch_up(self._game)

    def stop(self, at: int) -> Stop:
        game, told, before = self._game, self._log.told, bisect_left(self.stops, at)
        step, since = game.steps[at], self.stops[before - 1] + 1 if before else 0
        scene, seen = (
            scene_view(game, step, self._viewer),
            scene_for(step.scene, game.seating, self._viewer),
        )
        news = [
            each
            for events in told[since : at + 1]
            for each in events
            if not (isinstance(each.event, Rolled) and each.event.pool.kind == "rocked")
        ]
        log = [line for events in told[: at + 1] for _, lines in events for line in lines]
        chance = win_chance(seen, self.side) if isinstance(seen, Battle) and seen.turn else 0.5
        return Stop(scene, log, still(scene, news), chance)

    def turn_from(self, at: int, way: int) -> int:
        """The start of the next turn or scene, or of the one before."""
        starts = [0, *gm.landmarks(self._game), self._game.head]
        found = bisect_right(starts, at) if way > 0 else bisect_left(starts, at) - 1
        return starts[max(0, min(len(starts) - 1, found))]

    def of_battle(self, at: int) -> "Review":
        """In an episode, of the battle that this step is in, or else of the one before."""
        review = Review(self._host, self._player, flow.end_of_scene(self._game.played, at))
        if review._game.last_battle is None:
            raise Refused("a debrief is of a battle, and there has been none so far")
        return review

    def try_again(self, at: int = 0, *, afresh: bool = False) -> Host:
        """A new game in a new file, with new dice. Only one fought `afresh` can be ranked."""
        game = self._game
        if isinstance(flow.prompt(game.steps[at]), Over):
            raise Refused("the game is over here; step back first")
        seating = evolve(game.seating, ranked=afresh and game.seating.ranked)
        again = Game(randbits(64), game.steps[: at + 1], seating)
        file.save_at_home(again)
        return Host(again)
