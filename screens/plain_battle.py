"""A battle's decisions as numbered lines, and the words that may follow a number."""

import re
from collections.abc import Callable

from attrs import evolve

from bridge import orders as o
from bridge.autoplay import unspoiled
from bridge.engine import BattleDecision
from bridge.errors import Refused
from bridge.game import Game
from bridge.narration.names import system_of
from bridge.narration.orders import full_text, order_text
from bridge.rules import crew, speech
from bridge.state import Ship

from .menus import situation, table_talk
from .menus.courage import courage_choices, hindrances
from .menus.figures import figures, rival_pool
from .menus.options import leading_officer, options

WORDS = """\
After a number you may add:
  a system to aim at (engines, shields, sensors, comms, warp, hull, or a weapon's name)
  +N       N Speech dice (on a recharge, N boxes)
  insight  1 Courage for 3 dice        aspect   1 Courage for 5 dice
  helm     the helm's Courage, on Initiative
  hinder   turn an Aspect against yourself: 2 fewer dice, 1 more Courage
  lift     a Maneuver to lift a repair's cap"""

_HEADINGS = {
    "initiative": "trade Initiative dice for Maneuvers",
    "movement": "Movement",
    "action": "Action",
    "defense": "you are hit",
    "intruders": "the intruders act",
}


