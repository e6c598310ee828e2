"""The epilogue of a battle or an episode: how it ended, and who did what."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from bridge.analysis.contributions import deeds_of
from bridge.analysis.debrief_words import how_often
from bridge.battle.rules import crew
from bridge.battle.specs import Crew
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event
from bridge.game.game import Game
from bridge.present.narration import voices
from bridge.present.narration.line import count, listed
from bridge.scenes.parley.events import Prevailed

from .tutorial import lessons
from .tutorial.drill import NextStep

_VERDICTS = {"won": "VICTORY", "lost": "DEFEAT", "draw": "DRAW"}
# Each deed's phrase and noun, the most notable first. `{}` is the amount, with the noun if any.
_DEED_PHRASES = {
    "parleys": ("carried {}", "parley"),
    "damage": ("dealt {} damage", ""),
    "conditions": ("knocked out {}", "system"),
    "morale": ("broke {} Morale", ""),
    "fought": ("dealt intruders {} damage", ""),
    "repaired": ("repaired {}", "box/boxes"),
    "cleared": ("restored {}", "system"),
    "healed": ("healed {} Health", ""),
    "system": ("worked the ship's own gear {}", "time"),
    "power": ("rerouted power {}", "time"),
    "jam": ("jammed the enemy {}", "time"),
    "scanned": ("gave the gunner {}", "die/dice"),
    "predict": ("foresaw {}", "trade"),
    "rattled": ("cost their gunners {}", "die/dice"),
    "taunt": ("goaded them {}", "time"),
    "cut_in": ("spoiled {}", "Speech die/Speech dice"),
    "speech": ("earned {}", "Speech die/Speech dice"),
    "maneuvers": ("flew {}", "Maneuver"),
    "covered": ("covered for the fallen {}", "time"),
    "traded": ("traded for {}", "Maneuver"),
    "shots": ("fired {}", "shot"),
}
_MOST_DEEDS = 2


class Credit(NamedTuple):
    """One officer's line in an epilogue: who they are, who played them, and what they did."""

    ship: str
    station: str
    officer: str
    player: str
    deeds: str

    @property
    def who(self) -> str:
        """The subject of the credit's sentence: the officer, after their player if they had one."""
        return f"{self.player}, as {self.officer}," if self.player else self.officer

    @property
    def text(self) -> str:
        """The whole credit as a sentence."""
        return f"{self.who} {self.deeds}."


@frozen(kw_only=True)
class Epilogue:
    """The end of a battle as it is shown: a verdict, a story and each officer's credit.

    An episode's has only credits, since its last scene is its story.
    """

    verdict: str = ""
    story: str = ""
    credits: tuple[Credit, ...]
    next_step: NextStep | None = None

    def sentences(self) -> list[str]:
        """Return the whole epilogue as lines of plain text."""
        onward = [self.next_step.text] if self.next_step else []
        verdict = [f"{self.verdict.capitalize()}."] if self.verdict else []
        credits = (credit.text for credit in self.credits)
        return [*verdict, *self.story.splitlines(), *credits, *onward]


def _deed_phrases(did: Counter[str]) -> Iterator[str]:
    """Yield a phrase for each kind of deed that an officer did, the most notable first."""
    for deed, (text, nouns) in _DEED_PHRASES.items():
        if did[deed]:
            amount = count(did[deed], *nouns.split("/")) if nouns else str(did[deed])
            yield text.format(how_often(did[deed]) if nouns == "time" else amount)


def _credits(
    game: Game, key: str, name: str, aboard: Crew, events: Sequence[Event], fates: dict[str, str]
) -> Iterator[Credit]:
    """Yield a credit for each officer of the ship `key`. `fates` has a phrase for each who fell."""
    did, players = deeds_of({key}, events), game.seating.of(key).players
    prevailed = Counter(event.name for event in events if isinstance(event, Prevailed))
    for station, sheet in aboard.sheets.items():
        # Steering and trading are counted by station, whoever holds it.
        held = (did[at] for at, key in aboard.posts.items() if key == station and at != station)
        own = sum(held, did[station])
        own["parleys"] = prevailed[sheet.name]
        deeds = list(_deed_phrases(own))[:_MOST_DEEDS]
        deeds = [*deeds, fates[station]] if station in fates else deeds or ["kept their post"]
        yield Credit(name, station, sheet.name, players.get(station, ""), listed(deeds))


