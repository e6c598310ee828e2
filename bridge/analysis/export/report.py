"""The content of a captain's log as plain text, shared by the HTML and Markdown formats."""

from collections.abc import Iterable
from typing import NamedTuple

from bridge.battle.events import BattleBegan, BattleEnded
from bridge.battle.state import Ship
from bridge.core.records import Event
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.game.visibility import THE_GM, events_for, onlooker, scene_for, veils
from bridge.present.narration.line import Line
from bridge.present.narration.names import system_of
from bridge.present.narration.narrator import Narrator
from bridge.present.narration.status import game_status, is_over
from bridge.present.scenes.tour import homecoming_lines
from bridge.tour.menu import TourMenu

TRACK_LABELS = {"structure": "Structure", "fore": "Fore shield", "aft": "Aft shield"}


class Passage(NamedTuple):
    """One ship's Movement or Action; what comes before the first has no heading."""

    heading: str
    lines: list[Line]


class Chapter(NamedTuple):
    heading: str
    passages: list[Passage]


class Entry(NamedTuple):
    """A ship's entry in the report. One that is veiled has no crew, boxes or remarks."""

    name: str
    side: str
    class_name: str
    fate: str
    crew: list[tuple[str, str]]
    # Left and in all, by the keys of TRACK_LABELS.
    boxes: dict[str, tuple[int, int]]
    remarks: list[str]


class Report(NamedTuple):
    title: str
    briefing: list[str]
    ships: list[Entry]
    turns: list[Chapter]
    result_heading: str
    result: str
    colophon: str


def report(game: Game, players: bool) -> Report:
    battle, viewer = game.last_battle, onlooker(game.human_sides) if players else THE_GM
    veiled = veils(battle, game.seating, viewer) if battle else {}
    fleet = scene_for(battle, game.seating, viewer).ships.values() if battle else ()
    ships = [ship for ship in fleet if ship.status != "removed"]
    lone = game.kind == "battle"
    briefing = game.steps[0].scene.briefing if lone else "\n".join(_story(game))
    unfinished = f": the {game.kind} is not over."
    # Ships that are still hidden go last.
    ships.sort(key=lambda ship: ship.status == "hidden")
    whole = f"Seed {game.seed}." if game.tour else f"The GM's copy, with secrets. Seed {game.seed}."
    copy = "The players' copy." if players else whole
    status = game_status(game, viewer)
    return Report(
        title=game.title,
        briefing=[text.strip() for text in briefing.splitlines() if text.strip()],
        ships=[_entry(ship, game.seating.of(ship.id), ship.id in veiled) for ship in ships],
        turns=_turns(events_for(game.played, game.seating, viewer), lone),
        result_heading="Result" if is_over(game, viewer) else "As it stands",
        result=status if is_over(game, viewer) else status.rstrip(".") + unfinished,
        colophon=f"Logged by Eight Bells. {copy}",
    )


def _story(game: Game) -> list[str]:
    """A tour's, stop by stop."""
    voyage, scene = game.progress and game.progress.voyage, game.scene
    if isinstance(scene, TourMenu) and scene.menu.end:
        return homecoming_lines(scene.menu.end)
    return list(voyage.story) if voyage else []


def _turns(events: Iterable[Event], lone: bool) -> list[Chapter]:
    narrator, turns = Narrator(), [Chapter("Opening positions", [Passage("", [])])]
    for event in events:
        told = narrator.tell(event)
        # A lone battle's briefing and result have places of their own.
        for line in () if lone and isinstance(event, BattleBegan | BattleEnded) else told:
            if line.level == "turn":
                turns.append(Chapter(line.text, [Passage("", [])]))
            elif line.level == "phase":
                turns[-1].passages.append(Passage(line.text, []))
            else:
                turns[-1].passages[-1].lines.append(line)
    trimmed = (Chapter(heading, [p for p in passages if p.lines]) for heading, passages in turns)
    return [turn for turn in trimmed if turn.passages]


def _entry(ship: Ship, seat: Seat, veiled: bool) -> Entry:
    fate = "in the fight" if ship.active else ship.status
    entry = Entry(ship.name, ship.side, ship.spec.name, fate, [], {}, [])
    if veiled:
        return entry
    for station, sheet in ship.crew.sheets.items():
        player = seat.players.get(station)
        entry.crew.append((station.title(), sheet.name + (f" ({player})" if player else "")))
    entry.boxes.update({key: (ship.boxes[key], ship.spec.boxes[key]) for key in TRACK_LABELS})
    entry.remarks.extend(() if ship.status == "destroyed" else _remarks(ship))
    return entry


def _remarks(ship: Ship) -> Iterable[str]:
    for system in ship.conditions:
        yield "Hull breached" if system == "hull" else f"Knocked out: {system_of(ship, system)}"
    for weapon, left in zip(ship.spec.weapons, ship.salvos, strict=True):
        if left < weapon.salvos:
            yield f"{weapon.name}: salvos {left}/{weapon.salvos}"
    for station, officer in ship.officers.items():
        sheet = ship.crew.sheets[station]
        if officer.health < sheet.health:
            yield f"{sheet.name}: Health {officer.health}/{sheet.health}"
    if ship.morale is not None:
        yield f"Morale {ship.morale}"
    yield from (f"Intruder aboard: {each.name}" for each in ship.intruders if each.health > 0)
