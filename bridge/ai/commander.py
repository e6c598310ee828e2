"""The commander: quick, sound judgement, one order at a time and with no memory between them."""

from operator import itemgetter
from typing import TypeVar

from attrs import evolve

from .. import orders as o
from ..engine import BattleDecision
from ..rules import boosts, courage, crew, geometry, initiative, intruders, movement, repair, speech
from ..rules.book import ORDERS
from ..rules.candidates import end_phase
from ..state import Blow
from ..terms import ARCS, STATION_SKILL, TRACKS
from . import duties, gunner, helm
from .aims import aims_of
from .remit import WHOLE_SHIP, Remit
from .style import COMMANDER, Style

R = TypeVar("R", bound=o.RollOrder)

_WORTHWHILE = 0.05
# Below this, a roll is not worth Courage that may be needed later.
_WORTH_COURAGE = 1.0
_COURAGE_TO_SPARE = 2
_INSIGHT = o.Boost(insight=True)
_first = itemgetter(0)


class Commander:
    def __init__(
        self, decision: BattleDecision, style: Style = COMMANDER, remit: Remit = WHOLE_SHIP
    ) -> None:
        self.decision, self.style, self.remit = decision, style, remit
        self.battle = decision.battle
        self.ship = self.battle.ships[decision.actor]
        self.aims = aims_of(self.battle, self.ship)

    def order(self) -> o.Order:
        return self.order_within_remit() or end_phase(self.ship, self.decision.kind)

    def order_within_remit(self) -> o.Order | None:
        """The next order, or None when its officers have nothing more to do in this phase."""
        kind = self.decision.kind
        if kind == "action":
            return self._action()
        if kind == "movement":
            return self._movement()
        if kind == "initiative":
            return self._trade()
        return self._intrusion() if kind == "intruders" else self._defense()

    def _brave(self, officer: str) -> bool:
        mine = self.style.uses_courage and officer in self.remit.officers
        return mine and not courage.why_no_courage(self.ship, officer)

    def _aspect(self, officer: str, kind: str) -> int | None:
        used = self.ship.officers[officer].aspects_used
        for index, aspect in enumerate(self.ship.crew.sheets[officer].aspects):
            if kind in aspect.helps and index not in used:
                return index
        return None

    def emboldened(self, order: R, speech_dice: int = 0) -> R:
        """The order with the best that its officer's Courage can add."""
        boost = o.NO_BOOST
        if self._brave(order.officer):
            aspect = self._aspect(order.officer, ORDERS[type(order)].roll)
            boost = _INSIGHT if aspect is None else o.Boost(aspect=aspect)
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

    def _trade(self) -> o.Order | None:
        ship, captain = self.ship, crew.holder(self.ship, "captain")
        if captain not in self.remit.officers:
            return None
        if self.battle.clues:
            for officer in ("science", "comms"):
                lucky = o.LuckyBreak(ship.id, officer)
                if self._brave(officer) and not self.decision.why_not(lucky):
                    return lucky
        dice = self.style.trade
        if self.style.always_trade is not None:
            dice = self.style.always_trade
        elif not helm.can_steer(ship):
            dice = 0
        elif "engines" in ship.conditions:
            dice = movement.DAMAGED_ENGINES_MANEUVERS
        return self.bid(min(dice, initiative.tradable(ship)))

    def bid(self, dice: int) -> o.Trade:
        """A trade, with the Courage that suits it."""
        ship = self.ship
        trade = o.Trade(ship.id, crew.holder(ship, "captain"), dice)
        pilot = crew.holder(ship, "helm")
        # A prone helm needs this turn's Courage to stand.
        if pilot != trade.officer and self._brave(pilot) and not ship.officers[pilot].prone:
            aspect = self._aspect(pilot, "initiative")
            if aspect is not None or not self._brave(trade.officer):
                return evolve(trade, boost=o.Boost(0, aspect is None, aspect, officer=pilot))
        return self.emboldened(trade)

    def _movement(self) -> o.Order | None:
        battle, ship, pilot = self.battle, self.ship, crew.holder(self.ship, "helm")
        if pilot in self.remit.officers and (not ship.officers[pilot].prone or self._brave(pilot)):
            kept = self.remit.maneuvers_kept(battle, ship)
            budget = min(movement.budget(ship), ship.maneuvers - kept)
            steps: list[o.Order] = []
            if self.aims.fleeing and budget > 0 and battle.turn not in ship.spooled:
                steps = [] if ship.spec.immobile else [o.Spool(ship.id, pilot)]
            if steps := steps or helm.best_steps(battle, ship, budget, self.style, self.aims):
                return self._stand("helm") or steps[0]
        return self.brace()

    def brace(self) -> o.Order | None:
        """At the end of Movement: recharge what will be shot at before this ship's Action."""
        if not self.remit.dice(self.ship):
            return None
        order = initiative.turn_order(self.battle, "action")
        earlier = order[: order.index(self.ship.id)]
        threats = [enemy for enemy in self.battle.enemies(self.ship) if enemy.id in earlier]
        return self._recharge([geometry.arc_hit(enemy, self.ship) for enemy in threats])

    def _recharge(self, arcs: list[str]) -> o.Order | None:
        for arc in sorted(arcs, key=self.ship.boxes.__getitem__):
            if boxes := speech.rechargeable(self.battle, self.ship, arc):
                return o.Recharge(self.ship.id, self.ship.speech_dice[0], arc, boxes)
        return None

    def _action(self) -> o.Order | None:
        return (
            self._man_the_guns()
            or self._shore_up()
            or self._duty()
            or self._shot()
            or self._speech()
        )

    def _man_the_guns(self) -> o.Order | None:
        ship = self.ship
        if not any([officer.misses_action for officer in ship.officers.values()]):
            return None
        if ship.maneuvers and (stand := self._stand("tactical")):
            return stand
        if ship.active and any(map(ship.missing, TRACKS)) and (stand := self._stand("engineering")):
            return stand
        # A cover takes a crew action, so it goes before the others use them up.
        prone = ship.officers[crew.holder(ship, "tactical")].prone
        covers = prone and not ship.tally.guns_covered and self.remit.crew_actions(ship) > 0
        return self._shot() if covers and not self.remit.sharing else None

    def _shore_up(self) -> o.Order | None:
        """A shield box is worth more than a die, so shields have first call on Speech dice."""
        if not self.remit.dice(self.ship):
            return None
        later = [enemy for enemy in self.battle.enemies(self.ship) if enemy.id in self.battle.queue]
        exposed = [geometry.arc_hit(enemy, self.ship) for enemy in later]
        return self._recharge(exposed) or self._recharge(list(ARCS))

    def rated_duties(self) -> list[tuple[float, o.RollOrder]]:
        if self.remit.crew_actions(self.ship) <= 0:
            return []
        rated = duties.rated_duties(
            self.battle, self.ship, self.remit.officers, self.aims, self.style.uses_courage
        )
        return sorted(rated, key=_first, reverse=True)

    def _duty(self) -> o.Order | None:
        for worth, order in self.rated_duties():
            if worth > _WORTHWHILE and not self.decision.why_not(order):
                return self.dutiful(worth, order)
        return None

    def dutiful(self, worth: float, order: o.RollOrder) -> o.RollOrder:
        """A crew action with the Courage and the Maneuver that it deserves."""
        ship = self.ship
        if isinstance(order, o.Repair) and order.what in TRACKS:
            lifted = evolve(order, lift_cap=True)
            big = ship.missing(order.what) > repair.CAP and not self.remit.sharing
            if big and not self.decision.why_not(lifted) and not self.rated_shots():
                order = lifted
        plenty = ship.officers[order.officer].courage > _COURAGE_TO_SPARE
        # The gunner's Courage is for the guns.
        for_guns = order.officer == crew.holder(ship, "tactical") and ship.maneuvers
        if for_guns or (worth < _WORTH_COURAGE and not plenty):
            return order
        return self.emboldened(order)

    def rated_shots(self) -> list[tuple[float, o.Fire]]:
        battle, ship = self.battle, self.ship
        left = min(ship.maneuvers, battle.rules.action_limit - ship.tally.ship_actions)
        if left <= self.remit.ship_actions_kept(ship):
            return []
        officer = gunner.who_fires(ship, self.remit.officers)
        covering = officer != crew.holder(ship, "tactical")
        if officer is None or (covering and self.remit.sharing):
            return []
        extra = self.remit.dice(ship) + boosts.INSIGHT_DICE * self._brave(officer)
        rated = gunner.rated_shots(battle, ship, officer, extra, self.style, self.aims)
        return sorted([shot for shot in rated if shot[0] > 0], key=_first, reverse=True)

    def _shot(self) -> o.Order | None:
        shots = self.rated_shots()
        return self.armed(*shots[0]) if shots else None

    def armed(self, worth: float, order: o.Fire) -> o.Fire:
        return self.emboldened(order, self.remit.dice(self.ship)) if worth > _WORTHWHILE else order

    def _speech(self) -> o.Order | None:
        battle, ship = self.battle, self.ship
        if ship.tally.speeches or self.remit.sharing or not ship.active:
            return None
        able = [s for s in self.remit.officers if not speech.why_silent(battle, ship, s)]
        if not able:
            return None
        # Among equals the floor passes round, to comms first.
        turned = battle.turn % len(able)
        speaker = max(reversed(able[turned:] + able[:turned]), key=self._eloquence)
        order = o.Speak(ship.id, speaker)
        if not ship.officers[speaker].courage and self.style.uses_courage:
            for index in range(len(ship.crew.sheets[speaker].aspects)):
                hindered = evolve(order, boost=o.Boost(hindrance=index))
                if not self.decision.why_not(hindered):
                    return hindered
        return order

    def _eloquence(self, officer: str) -> int:
        dots = self.ship.crew.sheets[officer].dots
        return dots["presence"] + dots[STATION_SKILL[officer]]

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
        weakest = min(standing, key=lambda station: ship.officers[station].health)
        return o.Assault(
            ship.id, intruder.target if intruder.target in standing else weakest, index
        )

    def _defense(self) -> o.Order | None:
        blow = self.battle.pending[0]
        assert isinstance(blow, Blow)
        if blow.officer not in self.remit.officers:
            return None
        # A turn's Courage that is still unspent by now has no better use.
        return o.Defend(blow.ship, blow.officer, self._brave(blow.officer))
