"""An encounter of a given difficulty for a party, from the tour's generator.

A stop of a tour's chart gives the captain, the terrain and any task. The captain's strength is then
found by halving an interval: commanders fight at one strength until the party's wins are plainly
too many or too few, or until enough fights have shown that they are about right.
"""

from collections.abc import Callable, Generator, Iterator
from itertools import islice
from math import sqrt
from typing import NamedTuple

from attrs import evolve

from bridge.ai.levels.index import LEVELS
from bridge.ai.playouts.trials import play_trial
from bridge.battle.rules import engine
from bridge.battle.scenario import Scenario
from bridge.battle.specs import HouseRules
from bridge.content import tours
from bridge.content.from_battle import as_toml, scenario_of
from bridge.core.errors import GameError
from bridge.core.seeded import Stream
from bridge.core.terms import DIFFICULTIES
from bridge.game.party_placement import with_party
from bridge.scenes.party import Party
from bridge.tour import encounters, reports, transitions, twists
from bridge.tour.specs import PLAYERS
from bridge.tour.state import TourUpdate

# The fights that settle a strength, and the fewest that can rule one out.
FIGHTS, _FEWEST_FIGHTS = 80, 8
# How many standard errors from the aim rule a strength out.
_DOUBT = 2.0
# Of a difficulty's span, the middle part in which a strength's wins must fall.
_MIDDLE = 0.7
_WEAKEST, _STRONGEST = -12, 60
# The first guess at each level for a cruiser with a regular crew, and the first step from it.
_FIRST_GUESS, _FIRST_STEP = {"easy": 4, "fair": 9, "hard": 14, "desperate": 20}, 5
_STOPS_TRIED = 4
# Of the progress that is left, the part that one strength's fights can take, since it may yet fail.
_SHARE_OF_A_TRIAL = 0.9


class Encounter(NamedTuple):
    """A scenario that has been made for a party, and how its trial fights went."""

    scenario: Scenario
    wins: int
    fights: int

    @property
    def summary(self) -> str:
        """Its briefing without the opening scene, and its terrain."""
        names = dict.fromkeys(piece.name for piece in self.scenario.terrain)
        terrain = [f"Terrain: {', '.join(names)}."] if names else []
        return " ".join((*self.scenario.briefing.splitlines()[-2:], *terrain))

    @property
    def verdict(self) -> str:
        """A sentence on its difficulty."""
        won = f"{self.scenario.ships[0].name} won {self.wins} of {self.fights} trial fights"
        return f"It is {self.scenario.difficulty}: {won}."

    @property
    def file_text(self) -> str:
        """The text of its scenario file."""
        return as_toml(self.scenario)


class Progress(NamedTuple):
    """How far the trial fights have come. `share` is a guess from 0 to 1, which never falls."""

    fights: int
    share: float


def _battle_stops(party: Party, seed: int) -> Iterator[TourUpdate]:
    """Yield a tour at each of its battles in a random order, every one with terrain or a twist."""
    tour = tours.new_tour(tours.pack_with_user_files()[0])
    state, stream = transitions.start_tour(tour, seed).state, Stream(seed, "encounter")
    stops = [stop for leg in state.chart for stop in leg if stop.kind in ("fight", "peril")]
    for stop in stream.shuffled(stops):
        terrain = stop.terrain or stream.choice(sorted(tour.stock.terrain))
        chart = ((stop if stop.twist else evolve(stop, terrain=terrain),),)
        yield TourUpdate(tour, evolve(state, chart=chart, route=(0,)), party)


