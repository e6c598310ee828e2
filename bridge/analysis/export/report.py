"""The content of a captain's log as plain text, shared by the HTML and Markdown formats."""

from collections.abc import Iterable
from typing import NamedTuple

from bridge.battle.events import BattleBegan, BattleEnded
from bridge.battle.state import Battle, Ship
from bridge.core.records import Event
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.game.visibility import THE_GM, detail_levels_for, events_for, onlooker, scene_for
from bridge.present.battle.mission import scenario_trigger_lines, task_view
from bridge.present.narration.line import Line, count
from bridge.present.narration.names import ships_system_name
from bridge.present.narration.narrator import Narrator
from bridge.present.scenes.tour import tour_ending_lines
from bridge.present.status import game_status, is_over
from bridge.tour.menu import TourMenu

TRACK_LABELS = {"structure": "Structure", "fore": "Fore shield", "aft": "Aft shield"}


class PhaseLog(NamedTuple):
    """The log lines of one ship's Movement or Action. Those before the first have no heading."""

    heading: str
    lines: list[Line]


class TurnLog(NamedTuple):
    """The log of one turn or scene, phase by phase."""

    heading: str
    phases: list[PhaseLog]


class ShipSummary(NamedTuple):
    """A ship as the report lists it. One whose details are hidden has no crew, boxes or remarks."""

    name: str
    side: str
    class_name: str
    fate: str
    crew: list[tuple[str, str]]
    # The boxes left and the most that there can be, by the keys of TRACK_LABELS.
    boxes: dict[str, tuple[int, int]]
    remarks: list[str]


class Report(NamedTuple):
    """A captain's log, ready to be laid out in any format."""

    title: str
    briefing: list[str]
    ships: list[ShipSummary]
    turns: list[TurnLog]
    result_heading: str
    result: str
    footer: str
    # Further lists by their headings: the tasks and, in the GM's copy, the scenario's triggers.
    lists: dict[str, list[str]]


def report(game: Game, players: bool) -> Report:
    """Gather a game's captain's log: the GM's copy, or with `players` one that has no secrets."""
    battle, viewer = game.last_battle, onlooker(game.human_sides) if players else THE_GM
    details_hidden = detail_levels_for(battle, game.seating, viewer) if battle else {}
    seen = scene_for(battle, game.seating, viewer) if battle else None
    fleet = seen.ships.values() if seen else ()
    ships = [ship for ship in fleet if ship.status != "removed"]
    lone = game.kind == "battle"
    briefing = game.steps[0].scene.briefing if lone else "\n".join(_tour_story(game))
    unfinished = f": the {game.kind} is not over."
    # Ships that are still hidden go last.
    ships.sort(key=lambda ship: ship.status == "hidden")
    whole = f"Seed {game.seed}." if game.tour else f"The GM's copy, with secrets. Seed {game.seed}."
    copy = "The players' copy." if players else whole
    status = game_status(game, viewer)
    return Report(
        title=game.title,
        briefing=[text.strip() for text in briefing.splitlines() if text.strip()],
        ships=[
            _ship_summary(ship, game.seating.of(ship.id), ship.id in details_hidden)
            for ship in ships
        ],
        turns=_turns(events_for(game.played, game.seating, viewer), lone),
        result_heading="Result" if is_over(game, viewer) else "The game so far",
        result=status if is_over(game, viewer) else status.rstrip(".") + unfinished,
        footer=f"Logged by Eight Bells. {copy}",
        lists=_lists(seen, players) if seen else {},
    )


def _lists(battle: Battle, players: bool) -> dict[str, list[str]]:
    """Return a battle's tasks and, for the GM, its scenario's triggers, under their headings."""
    views = (task_view(battle, task) for task in battle.tasks)
    lists = {
        "Tasks": [f"{task.text} {task.terms}" for task in views],
        "Triggers": [] if players else list(scenario_trigger_lines(battle)),
    }
    return {heading: texts for heading, texts in lists.items() if texts}


def _tour_story(game: Game) -> list[str]:
    """Return a tour's story, stop by stop, or nothing for any other game."""
    voyage, scene = game.progress and game.progress.voyage, game.scene
    if isinstance(scene, TourMenu) and scene.menu.end:
        return tour_ending_lines(scene.menu.end)
    return list(voyage.story) if voyage else []


def _turns(events: Iterable[Event], lone: bool) -> list[TurnLog]:
    """Narrate the events, and group the lines by turn and phase. A `lone` battle is a whole
    game.
    """
    narrator, turns = Narrator(), [TurnLog("Opening positions", [PhaseLog("", [])])]
    for event in events:
        lines = narrator.narrate(event)
        # A lone battle's briefing and result have places of their own.
        for line in () if lone and isinstance(event, BattleBegan | BattleEnded) else lines:
            if line.level == "turn":
                turns.append(TurnLog(line.text, [PhaseLog("", [])]))
            elif line.level == "phase":
                turns[-1].phases.append(PhaseLog(line.text, []))
            else:
                turns[-1].phases[-1].lines.append(line)
    trimmed = (TurnLog(heading, [p for p in phases if p.lines]) for heading, phases in turns)
    return [turn for turn in trimmed if turn.phases]


def _ship_summary(ship: Ship, seat: Seat, details_hidden: bool) -> ShipSummary:
    """Summarise a ship. If its details are hidden, only its name, side, class and fate are
    given.
    """
    fate = ship.status if not ship.active else "on the map" if ship.is_object else "in the fight"
    entry = ShipSummary(ship.name, ship.side, ship.spec.name, fate, [], {}, [])
    if details_hidden:
        return entry
    for station, sheet in ship.crew.sheets.items():
        player = seat.players.get(station)
        entry.crew.append((station.title(), sheet.name + (f" ({player})" if player else "")))
    entry.boxes.update({key: (ship.boxes[key], ship.spec.boxes[key]) for key in TRACK_LABELS})
    entry.remarks.extend(() if ship.status == "destroyed" else _remarks(ship))
    return entry


def _remarks(ship: Ship) -> Iterable[str]:
    """Yield notes on a ship's Conditions, spent salvos, wounded officers, Morale and intruders."""
    for system in ship.conditions:
        yield (
            "Hull breached"
            if system == "hull"
            else f"Knocked out: {ships_system_name(ship, system)}"
        )
    for weapon, left in zip(ship.spec.weapons, ship.salvos, strict=True):
        if left < weapon.salvos:
            yield f"{weapon.name}: {left} of {count(weapon.salvos, 'salvo')} left"
    for station, officer in ship.officers.items():
        sheet = ship.crew.sheets[station]
        if officer.health < sheet.health:
            yield f"{sheet.name}: {officer.health} of {sheet.health} Health"
    if ship.morale is not None:
        yield f"Morale {ship.morale}"
    yield from (f"Intruder aboard: {each.name}" for each in ship.intruders if each.health > 0)
