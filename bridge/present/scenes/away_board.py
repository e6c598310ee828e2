"""What an away mission's board shows: the team, the foes and the latest rolls."""

from typing import NamedTuple

from attrs import frozen

from bridge.present.narration.away import tried_spans
from bridge.present.narration.line import Span, count
from bridge.scenes.away.ground import Foe
from bridge.scenes.away.mission import Away
from bridge.scenes.away.specs import FoeKind
from bridge.scenes.away.troopers import Trooper

_KNACKS = {"evade": "can evade", "reroll": "can reroll", "mind": "mind strike"}


class Gauge(NamedTuple):
    left: int
    most: int


class TrooperView(NamedTuple):
    name: str
    up: bool
    health: Gauge
    armour: int
    shots: Gauge
    state: Span
    facts: str


class FoeView(NamedTuple):
    name: str
    health: Gauge
    # Empty while it is standing.
    state: str
    facts: tuple[str, ...]


@frozen(kw_only=True)
class AwayBoard:
    team: tuple[TrooperView, ...]
    foes: tuple[FoeView, ...]
    clock: str
    task: tuple[str, Gauge] | None
    descriptions: tuple[str, ...]
    rolls: tuple[tuple[Span, ...], ...]


def officer_state(officer: Trooper) -> Span:
    if not officer.health:
        return Span("DOWN", "alarm")
    if officer.guard:
        return Span(f"guard {officer.guard}", "good")
    if officer.in_cover:
        return Span("cover", "good")
    return Span(officer.footing, "warn")


def foe_state(foe: Foe) -> str:
    return "fled" if foe.fled else "" if foe.health else "down"


def foe_facts(kind: FoeKind) -> tuple[str, ...]:
    hug = [f"hug {kind.hug}"] if kind.hug else []
    return f"AC {kind.armour_class}", str(kind.damage), *hug, f"Morale {kind.morale}"


def _trooper(officer: Trooper, up: bool) -> TrooperView:
    facts = (
        f"Level {officer.level} {officer.calling.name}",
        f"AC {officer.kit.armour_class}",
        f"experience {officer.experience}/{officer.next_level_at}",
        count(officer.pips, "pip") if officer.pips else "",
        _KNACKS[officer.calling.knack] if officer.knack_ready else "",
    )
    health = Gauge(officer.health, officer.most_health)
    shots, said = Gauge(officer.ammunition, officer.kit.ammunition), " · ".join(filter(None, facts))
    return TrooperView(
        officer.name, up, health, officer.armour, shots, officer_state(officer), said
    )


def away_board(stage: Away) -> AwayBoard:
    ground, task = stage.ground, stage.ground.task
    up = ground.beat.who if ground.agenda and not stage.outcome else None
    kinds = dict.fromkeys(foe.kind for foe in ground.foes)
    return AwayBoard(
        team=tuple(_trooper(officer, at == up) for at, officer in enumerate(ground.team)),
        foes=tuple(
            FoeView(
                foe.name,
                Gauge(foe.health, foe.kind.hit_points),
                foe_state(foe),
                foe_facts(foe.kind),
            )
            for foe in ground.foes
        ),
        clock=f"Round {ground.round} of {ground.rounds}" if ground.round else "Ambush!",
        task=(task.name, Gauge(ground.progress, task.successes)) if task else None,
        descriptions=tuple(
            f"{kind.name}: {kind.description}" for kind in kinds if kind.description
        ),
        rolls=tuple(map(tried_spans, ground.recent)),
    )
