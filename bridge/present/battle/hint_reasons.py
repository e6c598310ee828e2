"""Why a hint gives its order: for a course, a trade, a choice or any other."""

from collections.abc import Iterator

from bridge.ai.routine.action_prices import worth
from bridge.ai.search.course_search import after_replies
from bridge.battle import orders as o
from bridge.battle.rules import choices, geometry, movement, tasks
from bridge.battle.state import Battle
from bridge.present.narration.descriptions import actions_text, without_words

from . import mission, orders, shots
from .initiative_places import places_in
from .wording import reason_text

_PUSHED_AWAY = ", though they are likely to undo that"
_STEERS = "Moving last lets you answer their course"


def _mission_reasons(before: Battle, after: Battle, key: str) -> Iterator[str]:
    """Yield what a course does for a ship besides its shots: the warnings and the tasks."""
    was, ship = before.ships[key], after.ships[key]
    replied = after_replies(after, key)
    pushed = replied.ships[key]
    warned = {band for each in mission.warning_views(after) for band in each.bands}
    if was.band in warned and ship.band not in warned:
        yield "that is clear of the warned bands" + _PUSHED_AWAY * (pushed.band in warned)
    for task in tasks.open_for(after, ship.side):
        if mission.task_view(after, task).place and not tasks.why_not_from_here(after, ship, task):
            is_lost = bool(tasks.why_not_from_here(replied, pushed, task))
            yield f'you can work at "{task.name}" from there' + _PUSHED_AWAY * is_lost


def _shots_reason(battle: Battle, key: str) -> str:
    """The shots each way in the battle that a course leaves, or the jump."""
    ship = battle.ships[key]
    ours, theirs = shots.shots_each_way(battle, ship)
    answer = (
        f"their best shot does {theirs[0].damage:.1f} damage" if theirs else "they have no shot"
    )
    if battle.turn in ship.spooled:
        turns = "" if movement.turns_to_spool(ship) == 1 else " two turns running"
        return f"the drive must spool{turns} to jump, and {answer}"
    if not ours:
        return f"you have no shot from there, and {answer}"
    best = ours[0]
    return (
        f"at range {geometry.distance(ship, battle.ships[best.target])} your best shot does"
        f" {best.damage:.1f} damage to their {best.shield} shield, and {answer}"
    )


def course_reason(before: Battle, after: Battle, key: str) -> str:
    """Why a ship's course is good, from the battle before it and after it."""
    reasons = [*_mission_reasons(before, after, key)]
    if not reasons or after.enemies(after.ships[key]):
        reasons.append(_shots_reason(after, key))
    return "; ".join(reasons)


def initiative_reason(battle: Battle, gain_by_moving_last: float) -> str:
    """Whether moving last or first is wanted, and why, as a sentence with no full stop."""
    highest, _ = places_in(battle)
    if highest.shoots == "first":
        gains_little = ", but that gains little here" * (gain_by_moving_last <= 0)
        return f"{_STEERS} and shoot first{gains_little}"
    if gain_by_moving_last > 0:
        return f"{_STEERS}, which here is worth more than shooting first"
    if gain_by_moving_last < 0:
        return "Moving first lets you shoot first, which here is worth more than moving last"
    return f"{_STEERS}, which here is worth about as much as shooting first"


def _option_reason(battle: Battle, order: o.Decide | o.DecideByRoll) -> str:
    """Why an option is good: what it is known to gain, and what else it is known to bring."""
    firing, side = choices.waiting_choice(battle).firing, battle.ships[order.ship].side
    cast, do = mission.cast_of(battle, firing), without_words(choices.option_of(battle, order).do)
    values = [(action, worth(battle, side, [action], firing)) for action in do]
    gains = actions_text([action for action, value in values if value > 0], cast)
    rest = actions_text([action for action, value in values if value <= 0], cast)
    if gains:
        why = f"{gains}, which matters more than the rest ({rest})" if rest else gains
    elif rest:
        why = f"{rest}, and no other option looks better"
    else:
        return "it has no known cost, and no other option is known to do better"
    if isinstance(order, o.Decide):
        return why
    return f"it works {orders.figures(battle, order)['works']} of the time, and then {why}"


def order_reason(battle: Battle, order: o.Order) -> str:
    """Why a single order is worth giving."""
    if isinstance(order, o.Decide | o.DecideByRoll):
        return _option_reason(battle, order)
    return reason_text(battle, order, orders.figures(battle, order))
