"""Who is at the table: whom to call, who has yet to act, and when to ask before going on."""

from bridge.battle import orders as o
from bridge.battle.events import TurnBegan
from bridge.battle.rules import crew
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.state import Ship
from bridge.core.dice import Pool
from bridge.game.game import Game
from bridge.present.narration.line import percent
from bridge.scenes.stage import Stage

from .figures import shot_odds

# A shot that is expected to do this much damage should not be forgotten.
_GOOD_SHOT = 1.0


def player(game: Game, ship: Ship, officer: str) -> str:
    """The player's name if the station has one, or else the officer's."""
    return game.seating.of(ship.id).players.get(officer) or crew.name(ship, officer)


def have_acted(game: Game, ship: Ship) -> set[str]:
    """The officers who have given an order this turn."""
    acted = set()
    for step in reversed(game.played):
        if any(isinstance(event, TurnBegan) for event in step.events):
            break
        order = step.answer
        if (
            isinstance(order, o.Order)
            and order.ship == ship.id
            and not isinstance(order, o.Assault)
        ):
            ends_action = isinstance(order, o.EndPhase) and order.officer != crew.holder(
                ship, "helm"
            )
            if not ends_action:
                acted.add(order.officer)
    return acted


def needs_curtain(game: Game, decision: BattleDecision) -> bool:
    """A trade is secret from the other crews at the same keyboard."""
    battle = decision.battle
    others = [ship for ship in battle.ships.values() if ship.active and ship.side != decision.side]
    watching = any(game.seating.of(ship.id).control == "human" for ship in others)
    return decision.kind == "initiative" and watching and not battle.desk


def second_thought(game: Game, decision: BattleDecision, order: o.Order) -> str | None:
    """A question to put before an order that is easy to regret."""
    if isinstance(order, o.Surrender):
        return "Surrender the ship? That ends its battle."
    if not isinstance(order, o.EndPhase) or decision.kind != "action":
        return None
    battle, ship = decision.battle, decision.battle.ships[decision.actor]
    gunner = crew.holder(ship, "tactical")
    if gunner in game.seating.of(ship.id).delegated:
        return None
    shots = [s for s in decision.legal() if isinstance(s, o.Fire) and s.aim == "hull"]
    best = max(shots, key=lambda shot: shot_odds(battle, shot).damage, default=None)
    if best is None or (odds := shot_odds(battle, best)).damage < _GOOD_SHOT:
        return None
    return (
        f"{ship.spec.weapons[best.weapon].name} can still fire at {battle.ships[best.target].name}:"
        f" {odds.damage:.1f} damage, {percent(odds.through)} through. End the Action anyway?"
    )


def roller(game: Game, pool: Pool) -> str:
    """Who throws these dice."""
    if isinstance(game.scene, Stage):
        return game.scene.roller(pool)
    ship = game.state.ships[pool.owner]
    whole_ship = pool.kind == "initiative" or not pool.officer
    return ship.name if whole_ship else player(game, ship, pool.officer)