class BattleMenu:
    def __init__(self, game: Game, decision: BattleDecision, ask: Callable[[str], str]) -> None:
        self.game, self.decision, self.ask = game, unspoiled(decision), ask
        self.battle = self.decision.battle
        self.ship = self.battle.ships[decision.actor]
        suggested = game.suggestion()
        assert isinstance(suggested, o.Order)
        self.suggested = suggested
        self.secret = table_talk.needs_curtain(game, self.decision)
        self.orders = self._orders()

    def _orders(self) -> list[o.Order]:
        found: dict[o.Order, None] = {}
        targets: list[Ship | None] = [*self.battle.enemies(self.ship)] or [None]
        for officer in self.ship.officers:
            for target in targets:
                for option in options(self.decision, officer, target):
                    if option.why_not is None:
                        found[self._aimed(option.order)] = None
        return sorted(found, key=lambda order: isinstance(order, o.EndPhase))

    def _aimed(self, order: o.Order) -> o.Order:
        likely = self.suggested
        if (
            isinstance(order, o.Fire)
            and isinstance(likely, o.Fire)
            and likely.target == order.target
        ):
            return evolve(order, aim=likely.aim)
        return order

    def lines(self) -> list[str]:
        battle, ship, kind = self.battle, self.ship, self.decision.kind
        caller = self.suggested.officer if kind == "action" else leading_officer(self.decision)
        who = table_talk.player(self.game, ship, caller)
        lines = [situation.ship_sentence(battle, other) for other in battle.present()]
        lines.append(f"Turn {battle.turn}, {ship.name}: {_HEADINGS[kind]}. {who}, your order.")
        if kind == "initiative":
            lines.append(
                f"The odds are against an enemy who rolls {rival_pool(battle, ship)} dice."
            )
        for number, order in enumerate(self.orders, 1):
            odds = ", ".join(f"{name} {value}" for name, value in figures(battle, order).items())
            officer = f"{crew.name(ship, order.officer)}: " if kind == "action" else ""
            lines.append(
                f"{number:3}. {officer}{order_text(battle, order)}{f' ({odds})' * bool(odds)}"
            )
        if not self.secret:
            lines.append(f"Suggested: {full_text(battle, self.suggested)}.")
        return lines

    def details(self) -> list[str]:
        lines = situation.objective_sentences(self.battle)
        for ship in self.battle.present():
            lines.append(f"{situation.ship_sentence(self.battle, ship)} {ship.spec.name}.")
            lines += [f"  {w.name}: {situation.weapon_text(w)}" for w in ship.spec.weapons]
            lines += [f"  {situation.officer_sentence(ship, station)}" for station in ship.officers]
        return lines

    def answer(self, text: str) -> o.Order | None:
        """The order that a line means, or None if the player thinks better of it."""
        found = re.fullmatch(r"(\d{1,6})\.?((?:[\s+].*)?)", text)
        if not found or not 1 <= int(found[1]) <= len(self.orders):
            raise Refused(f"type a number from 1 to {len(self.orders)}, or help")
        order = self._with_words(self.orders[int(found[1]) - 1], found[2].casefold())
        if reason := self.decision.why_not(order):
            raise Refused(reason)
        question = table_talk.second_thought(self.game, self.decision, order)
        if question and self.ask(f"{question} (y/n)").lower() not in ("y", "yes"):
            return None
        if isinstance(order, o.Speak):
            return self._speech(order)
        return self._improvised(order) if isinstance(order, o.Improvise) else order

    def _with_words(self, order: o.Order, text: str) -> o.Order:
        words = text.replace("+", " +").split()
        dice = sum(int(word) for word in words if re.fullmatch(r"\+\d{1,3}", word))
        keywords = {"insight", "aspect", "helm", "hinder", "lift"}
        rest = " ".join(w for w in words if w not in keywords and not re.fullmatch(r"\+\d{1,3}", w))
        if rest:
            order = self._called(order, rest)
        if "lift" in words:
            if not isinstance(order, o.Repair):
                raise Refused("only a repair has a cap to lift")
            order = evolve(order, lift_cap=True)
        if isinstance(order, o.Recharge) and dice:
            return evolve(order, boxes=dice)
        if not dice and not (keywords - {"lift"}) & set(words):
            return order
        if not isinstance(order, o.RollOrder):
            raise Refused("that order has no roll to add dice to")
        return self._boosted(order, dice, words)

    def _called(self, order: o.Order, name: str) -> o.Order:
        if not isinstance(order, o.Fire):
            raise Refused(f"{name!r} is not understood; type help")
        target = self.battle.ships[order.target]
        names = {system: system_of(target, system).casefold() for system in target.spec.systems}
        exact = [system for system, text in names.items() if name in (system, text)]
        matches = exact or [system for system, text in names.items() if text.startswith(name)]
        if not matches or (len(matches) > 1 and not exact):
            raise Refused(f"aim at one of: {', '.join(names.values())}")
        return evolve(order, aim=matches[0])

    def _boosted(self, order: o.RollOrder, dice: int, words: list[str]) -> o.RollOrder:
        whose = crew.holder(self.ship, "helm") if "helm" in words else order.officer
        whose = "" if whose == order.officer else whose
        boost = o.Boost(dice, "insight" in words, officer=whose)
        if "aspect" in words:
            choices = courage_choices(self.decision, order)
            usable = [b.aspect for b in choices if b.aspect is not None and b.officer == whose]
            if not usable:
                raise Refused("no Aspect can help this roll")
            boost = evolve(boost, aspect=usable[0])
        if "hinder" in words:
            able = hindrances(self.decision, evolve(order, boost=boost))
            if not able:
                raise Refused("no Aspect can be turned against this roll")
            boost = evolve(boost, hindrance=able[0])
        return evolve(order, boost=boost)

    def _speech(self, order: o.Speak) -> o.Speak | None:
        said = self.ask(
            "Type the Speech with / between its points, or its score (0-5) if it was made aloud."
            " An empty line makes a Quick Speech; `cancel` goes back."
        )
        if said.lower() == "cancel":
            return None
        if not said:
            return order
        if re.fullmatch(r"\d{1,3}", said):
            return o.Speak(order.ship, order.officer, points=int(said))
        typed = o.Speak(order.ship, order.officer, said)
        if reason := self.decision.why_not(typed):
            raise Refused(reason)
        points = len(speech.new_points(self.ship, said))
        corrected = self.ask(f"That makes {points}. An empty line agrees; a number corrects it.")
        return evolve(typed, points=int(corrected)) if re.fullmatch(r"\d", corrected) else typed

    def _improvised(self, order: o.Improvise) -> o.Improvise | None:
        text = self.ask("What is attempted? An empty line goes back.")
        dice = self.ask("With how many dice?") if text else ""
        if dice and not re.fullmatch(r"\d{1,6}", dice):
            raise Refused("the pool is a number of dice")
        return evolve(order, text=text, dice=int(dice)) if dice else None