def _kind_of_ending(battle: Battle, ship: Ship, outcome: str) -> str:
    """Return how a ship's battle ended, as the key of a story, such as "surrendered"."""
    assert battle.outcome is not None
    reason = battle.outcome.reason
    beaten = [s for s in battle.present() if battle.opposed(ship.side, s.side)]
    fates = {s.status for s in (beaten if outcome == "won" else [ship])}
    if outcome == "draw":
        return "fought" if reason == "none_left" else "turn_limit"
    if outcome == "won" and ship.status not in ("active", "withdrawn"):
        return "ship_lost"
    if len(fates) == 1 and fates <= {"surrendered", "withdrawn"}:
        return fates.pop()
    return "objectives" if "active" in fates else "fought"


def _outcome(battle: Battle, side: str) -> str:
    """Return "won", "lost" or "draw" for a side in a finished battle."""
    assert battle.outcome is not None
    winners = battle.outcome.winners
    return "draw" if not winners else "won" if side in winners else "lost"


def _story(battle: Battle, ship: Ship, dead: Collection[str]) -> str:
    """Return the story of how it ended for one ship, naming whoever replaced a fallen captain."""
    outcome, written = _outcome(battle, ship.side), battle.epilogue
    own = written.texts.get(outcome, "") if written and written.side == ship.side else ""
    captain, acting = ship.crew.posts["captain"], crew.holder(ship, "captain")
    names = {"ship": ship.name, "captain": crew.name(ship, acting)}
    if not ship.officers[acting].health and (not own or "{captain}" in own):
        return voices.ending("", outcome, "no_officers", **names)
    story = voices.ending(own, outcome, _kind_of_ending(battle, ship, outcome), **names)
    if acting == captain or captain in dead:
        return story
    fallen = crew.name(ship, captain)
    return f"{voices.ending('', 'captain', 'out', fallen=fallen, **names)} {story}"


def _already_dead(game: Game, ship: Ship) -> set[str]:
    """Return the officers who died before this battle, and so had no part in it."""
    party = game.progress.party if game.progress else None
    members = party.members if party and party.id == ship.id else {}
    return {at for at, member in members.items() if member.dead}


def of_battle(
    game: Game, battle: Battle, events: Sequence[Event], own: Collection[str] = ()
) -> Epilogue:
    """Return a battle's epilogue for a reader whose ships are `own`, or else for all the players.

    A screen that both winners and losers share names the winners, and tells each side's story.
    """
    assert battle.outcome is not None
    winners, present = battle.outcome.winners, battle.present()
    played = [ship for ship in present if game.seating.of(ship.id).control == "human"]
    ships = sorted(played or present, key=lambda ship: ship.side not in winners)
    if not ships:
        return Epilogue(verdict=_VERDICTS["draw"], credits=())
    readers = [ship for ship in ships if ship.id in own and played] or (
        ships if played else ships[:1]
    )
    first = readers[0]
    verdict, story = (
        _VERDICTS[_outcome(battle, first.side)],
        _story(battle, first, _already_dead(game, first)),
    )
    if len({_outcome(battle, ship.side) for ship in readers}) > 1:
        verdict = f"{listed([*winners])} {'win' if winners[1:] else 'wins'}".upper()
        story = "\n".join(_each_sides_story(game, battle, readers))
    credits: list[Credit] = []
    for each in ships if played else [first]:
        hurt = {at: "was carried below" for at, one in each.officers.items() if not one.health}
        earned = _credits(game, each.id, each.name, each.crew, events, hurt)
        credits += (credit for credit in earned if credit.station not in _already_dead(game, each))
    return Epilogue(
        verdict=verdict, story=story, credits=tuple(credits), next_step=lessons.next_step(game)
    )


def _each_sides_story(game: Game, battle: Battle, ships: Sequence[Ship]) -> Iterator[str]:
    """Yield each side's result and story, for a screen that they share."""
    for side in dict.fromkeys(ship.side for ship in ships):
        ship = next(ship for ship in ships if ship.side == side)
        result = _VERDICTS[_outcome(battle, side)].capitalize()
        yield f"{result} for {ship.name}. {_story(battle, ship, _already_dead(game, ship))}"


def of_episode(game: Game, events: Sequence[Event]) -> Epilogue:
    """Return an episode's epilogue: the credits of the party's officers over all its scenes."""
    assert game.progress is not None
    party = game.progress.party
    lost = {at: "did not come home" for at, member in party.members.items() if member.dead}
    return Epilogue(credits=tuple(_credits(game, party.id, party.name, party.crew, events, lost)))
