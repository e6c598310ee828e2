"""Putting a stop's twist into its battle, and what the crew earns by it."""

from attrs import evolve

from bridge.battle.rules import endings
from bridge.battle.rules.arrivals import unique_name
from bridge.battle.rules.references import scenario_with_names
from bridge.battle.scenario import Scenario
from bridge.battle.state import Battle

from . import gains
from .specs import ENEMY_SHIP, OWN_SHIP, PLAYERS, Twist
from .state import Stop, TourUpdate


def twist_at(update: TourUpdate, stop: Stop) -> Twist | None:
    """Return a stop's twist, or None."""
    return update.tour.pack.twists.get(stop.twist)


def with_twist(battle: Scenario, twist: Twist) -> Scenario:
    """Return a battle with a twist in it. Its first ships are the crew's and the captain's."""
    names = dict(zip((OWN_SHIP, ENEMY_SHIP), (ship.name for ship in battle.ships), strict=False))
    taken = {ship.name.casefold() for ship in battle.ships}
    for each in twist.scenario.objects:
        names[each.name] = unique_name(each.name, " ", taken)
        taken.add(names[each.name].casefold())
    return evolve(
        scenario_with_names(twist.scenario, names),
        title=battle.title,
        briefing=battle.briefing,
        ships=battle.ships,
        rules=battle.rules,
        turn_limit=battle.turn_limit,
    )


def briefing(twist: Twist) -> str:
    """Return what the crew is told of a twist, with any reward."""
    reward = (
        f"If you do, and win, {gains.describe_gains(twist.reward.gains)}." if twist.reward else ""
    )
    return " ".join(filter(None, (twist.scenario.briefing, reward)))


def give_reward(update: TourUpdate, battle: Battle) -> None:
    """Give the present stop's reward if the crew has met all its optional objectives."""
    twist = twist_at(update, update.state.stop)
    goals = [goal for goal in battle.objectives if goal.optional and goal.side == PLAYERS]
    states = {endings.progress(battle, goal, battle.turn) for goal in goals}
    if twist and twist.reward and states <= {"met", "held"}:
        gains.announce_and_apply(update, twist.reward.text, twist.reward.gains)
