"""Quoits on the rec deck: two officers, three pegs, and a ring that can cancel another."""

from collections.abc import Iterator
from functools import cache, partial
from math import erf, sqrt
from typing import Any, ClassVar

from attrs import define, evolve, field, frozen

from bridge.core.dice import Rolled
from bridge.core.records import Answer, Event, SceneDetail, record
from bridge.core.seeded import Stream
from bridge.scenes.away.officers import away_officer
from bridge.scenes.away.specs import Handbook
from bridge.scenes.party import Party
from bridge.scenes.stage import DecisionOwner, SceneStat, Stage

# The total that rings each peg, by its points.
PEGS = {5: 11, 10: 13, 15: 15}
RINGS = 3
GAME = 100
MOST_POINTS = 500
# The rival of an officer who has no other to play.
DECKHAND = "A deckhand"
# Within these, every peg can be rung and the far one can be missed.
LEAST_BONUS, MOST_BONUS = -5, 12


@record("quoits_scene")
class QuoitsScene(SceneDetail):
    """A game of quoits as an episode's file sets it up: two stations, and the score to reach."""

    handbook: Handbook
    player: str
    rival: str
    target: int = GAME


@record("quoits_toss")
class Toss(Answer):
    """The order to toss a ring at the peg that is worth this many points."""

    peg: int


@record("quoits_coin")
class CoinFell(Event):
    """The coin picked who starts."""

    face: int
    starter: str


@record("quoits_round")
class QuoitsRoundBegan(Event):
    """A new round of quoits started."""

    number: int


@record("quoits_tossed")
class Tossed(Event):
    """A ring was tossed, and rang its peg or missed."""

    officer: str
    peg: int
    face: int
    bonus: int
    rung: bool
    # Whose ring it cancelled, if anyone's.
    denied: str = ""


@record("quoits_tallied")
class QuoitsTallied(Event):
    """A round ended with these scores."""

    names: tuple[str, ...]
    scores: tuple[int, ...]


@define
class Thrower:
    """One of the two players of quoits, with their bonus and score."""

    station: str
    name: str
    bonus: int
    score: int = 0


@frozen
class Ring:
    """One ring that has been tossed in this round, and how it fell."""

    thrower: int
    peg: int
    face: int
    rung: bool
    cancelled: bool = False


def chance(bonus: int, peg: int) -> float:
    """Return the chance that a toss with this bonus rings the peg."""
    return min(20, max(0, 21 + bonus - PEGS[peg])) / 20


@define(kw_only=True)
class Quoits(Stage):
    """A game of quoits in play."""

    KIND: ClassVar[str] = "quoits"
    # The crew's, then the opposition's.
    throwers: list[Thrower]
    target: int
    # Who starts this round; None until the coin has fallen.
    starter: int | None = None
    rings: list[Ring] = field(factory=list)
    # Those of the round before, which stay in sight until the next toss.
    gathered: list[Ring] = field(factory=list)
    aim: int = 0

    @property
    def up(self) -> int:
        """Whose toss it is: 0 for the crew's player, and 1 for the rival."""
        return ((self.starter or 0) + len(self.rings)) % 2

    @property
    def open_peg(self) -> int:
        """The peg that has just been scored on, or 0."""
        return self.rings[-1].peg if self.rings and self.rings[-1].rung else 0

    def decision_owner(self) -> DecisionOwner:
        return DecisionOwner("toss", None if self.up else self.throwers[0].station)

    def orders(self) -> Iterator[Answer]:
        return map(Toss, PEGS)

    def carry_out(self, order: Toss, log: list[Event]) -> None:
        self.aim = order.peg
        self.ask_dice(
            "toss", self.pool(self.decision_owner().officer, self.throwers[self.up].name, 20)
        )

    def rolled(self, kind: str, results: list[Rolled], log: list[Event]) -> None:
        (face,) = results[0].faces
        if kind == "coin":
            self.starter = face - 1
            log += [CoinFell(face, self.throwers[self.starter].name), QuoitsRoundBegan(1)]
            return
        thrower, other = self.throwers[self.up], self.throwers[1 - self.up]
        rung = face + thrower.bonus >= PEGS[self.aim]
        denies = rung and self.aim == self.open_peg
        thrower.score += self.aim * rung
        if denies:
            other.score = max(0, other.score - self.aim)
            self.rings[-1] = evolve(self.rings[-1], cancelled=True)
        denied = other.name if denies else ""
        log.append(Tossed(thrower.name, self.aim, face, thrower.bonus, rung, denied))
        self.rings.append(Ring(self.up, self.aim, face, rung))

    def settle(self, log: list[Event]) -> None:
        if self.starter is None:
            self.ask_dice("coin", self.pool(self.throwers[0].station, "The coin", 2))
        elif len(self.rings) == 2 * RINGS:
            ours, theirs = scores = tuple(thrower.score for thrower in self.throwers)
            log.append(QuoitsTallied(tuple(thrower.name for thrower in self.throwers), scores))
            if max(scores) >= self.target and ours != theirs:
                self.end("won" if ours > theirs else "lost", log)
            else:
                self.turn, self.starter = self.turn + 1, 1 - self.starter
                self.gathered, self.rings = self.rings, []
                log.append(QuoitsRoundBegan(self.turn))

    def stats(self) -> Iterator[SceneStat]:
        for at, who in enumerate(self.throwers):
            for name, low, high in (("score", 0, MOST_POINTS), ("bonus", LEAST_BONUS, MOST_BONUS)):
                label, put = f"{who.name}: {name.title()}", partial(setattr, who, name)
                yield SceneStat(f"{name}{at}", label, getattr(who, name), low, high, put)
        yield SceneStat(
            "target", "Play to", self.target, 5, MOST_POINTS, partial(setattr, self, "target")
        )


