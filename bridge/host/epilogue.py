"""The epilogue of a battle or an episode: how it ended, and who did what."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from attrs import frozen

from bridge.analysis.contributions import deeds_of
from bridge.analysis.debrief_words import how_often
from bridge.battle.edit_events import RolledByName
from bridge.battle.events import BattleEnded
from bridge.battle.trigger_events import Said, WarningAnswered
from bridge.core.records import Event
from bridge.game.game import Game
from bridge.present.log import Log
from bridge.present.narration.line import count, listed
from bridge.present.presenter import CreditedCrew, presenter_for
from bridge.scenes.away.records import CheckRolled, FoeHit
from bridge.scenes.parley.events import Prevailed
from bridge.scenes.quoits.rules import Tossed

from .tutorial import lessons
from .tutorial.script import NextStep

# Each deed's phrase and noun, the most notable first. `{}` is the amount, with the noun if any.
_DEED_PHRASES = {
    "parleys": ("carried {}", "parley"),
    "stunts": ("pulled off {}", "stunt"),
    "answered": ("answered {}", "warning"),
    "task": ("made {} at the task", "success/successes"),
    "damage": ("dealt {} damage", ""),
    "away_task": ("made {} at an away team's task", "success/successes"),
    "away_hits": ("landed {} with an away team", "hit"),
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
    "rattled": ("cost the enemy's gunners {}", "die/dice"),
    "taunt": ("goaded them {}", "time"),
    "cut_in": ("spoiled {}", "Speech die/Speech dice"),
    "speech": ("earned {}", "Speech die/Speech dice"),
    "evaded": ("evaded for {}", "die/dice"),
    "lined_up": ("lined the guns up for {}", "die/dice"),
    "rung": ("rang {} at quoits", "peg"),
    "tried": ("tried {} to answer a warning", "time"),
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


def _deeds_by_name(events: Sequence[Event]) -> Counter[tuple[str, str]]:
    """Count the deeds whose events name an officer and no ship, by that name and the deed."""
    did = Counter[tuple[str, str]]()
    for event in events:
        match event:
            case Prevailed():
                did[event.name, "parleys"] += 1
            case Tossed() if event.rung:
                did[event.officer, "rung"] += 1
            case RolledByName() if event.stunt and event.has_worked:
                did[event.name, "stunts"] += 1
            case CheckRolled(deed="task", result="success" | "cost"):
                did[event.officer, "away_task"] += 1
            case FoeHit() if event.damage:
                did[event.officer, "away_hits"] += 1
    return did


def _credits(game: Game, credited: CreditedCrew, events: Sequence[Event]) -> Iterator[Credit]:
    """Yield a credit for each officer of a crew, from what they did in these events."""
    ship, name, crew, fates, left_out = credited
    did, players = deeds_of({ship}, events), game.seating.of(ship).players
    by_name = _deeds_by_name(events)
    answers = (each for each in events if isinstance(each, WarningAnswered) and each.ship == ship)
    tried = Counter(each.officer for each in answers)
    for station, sheet in crew.sheets.items():
        # Steering and trading are counted by station, whoever holds it.
        held = (did[at] for at, key in crew.posts.items() if key == station and at != station)
        own = sum(held, did[station])
        own.update({deed: times for (who, deed), times in by_name.items() if who == sheet.name})
        own["tried"] = 0 if own["answered"] else tried[station]
        deeds = list(_deed_phrases(own))[:_MOST_DEEDS]
        deeds = [*deeds, fates[station]] if station in fates else deeds or ["kept their post"]
        if station not in left_out:
            yield Credit(name, station, sheet.name, players.get(station, ""), listed(deeds))


def _last_words(log: Log) -> list[str]:
    """The lines that were spoken as a battle ended, which its result would otherwise cover."""
    last = log.events_by_step[-1]
    if not any(isinstance(event, BattleEnded) for event, _ in last):
        return []
    return [line.text for event, lines in last if isinstance(event, Said) for line in lines]


def epilogue_for(game: Game, log: Log, ships: Collection[str] = ()) -> Epilogue | None:
    """Return the story of how a battle or an episode ended, or None until it has.

    It is told for the reader's own `ships` if they are given, or else for their side.
    """
    own = ships or [ship.id for ship in game.ships_in_sight if ship.side == log.viewer.side]
    if (ended := presenter_for(game.scene.KIND).conclusion(game, own)) is None:
        return None
    events = [each.event for step in log.events_by_step[ended.first_step :] for each in step]
    return Epilogue(
        verdict=ended.verdict,
        story="\n".join([*_last_words(log), ended.story]),
        credits=tuple(credit for crew in ended.crews for credit in _credits(game, crew, events)),
        next_step=lessons.next_step(game),
    )
