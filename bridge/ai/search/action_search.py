"""The variations of an Action's order that the search tries: its target, weapon, aim and dice."""

from collections.abc import Callable, Iterator

from attrs import evolve

from bridge.ai.evaluate.chance import win_chance
from bridge.ai.routine import shot_effects
from bridge.ai.routine.commander import Commander
from bridge.battle import orders as o
from bridge.battle.rules import choices, crew, engine, geometry, movement, repair, weapons
from bridge.battle.rules.damage import CONDITION_THROUGH
from bridge.battle.state import Battle, PendingRoll
from bridge.core.dice import Dice, Throw
from bridge.core.terms import ARCS, SYSTEMS, TRACKS, weapon_system

# Yields the orders that differ from a given one in a single way, the most promising first.
Variation = Callable[[Commander, o.Order], Iterator[o.Order]]
_MOST_AIMS = 2


def battle_after(battle: Battle, order: o.Order | Dice, successes: int | None = None) -> Battle:
    """Return a copy in which an answer is given and, with `successes`, its roll is made."""
    battle = battle.copy()
    engine.apply(battle, order)
    task = battle.pending[0] if battle.pending else None
    if successes is not None and isinstance(task, PendingRoll) and task.order is order:
        counts = [successes] + [0] * (len(task.pools) - 1)
        engine.apply(battle, Dice(tuple([Throw(successes=count) for count in counts])))
    return battle


def _other_crew_actions(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield the same officer's other crew actions or, for the ship's last, anybody's."""
    anybody = len(commander.ship.tally.acted) == crew.CREW_ACTIONS - 1
    anybody |= isinstance(order, o.EndPhase)
    rated = [action for _, action in commander.rated_crew_actions()]
    # Some are best kept until the shots are fired.
    waiting = (
        commander.waits_for_shots if commander.waits_for_shots and commander.best_shot() else ()
    )
    for action in rated:
        fits = (anybody or action.officer == order.officer) and action not in waiting
        if fits and not commander.decision.why_not(action):
            yield commander.with_extras(action)


def _other_helm_orders(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield the helm's other Evades and Line ups, with the same dice added."""
    assert isinstance(order, o.HelmOrder)
    yield from (evolve(each, boost=order.boost) for _, each in commander.rated_helm_orders())


def _other_targets(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield the commander's shot at each enemy, or only the best if a signal has named one."""
    for shot in commander.rated_shots()[: 1 if commander.intent.signalled_target else None]:
        if isinstance(shot.order, o.FireBlind):
            continue
        if isinstance(order, o.Fire):
            yield evolve(shot.order, boost=order.boost)
        else:
            yield commander.with_boost(shot.order, len(commander.ship.speech_dice))


def _other_weapons(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield a shot with each weapon that can fire at its target."""
    if isinstance(order, o.Fire):
        battle = commander.battle
        for weapon in weapons.allowed_against(battle, commander.ship, battle.ships[order.target]):
            yield evolve(order, weapon=weapon)


def _other_aims(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield a shot aimed at each of the few systems that the target can least afford to lose."""
    if not isinstance(order, o.Fire) or commander.battle.ships[order.target].is_object:
        return
    battle, ship = commander.battle, commander.ship
    target = battle.ships[order.target]
    if movement.would_jump(battle, target) and target.id in commander.intent.must_not_escape:
        # Only the warp drive can keep it here, and the commander has called that.
        return
    guns = weapons.bearing_on(battle, target, ship)
    systems = [*map(weapon_system, guns), *SYSTEMS, *target.spec.own_systems]
    if target.id in commander.intent.spared:
        systems.remove("hull")
    # A breach finishes a ship that is left with one box, so that is the hit to try then.
    through = CONDITION_THROUGH + (target.structure == CONDITION_THROUGH + 2)
    hit = shot_effects.effective_shield(battle, target, geometry.arc_hit(ship, target)) + through

    def leaves(aim: str) -> float:
        return win_chance(battle_after(battle, evolve(order, aim=aim), hit), ship.side)

    yield from (evolve(order, aim=aim) for aim in sorted(systems, key=leaves)[::-1][:_MOST_AIMS])


def _other_boosts(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield a roll with and without Courage, Speech dice and a lifted repair cap."""
    if not isinstance(order, o.RollOrder) or isinstance(order, o.Speak):
        return
    bare, held = evolve(order, boost=o.NO_BOOST), len(commander.ship.speech_dice)
    yield commander.with_boost(bare, order.boost.speech)
    yield evolve(order, boost=o.Boost(speech=order.boost.speech))
    yield evolve(order, boost=evolve(order.boost, speech=0 if order.boost.speech else held))
    if order.boost.aspect is not None:
        yield evolve(order, boost=evolve(order.boost, aspect=None, insight=True))
    worn = [track for track in TRACKS if commander.ship.missing(track) > repair.CAP]
    if isinstance(order, o.Repair) and order.what in worn:
        yield evolve(order, lift_cap=not order.lift_cap)


def _other_speech_uses(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield the orders that put the Speech dice on either shield, or on the guns."""
    for arc in ARCS:
        if recharge := commander.recharge([arc]):
            yield recharge
    yield from _other_targets(commander, order)


def _other_defenses(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield a struck officer's choices: to spend Courage on a Spirited Defense, or not."""
    yield from (each for each in commander.decision.legal() if isinstance(each, o.Defend))


def _other_options(commander: Commander, order: o.Order) -> Iterator[o.Order]:
    """Yield each answer to the waiting choice."""
    yield from choices.answers(commander.battle, commander.ship)


def variations(order: o.Order) -> tuple[Variation, ...]:
    """Return the ways in which this kind of order is varied, to be tried one after another."""
    if isinstance(order, o.Fire):
        return _other_targets, _other_weapons, _other_aims, _other_boosts
    if isinstance(order, o.HelmOrder):
        return _other_helm_orders, _other_boosts
    if isinstance(order, o.Recharge):
        return (_other_speech_uses,)
    if isinstance(order, o.Defend):
        return (_other_defenses,)
    if isinstance(order, o.Decide | o.DecideByRoll):
        return _other_options, _other_boosts
    if isinstance(order, o.EndPhase):
        return (_other_crew_actions,)
    return (_other_crew_actions, _other_boosts) if o.crew_action(order) else ()
