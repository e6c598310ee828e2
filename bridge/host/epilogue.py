"""What is told when a battle or an episode is over: how it ended, and who did what."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from bridge.analysis.contributions import deeds_of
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
# What a deed is called, the most praiseworthy first. `{}` is its count, or its noun counted.
_PRAISE = {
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
_MOST_PRAISE = 2


class Credit(NamedTuple):
    ship: str
    station: str
    officer: str
    player: str
    deeds: str

    @property
    def who(self) -> str:
        return f"{self.player}, as {self.officer}," if self.player else self.officer

    @property
    def text(self) -> str:
        return f"{self.who} {self.deeds}."


@frozen(kw_only=True)
class Epilogue:
    """An episode's has only credits, since its last scene is its story."""

    verdict: str = ""
    story: str = ""
    credits: tuple[Credit, ...]
    next_step: NextStep | None = None

    def sentences(self) -> list[str]:
        onward = [self.next_step.text] if self.next_step else []
        return [*self.story.splitlines(), *(credit.text for credit in self.credits), *onward]


def _praise(did: Counter[str]) -> Iterator[str]:
    for deed, (text, nouns) in _PRAISE.items():
        if did[deed]:
            amount = count(did[deed], *nouns.split("/")) if nouns else str(did[deed])
            yield text.format({"1 time": "once", "2 times": "twice"}.get(amount, amount))


def _credits(
    game: Game, key: str, name: str, aboard: Crew, events: Sequence[Event], fates: dict[str, str]
) -> Iterator[Credit]:
    did, players = deeds_of({key}, events), game.seating.of(key).players
    prevailed = Counter(event.name for event in events if isinstance(event, Prevailed))
    for station, sheet in aboard.sheets.items():
        # Steering and trading are counted by station, whoever holds it.
        held = (did[at] for at, key in aboard.posts.items() if key == station and at != station)
        own = sum(held, did[station])
        own["parleys"] = prevailed[sheet.name]
        deeds = list(_praise(own))[:_MOST_PRAISE] or ["kept their post"]
        deeds += [fates[station]] if station in fates else []
        yield Credit(name, station, sheet.name, players.get(station, ""), listed(deeds))


def _manner(battle: Battle, ship: Ship, outcome: str) -> str:
    assert battle.outcome is not None
    reason = battle.outcome.reason
    beaten = [s for s in battle.present() if battle.opposed(ship.side, s.side)]
    fates = {s.status for s in (beaten if outcome == "won" else [ship])}
    if outcome == "draw":
        return "fought" if reason == "none_left" else "turn_limit"
    if len(fates) == 1 and fates <= {"surrendered", "withdrawn"}:
        return fates.pop()
    return "objectives" if "active" in fates else "fought"


def _outcome(battle: Battle, sides: Sequence[str]) -> str:
    assert battle.outcome is not None
    winners = battle.outcome.winners
    return "draw" if not winners else "won" if {*sides} & {*winners} else "lost"


def of_battle(game: Game, battle: Battle, events: Sequence[Event]) -> Epilogue:
    """It is told of the players' first ship or, if several sides have players, the winners'."""
    assert battle.outcome is not None
    winners, present = battle.outcome.winners, battle.present()
    played = [ship for ship in present if game.seating.of(ship.id).control == "human"]
    ships = sorted(played or present, key=lambda ship: ship.side not in winners)
    if not ships:
        return Epilogue(verdict=_VERDICTS["draw"], credits=())
    ship, outcome = ships[0], _outcome(battle, [each.side for each in ships])
    written = battle.epilogue
    own = written.texts.get(outcome, "") if written and written.side == ship.side else ""
    captain = crew.name(ship, ship.crew.posts["captain"])
    story = voices.ending(
        own, outcome, _manner(battle, ship, outcome), ship=ship.name, captain=captain
    )
    credits: list[Credit] = []
    for each in ships if played else [ship]:
        hurt = {at: "was carried below" for at, one in each.officers.items() if not one.health}
        credits += _credits(game, each.id, each.name, each.crew, events, hurt)
    return Epilogue(
        verdict=_VERDICTS[outcome],
        story=story,
        credits=tuple(credits),
        next_step=lessons.next_step(game),
    )


def of_episode(game: Game, events: Sequence[Event]) -> Epilogue:
    assert game.progress is not None
    party = game.progress.party
    lost = {at: "did not come home" for at, member in party.members.items() if member.dead}
    return Epilogue(credits=tuple(_credits(game, party.id, party.name, party.crew, events, lost)))