def _scenario(update: TourUpdate, strength: int, level: str) -> Scenario:
    """Return the battle at a tour's stop as a scenario of its own, with the party as it stands."""
    stop, captain = update.state.stop, update.captain(update.state.stop.subject)
    battle = encounters.scenario_at_strength(update, stop.subject, strength)
    twist = twists.twist_at(update, stop)
    # A twist's reward is a tour's own, so its words are left out.
    orders = twist.scenario.briefing if twist else reports.orders_at(update, stop)
    texts = captain.text, reports.describe_captain(captain, battle.ships[1]), orders
    # So are the warm drive and the wounds of the players' ship, and its habit of withdrawing.
    own = evolve(battle.ships[0], warm_drive=False, withdraws_at=0, marks=())
    battle = evolve(
        battle,
        title=f"{captain.name} at {stop.place}",
        briefing="\n".join(filter(None, texts)),
        ships=(own, *battle.ships[1:]),
        rules=HouseRules(),
    )
    battle = with_party(battle, update.party)[0]
    # By way of the desk's map, so that what is fought is just what its file will say.
    seats = dict(zip(engine.ship_ids(battle), (s.control for s in battle.ships), strict=True))
    written = scenario_of(engine.start(battle, at_desk=True)[0], seats)
    return evolve(written, turn_limit=battle.turn_limit, difficulty=level)


def _is_won(scenario: Scenario, number: int) -> bool:
    """Whether the players' side wins a scenario's trial fight, with commanders on every bridge."""
    battle, _ = engine.start(scenario)
    for _step in play_trial(battle, number, lambda _: LEVELS["commander"]):
        pass
    return battle.outcome is not None and PLAYERS in battle.outcome.winners


class _Search:
    """The search for one encounter, which yields its progress after each trial fight."""

    def __init__(self, level: str) -> None:
        self._level, self._fights, self._share = level, 0, 0.0
        self._least, self._most = DIFFICULTIES[level]
        self._aim = (self._least + self._most) / 2

    def _miss(self, tried: Encounter) -> float:
        """Return how far the share of wins is above the aim."""
        return tried.wins / tried.fights - self._aim

    def _is_ruled_out(self, tried: Encounter) -> bool:
        error = sqrt(self._aim * (1 - self._aim) / tried.fights)
        return tried.fights >= _FEWEST_FIGHTS and abs(self._miss(tried)) > max(
            _DOUBT * error, self._tolerance
        )

    @property
    def _tolerance(self) -> float:
        """How far from the aim the share of wins may be."""
        return _MIDDLE * (self._most - self._least) / 2

    def _trial(self, scenario: Scenario) -> Generator[Progress, None, Encounter]:
        """Fight a scenario until it is ruled out, or has had all its fights."""
        tried, began = Encounter(scenario, 0, 0), self._share
        while not tried.fights or (tried.fights < FIGHTS and not self._is_ruled_out(tried)):
            self._fights += 1
            won = _is_won(scenario, self._fights)
            tried = Encounter(scenario, tried.wins + won, tried.fights + 1)
            self._share = began + (1 - began) * _SHARE_OF_A_TRIAL * tried.fights / FIGHTS
            yield Progress(self._fights, self._share)
        return tried

    def at_stop(self, update: TourUpdate) -> Generator[Progress, None, Encounter | None]:
        """Find the strength that gives a stop's battle the difficulty, or None if none does."""
        low, high, strength = _WEAKEST, _STRONGEST, _FIRST_GUESS[self._level]
        step = _FIRST_STEP
        while low <= high:
            tried = yield from self._trial(_scenario(update, strength, self._level))
            if tried.fights == FIGHTS and abs(self._miss(tried)) <= self._tolerance:
                return tried
            if self._miss(tried) > 0:
                low = strength + 1
                strength = min(strength + step, (low + high) // 2)
            else:
                high = strength - 1
                strength = max(strength - step, (low + high + 1) // 2)
            step += _FIRST_STEP
        return None


def search(party: Party, level: str, seed: int) -> Generator[Progress, None, Encounter]:
    """Yield the progress after each trial fight, and return the encounter.

    The same party, level and seed give the same one. Raises GameError if none can be found.
    """
    looking = _Search(level)
    for update in islice(_battle_stops(party, seed), _STOPS_TRIED):
        if found := (yield from looking.at_stop(update)):
            return found
    raise GameError(
        f"none of {_STOPS_TRIED} enemies could be made {level} for {party.name} as it stands;"
        " try another difficulty, or repair the ship first"
    )


def find(party: Party, level: str, seed: int, tell: Callable[[Progress], object]) -> Encounter:
    """Run `search` to its end, and `tell` of its progress."""
    searching = search(party, level, seed)
    try:
        while True:
            tell(next(searching))
    except StopIteration as finished:
        found: Encounter = finished.value
        return found
