"""The commander level: rules of thumb that choose one order at a time and keep no state."""

from operator import itemgetter
from typing import TypeVar

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import (
    boosts,
    conditions,
    courage,
    crew,
    geometry,
    hail,
    initiative,
    intruders,
    movement,
    repair,
    speech,
)
from bridge.battle.rules.book import ORDERS
from bridge.battle.rules.engine import BattleDecision, pool_size
from bridge.battle.rules.turn import end_phase
from bridge.core import odds
from bridge.core.terms import ARCS, TRACKS, Arc, weapon_index

from . import choices, crew_actions, firepower, gunner, helm, trades
from .authority import WHOLE_SHIP, Authority
from .objectives import aims_of, seeks_clues
from .postures import between
from .style import COMMANDER, Style

R = TypeVar("R", bound=o.RollOrder)

_WORTHWHILE = 0.05
_CAP_LIFTED = 1.0
_SURE = 0.85
# With this chance of a kill, Speech dice go to the guns before a shield that nobody is aiming at.
_FINISHING = 0.2
_COURAGE_TO_SPARE = 2
_INSIGHT = o.Boost(insight=True)
_first = itemgetter(0)


def _by_habit(
    rated: list[tuple[float, o.Order]], station: str, kind: str, decision: BattleDecision
) -> list[tuple[float, o.Order]]:
    """With one officer's choice narrowed to one kind of crew action, whenever that is allowed."""
    own = [(worth, order) for worth, order in rated if order.officer == station]
    usual = [(worth, order) for worth, order in own if o.crew_action(order) == kind]
    usual = [(worth, order) for worth, order in usual if not decision.why_not(order)]
    if not usual:
        return rated
    # It goes when the officer's best order would have gone.
    turn, order = max(map(_first, own)), max(usual, key=_first)[1]
    return [(max(turn, 2 * _WORTHWHILE), order), *(each for each in rated if each not in own)]


