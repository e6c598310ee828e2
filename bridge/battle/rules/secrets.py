"""A battle as a viewer may know it, built from the fields that are listed here and no others."""

from collections.abc import Mapping
from types import MappingProxyType

from attrs import evolve

from bridge.battle.orders import Trade
from bridge.battle.scenario import Clue
from bridge.battle.state import (
    Battle,
    Officer,
    Pending,
    PendingChoice,
    PendingRoll,
    PendingScene,
    Ship,
    Sighting,
)
from bridge.core.records import GM
from bridge.core.terms import DetailLevel

from . import arrivals, courage, initiative, marks, tasks, trigger_secrets

# What anyone knows of a ship that is in sight, and what its exact figures add to that.
_PLAIN_TO_SEE = (
    *("id", "name", "side", "spec", "crew", "band", "facing", "status", "last_action"),
    *("minor", "rattled", "spooled", "withheld", "stance", "last_seen", "courage_repeats"),
    "warm_drive",
)
_EXACT = (
    *("boxes", "salvos", "officers", "conditions", "morale", "maneuvers", "speech_dice"),
    *("speech_next", "points_made", "intruders", "tally", "modifier", "marks", "used"),
    *("quarry", "recalled", "withdraws_at"),
)
# A mark with one of these effects shows, however little else of its ship does.
_OBVIOUS = {"hides", "blocks", "provoked", "foresees", "evades"}
_OF_THE_BATTLE = (
    *("title", "briefing", "rules", "turn_limit", "turn", "phase", "up"),
    *("speech_points", "desk", "ending"),
)


def has_secrets(battle: Battle, viewer: str) -> bool:
    """Whether a battle holds anything that this viewer may not know."""
    if viewer == GM:
        return False
    for ship in battle.ships.values():
        if ship.status == "hidden" or ship.boarders_due or (ship.trade and ship.side != viewer):
            return True
        if ship.last_seen and ship.side != viewer:
            return True
    # A choice or a scene that the GM has put may have outcomes that are not told.
    asked = battle.pending and any(
        isinstance(each, PendingChoice | PendingScene) for each in battle.pending
    )
    return bool(
        battle.clues or battle.triggers or battle.delayed or battle.tasks or battle.flags or asked
    )


def hidden_enemies_of_winners(battle: Battle) -> list[Ship]:
    """List the hidden enemies of those who have won at the desk, which make the win a secret."""
    ending = battle.outcome
    if not battle.desk or ending is None or ending.is_declared:
        return []
    hidden = (s for s in battle.ships.values() if s.status == "hidden" and not s.is_object)
    return [ship for ship in hidden if any(battle.opposed(ship.side, s) for s in ending.winners)]


def _roughly(track: str, left: int, most: int) -> int:
    """Round a track's boxes to whole, worn or gone. Structure also shows if it is over half."""
    if left in (0, most):
        return left
    return most - 1 if track == "structure" and 2 * left > most else most // 2


def _without_figures(battle: Battle, ship: Ship, rough: bool) -> Ship:
    """Return a ship with stand-ins for its figures: undamaged or, if `rough`, rounded."""
    full, full_courage = ship.spec.boxes, courage.most(battle, ship)
    return Ship(
        **{name: getattr(ship, name) for name in _PLAIN_TO_SEE},
        boxes={t: _roughly(t, ship.boxes[t], most) if rough else most for t, most in full.items()},
        salvos=[weapon.salvos for weapon in ship.spec.weapons],
        officers={
            at: Officer(at, sheet.health, full_courage) for at, sheet in ship.crew.sheets.items()
        },
        conditions=dict.fromkeys(ship.conditions if rough else (), 0),
        marks=tuple(mark for mark in ship.marks if rough or {*mark.by_kind} & _OBVIOUS),
    )


def _as_last_seen(battle: Battle, ship: Ship, then: Sighting) -> Ship:
    """Return a cloaked ship where it was last seen, with the Maneuvers that it had."""
    return evolve(
        _without_figures(battle, ship, rough=False),
        band=then.band,
        facing=then.facing,
        boxes={**then.boxes},
        conditions={**then.conditions},
        last_seen=evolve(then, only=True),
        spooled=(),
        morale=ship.morale,
        maneuvers=ship.maneuvers + ship.tally.movement,
        trade=ship.trade,
    )