def start(scene: QuoitsScene, party: Party, **setting: Any) -> Quoits:
    """Set up a game. A spare officer stands in for one who is dead, or is playing already."""

    def thrower(key: str) -> Thrower:
        officer = away_officer(party, key, scene.handbook)
        return Thrower(key, officer.name, min(MOST_BONUS, max(LEAST_BONUS, officer.ranged_bonus)))

    player, rival = party.crew.posts[scene.player], party.crew.posts[scene.rival]
    spare = [key for key in party.living if key not in (player, rival)]
    if spare and player not in party.living:
        player = spare.pop(0)
    if spare and (rival == player or rival not in party.living):
        rival = spare.pop(0)
    own = thrower(player)
    other = Thrower("", DECKHAND, own.bonus) if rival == player else thrower(rival)
    return Quoits(throwers=[own, other], target=scene.target, **setting)


# Roughly what a round does to a lead: its spread, and what a point of bonus adds to it. A leader
# gains about _PACE points a round.
_SPREAD, _EDGE, _PACE = 15, 2.3, 12


def win_chances_by_peg(stage: Quoits) -> dict[int, float]:
    """Return the thrower's chance of winning the game after a toss at each peg.

    The rest of the round is searched exactly, with both playing their best. The rounds after it are
    estimated from the lead, as a normal distribution.
    """
    bonuses = stage.throwers[stage.up].bonus, stage.throwers[1 - stage.up].bonus

    def toss(left: int, side: int, own: int, other: int, last: int, peg: int) -> float:
        """Return the win chance at `peg`, with `left` rings to go and `last` just rung."""
        hit, kept = chance(bonuses[side], peg), max(0, other - peg * (peg == last))
        rung = best(left - 1, 1 - side, kept, own + peg, peg)
        return 1 - hit * rung - (1 - hit) * best(left - 1, 1 - side, other, own, 0)

    @cache
    def best(left: int, side: int, own: int, other: int, last: int) -> float:
        """Return the win chance of whoever tosses next, if they pick the best peg."""
        if left:
            return max(toss(left, side, own, other, last, peg) for peg in PEGS)
        short = stage.target - max(own, other)
        if short <= 0 and own != other:
            return float(own > other)
        rounds = max(1, short / _PACE + 0.5)
        lead = own - other + _EDGE * rounds * (bonuses[side] - bonuses[1 - side])
        return (1 + erf(lead / (_SPREAD * sqrt(2 * rounds)))) / 2

    own, other = stage.throwers[stage.up].score, stage.throwers[1 - stage.up].score
    left = 2 * RINGS - len(stage.rings)
    return {peg: toss(left, 0, own, other, stage.open_peg, peg) for peg in PEGS}


def choose(stage: Quoits, stream: Stream) -> Answer:
    """Return the AI's toss: the best chance of the game, and among equals the most points."""
    chances, bonus = win_chances_by_peg(stage), stage.throwers[stage.up].bonus
    return Toss(max(PEGS, key=lambda peg: (round(chances[peg], 9), peg * chance(bonus, peg))))