class Commander:
    def __init__(
        self, decision: BattleDecision, style: Style = COMMANDER, authority: Authority = WHOLE_SHIP
    ) -> None:
        self.decision, self.style = decision, style
        self.battle = decision.battle
        self.ship = self.battle.ships[decision.actor]
        self.authority = authority.aboard(self.ship)
        self.aims = aims_of(self.battle, self.ship)
        self.after_the_guns: set[o.Order] = set()

    def order(self) -> o.Order:
        return self.own_order() or end_phase(self.ship, self.decision.kind)

    def own_order(self) -> o.Order | None:
        """The next order, or None when its officers have nothing more to do in this phase."""
        kind = self.decision.kind
        if kind == "action":
            return self._action()
        if kind == "movement":
            return self._movement()
        if kind == "initiative":
            return self._initiative()
        return self._intrusion() if kind == "intruders" else self._defense()

    def _brave(self, officer: str) -> bool:
        mine = self.style.uses_courage and officer in self.authority.officers
        return mine and not courage.why_no_courage(self.ship, officer)

    def _courage(self, officer: str, kind: str) -> o.Boost:
        aspect = boosts.helping_aspect(self.ship, officer, kind)
        return _INSIGHT if aspect is None else o.Boost(aspect=aspect)

    def emboldened(self, order: R, speech_dice: int = 0) -> R:
        """The order with the best that its officer's Courage can add."""
        boost = o.NO_BOOST
        if self._brave(order.officer):
            boost = self._courage(order.officer, ORDERS[type(order)].roll)
        if speech_dice:
            boost = evolve(boost, speech=speech_dice)
        if boost is o.NO_BOOST:
            return order
        boosted = evolve(order, boost=boost)
        return order if self.decision.why_not(boosted) else boosted

    def _stand(self, station: str) -> o.Order | None:
        officer = crew.holder(self.ship, station)
        if self.ship.officers[officer].prone and self._brave(officer):
            return o.StandUp(self.ship.id, officer)
        return None

    def _initiative(self) -> o.Order | None:
        ship, captain = self.ship, crew.holder(self.ship, "captain")
        if captain not in self.authority.officers:
            return None
        if seeks_clues(self.battle, ship):
            for officer in (ship.crew.posts["science"], ship.crew.posts["comms"]):
                lucky = o.LuckyBreak(ship.id, officer)
                if self._brave(officer) and not self.decision.why_not(lucky):
                    return lucky
        return self.trade()

    def trade(self) -> o.Trade:
        ship, captain = self.ship, crew.holder(self.ship, "captain")
        spare = 0 if self.authority.sharing else self._spare_dice()
        offers = [o.NO_BOOST, *self.initiative_courage()][::-1]
        if spare:
            offers = [offers[0], evolve(offers[0], speech=spare), *offers[1:]]
        orders = [o.Trade(ship.id, captain, 0, boost=boost) for boost in offers]
        orders = [trade for trade in orders if not self.decision.why_not(trade)]
        return trades.best_trade(self.battle, ship, orders, self.style, self.aims)

    def _spare_dice(self) -> int:
        """The Speech dice beyond what the weaker shield needs, even if its generator is broken."""
        return max(0, self.authority.dice(self.ship) - max(map(self.ship.missing, ARCS)))

    def initiative_courage(self) -> list[o.Boost]:
        """The best that Courage can add. The captain's goes first: the helm may need to stand."""
        ship = self.ship
        captain, pilot = crew.holder(ship, "captain"), crew.holder(ship, "helm")
        able = [captain] if ship.officers[pilot].prone else [captain, pilot]
        found = [
            evolve(
                self._courage(officer, "initiative"), officer="" if officer == captain else officer
            )
            for officer in able
            if self._brave(officer)
        ]
        return sorted(found, key=lambda boost: boost.insight)[:1]

    def _movement(self) -> o.Order | None:
        return next(iter(self.course()), None) or self.brace()

    def steering_budget(self) -> int:
        """The Maneuvers that it may spend at the helm."""
        battle, ship, pilot = self.battle, self.ship, crew.holder(self.ship, "helm")
        able = not ship.officers[pilot].prone or self._brave(pilot)
        if pilot not in self.authority.officers or not able or ship.officers[pilot].away:
            return 0
        kept = self.authority.maneuvers_kept(battle, ship)
        return max(0, min(movement.budget(battle, ship), ship.maneuvers - kept))

    def course(self) -> list[o.Order]:
        """The helm's next orders. A runner spools first, and thinks of the rest afterwards."""
        battle, ship = self.battle, self.ship
        if not (budget := self.steering_budget()):
            return []
        if self.aims.fleeing and not movement.why_no_warp(battle, ship):
            return self.on_foot([o.Spool(ship.id, crew.holder(ship, "helm"))])
        return self.on_foot(helm.best_course(battle, ship, budget, self.style, self.aims))

    def on_foot(self, steps: list[o.Order]) -> list[o.Order]:
        """The helm's orders, after standing up if that is needed."""
        return [stand, *steps] if steps and (stand := self._stand("helm")) else steps

    def brace(self) -> o.Order | None:
        """At the end of Movement: recharge what will be shot at before this ship's Action."""
        if not self.authority.dice(self.ship):
            return None
        order = initiative.turn_order(self.battle, "action")
        earlier = order[: order.index(self.ship.id)]
        threats = [enemy for enemy in self.battle.enemies(self.ship) if enemy.id in earlier]
        return self.recharge([geometry.arc_hit(enemy, self.ship) for enemy in threats])

    def recharge(self, arcs: list[Arc]) -> o.Order | None:
        if not self.authority.dice(self.ship):
            return None
        for arc in sorted(arcs, key=self.ship.boxes.__getitem__):
            if boxes := speech.rechargeable(self.battle, self.ship, arc):
                return o.Recharge(self.ship.id, self.ship.speech_dice[0], arc, boxes)
        return None

    def _action(self) -> o.Order | None:
        return (
            self._rally()
            or crew_actions.shrug_off(self.battle, self.ship, self._bold, self.aims)
            or self._shore_up()
            or self._soften()
            or self._duty()
            or self.shot()
            or self.recharge(list(ARCS))
            or self._speech()
        )

    def _rally(self) -> o.Order | None:
        ship = self.ship
        if not any(officer.misses_action for officer in ship.officers.values()):
            return None
        if ship.maneuvers and (stand := self._stand("tactical")):
            return stand
        if ship.active and any(map(ship.missing, TRACKS)) and (stand := self._stand("engineering")):
            return stand
        if self.authority.crew_actions(ship) > 0:
            for system in ship.conditions:
                station = conditions.own_station(ship, system)
                if station and (stand := self._stand(station)):
                    return stand
        # A cover takes a crew action, so it goes before the others use them up.
        prone = ship.officers[crew.holder(ship, "tactical")].prone
        covers = prone and not ship.tally.guns_covered and self.authority.crew_actions(ship) > 0
        return self.shot() if covers and not self.authority.sharing else None

    def _shore_up(self) -> o.Order | None:
        """Recharge shields before firing, since a shield box is worth more than an attack die."""
        if not self.authority.dice(self.ship):
            return None
        later = [enemy for enemy in self.battle.enemies(self.ship) if enemy.id in self.battle.queue]
        exposed = [geometry.arc_hit(enemy, self.ship) for enemy in later]
        if needed := self.recharge(exposed):
            return needed
        other = self.recharge(list(ARCS))
        return None if other and self._can_finish() else other

    def _can_finish(self) -> bool:
        battle, ship = self.battle, self.ship
        return any(
            firepower.table(battle, ship, enemy)[between(ship, enemy)][-1][1] > _FINISHING
            for enemy in battle.enemies(ship)
        )

    def _soften(self) -> o.Order | None:
        """Fire before hailing when that may bring a ship low enough to hear a demand."""
        ship = self.ship
        if len(ship.tally.acted) != crew.CREW_ACTIONS - 1 or self.authority.sharing:
            return None
        wavering = any(
            enemy.morale and hail.why_not_demand(enemy) and enemy.missing("structure") > 1
            for enemy in self.battle.enemies(ship)
        )
        silenced = any(weapon_index(system) is not None for system in ship.conditions)
        return self.shot() if wavering and not silenced else None

    def rated_duties(self) -> list[tuple[float, o.Order]]:
        battle, ship = self.battle, self.ship
        if self.authority.crew_actions(ship) <= 0:
            return []
        free = [s for s in self.authority.officers if not crew.why_no_crew_action(ship, s)]
        bold = list(filter(self._bold, free))
        rated: list[tuple[float, o.Order]] = [
            *crew_actions.rated_duties(battle, ship, free, bold, self.aims)
        ]
        if choices.applies(battle, ship):
            for worth, order, waits in choices.rated(battle, ship, free, bold, self.aims):
                if self.authority.allows(ship, order):
                    rated.append((worth, order))
                    self.after_the_guns |= {order} if waits else set()
        if habit := self.style.always_duty:
            rated = _by_habit(rated, *habit, self.decision)
        return sorted(rated, key=_first, reverse=True)

    def _bold(self, officer: str) -> bool:
        """Whether Courage joins this officer's crew action. The gunner's is for the guns."""
        ship = self.ship
        if officer == crew.holder(ship, "tactical") and ship.maneuvers:
            return False
        return self._brave(officer)

    def _duty(self) -> o.Order | None:
        """The best crew action. One that should follow the shots keeps its place for later."""
        left, kept = self.authority.crew_actions(self.ship), set[str]()
        for worth, order in self.rated_duties():
            if worth <= _WORTHWHILE or order.officer in kept or self.decision.why_not(order):
                continue
            if order not in self.after_the_guns or not (shot := self.shot()):
                return self.dutiful(order)
            kept.add(order.officer)
            if len(kept) >= left:
                return shot
        return None

    def dutiful(self, order: o.Order) -> o.Order:
        """A crew action with Courage added and its cap lifted, where those are worthwhile."""
        if not isinstance(order, o.RollOrder):
            return order
        ship, bold = self.ship, self._bold(order.officer)
        if isinstance(order, o.Repair) and order.what in TRACKS:
            missing = ship.missing(order.what)
            if missing > repair.CAP and not self.authority.sharing and not self._has_a_shot():
                lifted = evolve(order, lift_cap=True)
                order = order if self.decision.why_not(lifted) else lifted
            # A lone box is all but certain without Courage.
            bold &= missing > 1 or odds.at_least(pool_size(self.battle, order), 1) < _SURE
        return self.emboldened(order) if bold else order

    def _has_a_shot(self) -> bool:
        """Whether a ship action is better spent on the guns than on lifting a repair's cap."""
        battle, ship = self.battle, self.ship
        if gunner.who_fires(ship, self.authority.officers) is None:
            return False
        volleys = [firepower.as_it_stands(battle, ship, e) for e in battle.enemies(ship)]
        return max(volleys, default=0) > _CAP_LIFTED * firepower.VOLLEY

    def rated_shots(self) -> list[gunner.RatedShot]:
        battle, ship = self.battle, self.ship
        left = min(ship.maneuvers, crew.ship_actions_left(battle, ship))
        left -= self.authority.ship_actions_kept(ship)
        if left <= 0:
            return []
        officer = gunner.who_fires(ship, self.authority.officers)
        covering = officer != crew.holder(ship, "tactical")
        if officer is None or (covering and self.authority.sharing):
            return []
        extra = self.authority.dice(ship) + boosts.INSIGHT_DICE * self._brave(officer)
        rated = gunner.rated_shots(battle, ship, officer, left, extra, self.style, self.aims)
        return sorted([shot for shot in rated if shot.worth > 0], key=_first, reverse=True)

    def shot(self) -> o.Order | None:
        shots = self.rated_shots()
        if not shots:
            return None
        worth, order, boosted = shots[0]
        if boosted and worth > _WORTHWHILE:
            return self.emboldened(order, self.authority.dice(self.ship))
        return order

    def _speech(self) -> o.Order | None:
        battle, ship = self.battle, self.ship
        if ship.tally.speeches or self.authority.sharing or not ship.active:
            return None
        able = [s for s in self.authority.officers if not speech.why_silent(battle, ship, s)]
        if not able:
            return None
        # Among equals the floor passes round, to comms first.
        best = max(map(self._eloquence, able))
        equals = [officer for officer in able if self._eloquence(officer) == best]
        speaker = equals[-battle.turn % len(equals)]
        order = o.Speak(ship.id, speaker)
        if not ship.officers[speaker].courage and self.style.uses_courage:
            for index in range(len(ship.crew.sheets[speaker].aspects)):
                hindered = evolve(order, boost=o.Boost(hindrance=index))
                if not self.decision.why_not(hindered):
                    return hindered
        return order

    def _eloquence(self, officer: str) -> int:
        sheet = self.ship.crew.sheets[officer]
        return sheet.dots["presence"] + sheet.dots[sheet.skill]

    def _intrusion(self) -> o.Order | None:
        ship = self.ship
        index = intruders.ready(self.battle, ship)[0]
        intruder = ship.intruders[index]
        if intruder.goal == "sabotage":
            systems = (intruder.target, "shields", "engines", *ship.spec.systems)
            for system in systems:
                if system in ship.spec.systems and system not in ship.conditions:
                    return o.Sabotage(ship.id, "", index, system)
        standing = [station for station, officer in ship.officers.items() if officer.health]
        standing = [station for station in standing if not ship.officers[station].away]
        if not standing:
            return None
        weakest = min(standing, key=lambda station: ship.officers[station].health)
        sought = ship.crew.posts.get(intruder.target, intruder.target)
        return o.Assault(ship.id, sought if sought in standing else weakest, index)

    def _defense(self) -> o.Order | None:
        blow = intruders.waiting_blow(self.battle)
        if blow.officer not in self.authority.officers:
            return None
        hurt = self.ship.officers[blow.officer]
        worth_it = hurt.courage > _COURAGE_TO_SPARE or 2 * blow.damage >= hurt.health
        return o.Defend(blow.ship, blow.officer, worth_it and self._brave(blow.officer))
