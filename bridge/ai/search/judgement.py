"""The orders worth weighing at a decision, and the chance of winning after each."""

from functools import cached_property
from math import log

from attrs import evolve

from bridge.ai.evaluate import duel, objective_odds
from bridge.ai.evaluate.chance import win_chance
from bridge.ai.evaluate.valuation import BOX, logistic
from bridge.ai.routine import firepower, ground, helm
from bridge.ai.routine.commander import Commander
from bridge.ai.routine.trades import Outlook, has_outlook
from bridge.battle import orders as o
from bridge.battle.rules import crew, engine, geometry, initiative, movement, weapons
from bridge.battle.rules.damage import CONDITION_THROUGH
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.rules.turn import end_phase
from bridge.battle.state import Battle, Rolling
from bridge.core.dice import Dice, Throw
from bridge.core.pace import breathe
from bridge.core.terms import SYSTEMS, weapon_system

from .trading import Trading

_DUTIES = 4
_TARGETS = 2
# Where the commander's reckoning stands in, in its boxes:
# a turn without spooling for a runner and each die that a trade is off the commander's.
_UNSPOOLED = 6.0
_OFF_THE_BOOK = 0.8
_CERTAIN = 1e-6


def after(battle: Battle, order: o.Order, successes: int | None = None) -> Battle:
    """A copy in which the order is given and, with `successes`, its roll is made."""
    battle = battle.copy()
    engine.apply(battle, order)
    task = battle.pending[0] if battle.pending else None
    if successes is not None and isinstance(task, Rolling) and task.order is order:
        counts = [successes] + [0] * (len(task.pools) - 1)
        engine.apply(battle, Dice(tuple([Throw(successes=count) for count in counts])))
    return battle