def _knows_trade(battle: Battle, viewer: str, ship: Ship) -> bool:
    """Whether a side may know a ship's sealed trade: it is their own, or they predicted it."""
    own = (each for each in battle.ships.values() if each.side == viewer)
    return ship.side == viewer or any(
        initiative.foreseen_trade(battle, s) is ship.trade for s in own
    )


def _ship_view(
    battle: Battle, ship: Ship, viewer: str, shown: DetailLevel, hidden: set[str]
) -> Ship:
    """Return a copy of a ship with only what a viewer may know of it at this detail level."""
    if ship.last_seen and ship.side != viewer:
        ship = _as_last_seen(battle, ship, ship.last_seen)
    if shown == "exact":
        own = ship.copy()
        seen = Ship(**{name: getattr(own, name) for name in _PLAIN_TO_SEE + _EXACT})
        seen.scans = {key: edge for key, edge in ship.scans.items() if key not in hidden}
    else:
        seen = _without_figures(battle, ship, shown == "rough")
    if ship.trade:
        # That it has committed is no secret; an empty trade keeps the view playable.
        seen.trade = (
            ship.trade
            if _knows_trade(battle, viewer, ship)
            else Trade(ship.id, ship.trade.officer, 0)
        )
    return seen


def _is_lost_to_sight(seen: Ship) -> bool:
    """Whether a ship in a view is only where it was last seen."""
    return seen.last_seen is not None and seen.last_seen.only


def _is_unseen(task: Pending, ships: Mapping[str, Ship]) -> bool:
    """Whether pending work is a cloaked ship's, and would tell what that ship is doing."""
    if isinstance(task, PendingChoice):
        return task.ship not in ships
    if not isinstance(task, PendingRoll) or task.sets_order:
        return False
    return _is_lost_to_sight(ships[task.pools[0].owner])


def view(
    battle: Battle, viewer: str, detail_levels: Mapping[str, DetailLevel] = MappingProxyType({})
) -> Battle:
    """Return a playable copy of a battle with only what a side, the GM or EVERYONE may know.

    `detail_levels` has the ships that are shown less than exactly.
    """
    if viewer == GM:
        return battle.copy()
    # Until the fight begins, the GM may yet hide any ship.
    hidden = {s.id for s in battle.ships.values() if s.status == "hidden" or not battle.turn}
    ships = {
        key: _ship_view(battle, ship, viewer, detail_levels.get(key, "exact"), hidden)
        for key, ship in battle.ships.items()
        if key not in hidden
    }
    known = marks.known_sides(battle) | {viewer}
    pacts = (tuple(side for side in pact if side in known) for pact in battle.allies)
    exact = {key for key in ships if key not in detail_levels and not _is_lost_to_sight(ships[key])}
    pending = (trigger_secrets.known_work(battle, work) for work in battle.pending)
    unknown_tasks = {
        task.name for task in battle.tasks if tasks.is_hidden(battle, task) or not battle.turn
    }
    return Battle(
        **{name: getattr(battle, name) for name in _OF_THE_BATTLE},
        **trigger_secrets.known_fields(battle, exact),
        neutrals=tuple(side for side in battle.neutrals if side in known),
        feuds=tuple(feud for feud in battle.feuds if known.issuperset(feud)),
        ships=ships,
        terrain=tuple([marks.as_known(each, known) for each in battle.terrain]),
        pending=tuple(work for work in pending if work and not _is_unseen(work, ships)),
        outcome=None if hidden_enemies_of_winners(battle) else battle.outcome,
        allies=tuple(pact for pact in pacts if len(pact) > 1),
        objectives=tuple(
            evolve(goal, ships=tuple(key for key in goal.ships if key not in hidden))
            for goal in battle.objectives
            if goal.side in known
            and goal.task not in unknown_tasks
            and not (goal.ships and hidden.issuperset(goal.ships))
        ),
        # That a Lucky Break would find something is known, but neither what nor how much.
        clues=(Clue(""),) if battle.clues else (),
        places=tuple(place for place in battle.places if place.ship not in hidden),
        queue=tuple(key for key in battle.queue if key not in hidden),
        expected=arrivals.expected(battle) if battle.announced else battle.expected,
    )
