"""Looking back at a game: the result, the debrief and the replay, as plain data."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from secrets import randbits
from typing import NamedTuple

from attrs import evolve, field, frozen

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.playouts.adjustment import Adjustment
from bridge.analysis import debrief
from bridge.analysis import debrief_words as words
from bridge.analysis.contributions import all_deeds, contributions
from bridge.analysis.debrief import Mistake
from bridge.battle.state import Battle
from bridge.core.dice import Dice
from bridge.core.errors import Refused
from bridge.core.prompts import Over
from bridge.game import flow, gm
from bridge.game.game import Game, RetryAdvice
from bridge.game.visibility import scene_for
from bridge.present.beat import Beat
from bridge.present.log import Log
from bridge.present.narration.line import Line, percent
from bridge.present.presenter import SceneView
from bridge.present.roughness import roughness_text
from bridge.storage.saves import writing

from .players import Player, viewer_of
from .views import scene_view

# A debrief is quick up to this many steps times ships.
_MOST_QUICK_WORK = 2_000

Swings = dict[debrief.SwingCause, float]


class ShipTotals(NamedTuple):
    """The shots, damage and Conditions that each ship dealt in the last battle, by its id."""

    shots: Counter[str]
    damage: Counter[str]
    conditions: Counter[str]


class MistakeView(NamedTuple):
    """A phase that cost win chance, with its better orders. `at` is the step to try again from."""

    at: int
    better: RetryAdvice


@frozen(kw_only=True)
class DebriefView:
    """A side's debrief: its win chance step by step, each station's deeds, and its mistakes.

    Until the orders have been judged, `mistakes` is None and there are no swings or verdict.
    """

    side: str
    moments: list[debrief.Moment]
    stations: dict[str, str]
    mistakes: list[MistakeView] | None = None
    # The change in the win chance by cause, over the battle and for each turn.
    swings: Swings = field(factory=dict)
    turns: dict[int, Swings] = field(factory=dict)
    verdict: str = ""
    # The trial fights that have adjusted the chances so far, and whether more are being fought.
    trial_fights: int = 0
    is_checking: bool = False
    # Whether the chances count things that the side could not know, as no hint does.
    counts_secrets: bool = False

    @property
    def roughness(self) -> str:
        """How far out the chances may be, if the trial fights were few, or ""."""
        return roughness_text(0.5, self.trial_fights) if self.trial_fights else ""

    @property
    def check_note(self) -> str:
        """A few words on how far the chances have been checked, or "" if they need no check."""
        if self.is_checking:
            return (
                f"checking: {self.trial_fights} trial fights" if self.trial_fights else "checking"
            )
        if self.roughness:
            return f"{self.roughness} ({self.trial_fights} fights)"
        return f"checked by {self.trial_fights} trial fights" if self.trial_fights else ""


class ReplayStep(NamedTuple):
    """What the replay shows at one step: the scene, the log so far, and the win chance."""

    scene: SceneView
    log: list[Line]
    # The weightiest beat since the stop before.
    beat: Beat | None
    chance: float


def _better_line(mistake: Mistake) -> RetryAdvice:
    """Put a mistake and its better orders into words."""
    orders = tuple(words.better_orders(mistake))
    return RetryAdvice(
        words.mistake_title(mistake), words.mistake_advice(mistake), orders, mistake.cost
    )


def _with_swings(view: DebriefView, mistakes: list[Mistake]) -> DebriefView:
    """Return a debrief with the changes in its win chance put down to their causes."""
    moments = view.moments
    # Any further cause is listed only where it had a part.
    causes = {"dice", "openings", "ours", "theirs", *(moment.cause for moment in moments[1:])}

    def swings(turn: int | None = None) -> Swings:
        some = [moment for moment in moments if turn in (None, moment.turn)]
        costs = [mistake for mistake in mistakes if turn in (None, mistake.decision.battle.turn)]
        found = debrief.swings(some, costs)
        return {c: by for c, by in found.items() if c in causes or by}

    turns = {turn: swings(turn) for turn in dict.fromkeys(m.turn for m in moments)}
    verdict = words.verdict(swings(), is_checking=view.is_checking)
    return evolve(view, swings=swings(), turns=turns, verdict=verdict)


def _turn_lines(view: DebriefView) -> Iterator[str]:
    """Yield a sentence on the win chance in each turn, and then the verdict."""
    chances = {moment.turn: percent(moment.chance) for moment in view.moments}
    for turn, swings in view.turns.items():
        causes = (f"{words.CAUSE_NAMES[c]} {words.signed_points(by)}" for c, by in swings.items())
        yield f"Turn {turn} ended at {chances[turn]}. Change in points: {', '.join(causes)}."
    yield view.verdict


class Review:
    """Looks back over a game for one player: its totals, debrief and replay, and trying it again.

    It changes nothing, so any thread may use it. `at` is always a step's number.
    """

    def __init__(self, game: Game, player: Player, head: int | None = None) -> None:
        if not player.runs_the_game:
            raise Refused("only the GM, or the players at the host's keyboard, can review the game")
        self._whole_game, self._player, self._viewer = game, player, viewer_of(game, player)
        self._game = Game(game.seed, game.played, game.seating, head)
        self.title, self.side = game.title, debrief.players_side(self._game)
        # How far the debrief has come, from 0 to 1, and whom to tell of it.
        self.progress = 0.0
        self.on_progress: Callable[[], object] = list
        # The latest for each side of each battle, by the numbers of that battle's steps.
        self._adjustments: dict[tuple[range, str], Adjustment] = {}

    def _report_progress(self, half: int, at: int) -> None:
        """Report that the debrief's first or second `half` has come to a step."""
        self.progress = (half + at / max(1, self._game.head)) / 2
        self.on_progress()

    @property
    def is_long(self) -> bool:
        """Whether the debrief takes long enough to need a sign of progress."""
        game = self._game
        ships = len(game.last_battle.ships) if game.last_battle else 0
        return ships > 0 and ships * len(debrief.battle_steps(game)) > _MOST_QUICK_WORK

    @property
    def has_players(self) -> bool:
        """Whether people played any side."""
        return bool(self._game.human_sides)

    @property
    def sides(self) -> list[str]:
        """The sides that a debrief can be shown for."""
        return list(dict.fromkeys(ship.side for ship in self._game.state.present())) or [self.side]

    def tallies(self) -> ShipTotals:
        """Return the shots, damage and Conditions that each ship dealt in the last battle."""
        totals = defaultdict[str, Counter[str]](Counter)
        steps = debrief.battle_steps(self._game).values()
        for deed in all_deeds(event for step in steps for event in step.events):
            totals[deed.kind][deed.ship] += deed.amount
        return ShipTotals(totals["shots"], totals["damage"], totals["conditions"])

    def debrief(self, side: str) -> Iterator[DebriefView]:
        """Yield a side's debrief as it firms up.

        It comes at once with the chart, then with its orders judged, and then each time that more
        trial fights have adjusted its chances.
        """
        game = self._game
        moments = debrief.win_chance_history(game, side, partial(self._report_progress, 0))
        did = contributions(game, side)
        stations = {station: words.contribution_text(deeds) for station, deeds in did.items()}
        checks = self.needs_checking(side)
        view = DebriefView(
            side=side,
            moments=moments,
            stations=stations,
            is_checking=checks,
            counts_secrets=checks and debrief.counts_secrets(game, side),
        )
        yield view
        mistakes = debrief.find_mistakes(game, side, partial(self._report_progress, 1))
        costliest = [MistakeView(m.at, _better_line(m)) for m in debrief.costliest(mistakes)]
        yield (view := _with_swings(evolve(view, mistakes=costliest), mistakes))
        for found in self.adjustments(side) if checks else ():
            firmer = debrief.adjusted(game, moments, found)
            view = evolve(
                view, moments=firmer, trial_fights=found.fights, is_checking=not found.is_last
            )
            yield _with_swings(view, mistakes)

    def needs_checking(self, side: str) -> bool:
        """Whether trial fights will check a side's win chance in the last battle."""
        return debrief.needs_checking(self._game, side)

    def adjustments(self, side: str) -> Iterator[Adjustment]:
        """Yield ever surer adjustments to a side's win chance in the last battle.

        The replay uses the latest, and a finished one is not worked out again.
        """
        steps = [*debrief.battle_steps(self._game)]
        key = range(min(steps, default=0), max(steps, default=0) + 1), side
        if (known := self._adjustments.get(key)) and known.is_last:
            yield known
            return
        for found in debrief.adjustments(self._game, side):
            self._adjustments[key] = found
            yield found

    def debrief_lines(self) -> Iterator[str]:
        """Yield the whole debrief of the players' side as sentences, for plain mode.

        Where trial fights check its chances, their figures follow the rest.
        """
        if self._game.last_battle is None:
            return
        views = self.debrief(self.side)
        view = next(each for each in views if each.mistakes is not None)
        yield f"Debrief for {view.side}. The win chance began at {percent(view.moments[0].chance)}."
        yield from _turn_lines(view)
        yield from (f"{station.title()}: {did}." for station, did in view.stations.items())
        for _, better in view.mistakes or ():
            cost = f"{round(100 * better.gain)} points of win chance"
            yield f"{better.title} cost {cost}. Better: {better.advice}."
            yield f"The better orders in full: {'; '.join(better.orders)}."
        if not view.mistakes and view.side in self._game.human_sides:
            yield words.NO_MISTAKES
        if view.is_checking:
            yield "Checking these chances against trial fights of this scenario. Ctrl-C skips it."
            *_, view = views
            began = ", ".join(filter(None, (percent(view.moments[0].chance), view.roughness)))
            yield f"After {view.trial_fights} trial fights, the win chance began at {began}."
            if view.counts_secrets:
                yield words.SECRETS_NOTE
            yield from _turn_lines(view)

    @cached_property
    def stops(self) -> list[int]:
        """The numbers of the steps that the replay pauses at. An order and its dice are one."""
        steps = self._game.played
        rolls = {at - 1 for at, step in enumerate(steps) if isinstance(step.answer, Dice)}
        return [at for at in range(len(steps)) if at not in rolls]

    @cached_property
    def _log(self) -> Log:
        """The whole game's log, as this player may read it."""
        return Log(self._viewer).catch_up(self._game)

    def stop(self, at: int) -> ReplayStep:
        """Return what the replay shows at one of its `stops`."""
        game, by_step, before = self._game, self._log.events_by_step, bisect_left(self.stops, at)
        step, since = game.steps[at], self.stops[before - 1] + 1 if before else 0
        scene, seen = (
            scene_view(game, step, self._viewer),
            scene_for(step.scene, game.seating, self._viewer),
        )
        numbers = (n for each in self._log.beat_numbers_by_step[since : at + 1] for n in each if n)
        news = [self._log.beats[number - 1] for number in dict.fromkeys(numbers)]
        beat = max(reversed(news), key=lambda each: each.weight, default=None)
        log = [line for events in by_step[: at + 1] for _, lines in events for line in lines]
        if not (isinstance(seen, Battle) and seen.turn):
            return ReplayStep(scene, log, beat, 0.5)
        chance = win_chance(seen, self.side)
        for (steps, side), adjustment in [*self._adjustments.items()]:
            if at in steps and side == self.side:
                chance = adjustment.applied(step.state, chance)
        return ReplayStep(scene, log, beat, chance)

    def end_of_scene(self, at: int) -> int:
        """Return the last step of the scene that this step is in."""
        return flow.end_of_scene(self._game.played, at)

    def turn_from(self, at: int, way: int) -> int:
        """Return the step that starts the next turn or scene or, if `way` is negative, the last."""
        starts = [0, *gm.scene_and_turn_starts(self._game), self._game.head]
        found = bisect_right(starts, at) if way > 0 else bisect_left(starts, at) - 1
        return starts[max(0, min(len(starts) - 1, found))]

    def of_battle(self, at: int) -> "Review":
        """Return a review of the battle that this step is in, or else of the one before it."""
        review = Review(self._whole_game, self._player, self.end_of_scene(at))
        if review._game.last_battle is None:
            raise Refused("there has been no battle to debrief so far")
        review._adjustments = self._adjustments
        return review

    def _mistake_after(self, at: int) -> Mistake | None:
        """Return the mistake in the rest of the phase from this step, if there is one to show."""
        game = self._game
        if at == game.head or not isinstance(game.steps[at].scene, Battle):
            return None
        fought = Game(game.seed, game.played, game.seating, flow.end_of_scene(game.played, at))
        return debrief.mistake_after(fought, game.steps[at + 1].side, at)

    def try_again(self, at: int = 0, *, afresh: bool = False) -> Game:
        """Start and save a new game from this step with new dice.

        Only one that is fought `afresh` can be ranked. Any other shows the better orders, if the
        phase that it begins with had them.
        """
        game = self._game
        if isinstance(flow.prompt(game.steps[at]), Over):
            raise Refused("the game is over here; step back first")
        seating = evolve(game.seating, ranked=afresh and game.seating.ranked)
        again = Game(randbits(64), game.steps[: at + 1], seating)
        origin = self._whole_game.party_origin
        again.retry, again.party_origin = not afresh, origin and evolve(origin, rematch=True)
        if again.retry:
            again.id = self._whole_game.id
        if not afresh and (mistake := self._mistake_after(at)):
            again.better_line = at, _better_line(mistake)
        writing.save_at_home(again)
        return again