class Judgement:
    """The win chance after each order at one decision. A plain duel is searched in full;
    with more ships or other objectives, the commander's figures rate the trade and the helm.
    """

    def __init__(self, decision: BattleDecision) -> None:
        self.decision, self.battle = decision, decision.battle
        self.commander = Commander(decision)
        self.ship = self.commander.ship
        leaving = any(helm.spooling(self.battle, e) for e in self.battle.enemies(self.ship))
        self.plain = self.commander.aims.plain and not leaving
        pair = duel.duellists(self.battle)
        # The search knows ranges and facings, but neither bands nor where a cloaked ship has gone.
        open_space = pair is not None and not ground.is_uneven(self.battle, *pair)
        self.searched = self.plain and open_space and not any(s.last_seen for s in pair or ())
        # One ship's share of the fight, which is 1 in a duel.
        self.share = 2 / max(2, sum([ship.active for ship in self.battle.ships.values()]))
        self._chances: dict[o.Order, float] = {}

    @cached_property
    def routine(self) -> o.Order:
        """What the commander would do."""
        return self.commander.order()

    @cached_property
    def _now(self) -> float:
        return win_chance(self.battle, self.decision.side)

    def shortlist(self) -> list[o.Order]:
        """The orders worth weighing. Among equals, the one listed first is the one to give."""
        kind, routine = self.decision.kind, self.routine
        if kind == "initiative":
            return [routine, *self.trades()]
        if kind == "movement":
            return [self.steer(), routine, end_phase(self.ship, kind)]
        if kind == "action":
            return [routine, *self.duties(), *self.shots()]
        return [routine, *self.decision.legal()] if kind == "defense" else [routine]

    def chance(self, order: o.Order) -> float:
        if order not in self._chances:
            breathe()
            self._chances[order] = self._chance(order)
        return self._chances[order]

    def _chance(self, order: o.Order) -> float:
        kind, side = self.decision.kind, self.decision.side
        if isinstance(order, o.Trade):
            return self._trade_chance(order)
        if kind == "initiative":
            # A clue may be worth anything, so looking for one is never held against a crew.
            then = self if isinstance(order, o.LuckyBreak) else self._then(order)
            return max(map(then.chance, then.trades()))
        if kind == "movement" and not self.searched:
            return self._shifted(min(0.0, self._course(order) - self._course(self.routine)))
        return win_chance(after(self.battle, order), side)

    def _then(self, order: o.Order) -> "Judgement":
        return Judgement(evolve(self.decision, battle=after(self.battle, order)))

    def _shifted(self, boxes: float) -> float:
        now = min(1 - _CERTAIN, max(_CERTAIN, self._now))
        return logistic(log(now / (1 - now)) + BOX * boxes * self.share)

    @cached_property
    def _trading(self) -> Trading:
        return Trading(self.battle, self.ship, self.battle.enemies(self.ship)[0])

    @cached_property
    def _book(self) -> o.Trade:
        return self.commander.trade()

    def trades(self) -> list[o.Trade]:
        if self.searched:
            return [trade for trade in self._trading.offers if not self.decision.why_not(trade)]
        return [
            evolve(self._book, dice=n)
            for n in range(initiative.tradable(self.battle, self.ship) + 1)
        ]

    def _trade_chance(self, trade: o.Trade) -> float:
        if self.searched:
            fight = self._trading.chance(trade)
            return objective_odds.adjusted(self.battle, self.decision.side, fight)
        if self._outlook is None:
            return self._shifted(-_OFF_THE_BOOK * abs(trade.dice - self._book.dice))
        ours, book = [self._outlook.worth(self.battle, each) for each in (trade, self._book)]
        return self._shifted(min(0.0, ours - book))

    @cached_property
    def _outlook(self) -> Outlook | None:
        aims = self.commander.aims
        if not has_outlook(self.battle, self.ship, aims):
            return None
        return Outlook(self.battle, self.ship, aims)

    def _course(self, order: o.Order) -> float:
        """The commander's worth for the best course that starts with this order."""
        ends, commander = isinstance(order, o.EndPhase), self.commander
        battle = self.battle if ends else after(self.battle, order)
        ship = battle.ships[self.ship.id]
        budget = movement.budget(battle, ship) if helm.can_steer(ship) and not ends else 0
        worth = 0.0
        if commander.aims.fleeing and not movement.why_no_warp(battle, ship):
            worth, budget = (0.0, budget - 1) if budget else (-_UNSPOOLED, 0)
        return worth + helm.best_course(battle, ship, budget, commander.style, commander.aims)[0]

    def steer(self) -> o.Order:
        """The first order of the best course."""
        fight = duel.under_way(self.battle) if self.searched else None
        if fight is None:
            return self.routine
        enemy, pilot = self.battle.enemies(self.ship)[0], crew.holder(self.ship, "helm")
        if steps := helm.steps(self.ship, enemy, fight.best_course(self.battle)[1]):
            for order in (steps[0], o.StandUp(self.ship.id, pilot)):
                if not self.decision.why_not(order):
                    return order
        return self.commander.brace() or end_phase(self.ship, "movement")

    def duties(self) -> list[o.Order]:
        rated = [order for _, order in self.commander.rated_duties()]
        allowed = [order for order in rated if not self.decision.why_not(order)]
        return [self.commander.dutiful(order) for order in allowed[:_DUTIES]]

    def shots(self, targets: int = _TARGETS) -> list[o.Order]:
        """At each likely target: every weapon, with and without added dice, at the best aims."""
        found: list[o.Order] = []
        for choice in self.commander.rated_shots()[:targets]:
            best, second = [*self._aims(choice.order), choice.order.aim][:2]
            shots = [
                evolve(choice.order, weapon=weapon, aim=best)
                for weapon in range(len(self.ship.spec.weapons))
            ]
            shots = [shot for shot in shots if not self.decision.why_not(shot)]
            loaded = [self.commander.emboldened(s, len(self.ship.speech_dice)) for s in shots]
            last = crew.ship_actions_left(self.battle, self.ship) <= 1
            shots = loaded if last else [*loaded, *shots]
            if shots:
                leader = max(shots, key=self.chance)
                found += [*shots, evolve(leader, aim=second)]
        return found

    def _aims(self, shot: o.Fire) -> list[str]:
        """The target's systems, best first, by what one telling hit on each would leave."""
        target = self.battle.ships[shot.target]
        guns = weapons.trained_on(self.battle, target, self.ship)
        systems = [*map(weapon_system, guns), *SYSTEMS, *target.spec.own_systems]
        if target.id in self.commander.aims.spared:
            systems.remove("hull")
        beams = [i for i, weapon in enumerate(self.ship.spec.weapons) if weapon.kind == "beam"]
        tries = [evolve(shot, weapon=weapon) for weapon in beams]
        shot = next((each for each in tries if not self.decision.why_not(each)), shot)
        # A breach finishes a ship that is left with one box, so that is the hit to try then.
        through = CONDITION_THROUGH + (target.structure == CONDITION_THROUGH + 2)
        hit = firepower.guard(self.battle, target, geometry.arc_hit(self.ship, target)) + through

        def leaves(aim: str) -> tuple[float, bool]:
            breathe()
            struck = after(self.battle, evolve(shot, aim=aim), hit)
            return win_chance(struck, self.decision.side), aim == shot.aim

        if self.decision.why_not(shot) or not self.plain:
            return [shot.aim]
        return sorted(systems, key=leaves, reverse=True)
