"""A battle's decisions as numbered lines, and the words that may follow a number."""

import re
from collections.abc import Callable

from attrs import evolve

from bridge.battle import orders as o
from bridge.battle.rules import crew, geometry, speech
from bridge.battle.rules.engine import BattleDecision, unspoiled
from bridge.battle.state import Ship
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import BANDS
from bridge.game.game import Game
from bridge.present.narration.line import count, dice_count
from bridge.present.narration.names import TRACK_NAMES, system_of
from bridge.present.narration.orders import full_text, order_text

from ..tui.menus import situation, table_talk
from ..tui.menus.advice import hint
from ..tui.menus.courage import courage_choices, hindrances
from ..tui.menus.figures import figures, rival_pool
from ..tui.menus.options import leading_officer, options

WORDS = """\
After the number you may add these words:
  engines, shields, sensors, comms, warp, hull, or a weapon's name: aim a shot there.
  +1, +2 and so on: that many Speech dice, or that many boxes on a recharge.
  insight: 1 Courage for 3 dice.
  aspect: 1 Courage for 5 dice, if an Aspect fits the roll.
  helm: on Initiative, the Courage is the helm's.
  hinder: turn an Aspect against yourself, for 2 fewer dice and 1 more Courage.
  lift: spend a Maneuver to lift a repair's cap."""

_HEADINGS = {
    "initiative": "trade Initiative dice for Maneuvers",
    "movement": "Movement",
    "action": "Action",
    "defense": "you are hit",
    "intruders": "the intruders act",
}
# Said the first time that each kind of decision comes up.
_EXPLANATIONS = {
    "initiative": "Maneuvers pay for moves and shots. The higher Initiative moves last."
    " Add insight or aspect after a number to spend Courage.",
    "movement": f"Band 1 is on the left and band {BANDS} on the right. Each move or turn costs"
    " Maneuvers, so keep one for each shot.",
    "action": "Give several orders, then end the Action. To aim a shot elsewhere, add a system"
    " after its number, such as engines.",
}
# Every officer can give these, so each is listed once, with the question that picks the officer.
_ANYONES: dict[type, str] = {o.Speak: "Who speaks?", o.Improvise: "Who tries it?"}
_LAST = (o.Speak, o.Improvise, o.Claim, o.Surrender, o.EndPhase)


class Cancelled(Exception):
    """The player thought better of an order."""


class BattleMenu:
    def __init__(self, game: Game, decision: BattleDecision, ask: Callable[[str], str]) -> None:
        self.game, self.decision, self._ask = game, unspoiled(decision), ask
        self.battle = self.decision.battle
        self.ship = self.battle.ships[decision.actor]
        suggested = game.suggestion()
        assert isinstance(suggested, o.Order)
        self.suggested = suggested
        self.secret = table_talk.needs_curtain(game, self.decision)
        self.entries = self._entries()

    def _entries(self) -> list[list[o.Order]]:
        """For each number, its order, or the same order by each officer who could give it."""
        found: dict[object, dict[o.Order, None]] = {}
        targets: list[Ship | None] = [*self.battle.enemies(self.ship)] or [None]
        for officer in self.ship.officers:
            for target in targets:
                for option in options(self.decision, officer, target):
                    if option.why_not is None:
                        order = self._aimed(option.order)
                        found.setdefault(_entry_key(order), {})[order] = None
        return sorted(map(list, found.values()), key=lambda entry: _rank(entry[0]))

    def _aimed(self, order: o.Order) -> o.Order:
        likely = self.suggested
        if (
            isinstance(order, o.Fire)
            and isinstance(likely, o.Fire)
            and likely.target == order.target
        ):
            return evolve(order, aim=likely.aim)
        return order

    def lines(self, last: object = None, *, explain: bool = False) -> list[str]:
        """The decision, without what the `last` one of this ship's turn has already said."""
        battle, ship, kind = self.battle, self.ship, self.decision.kind
        if not isinstance(last, BattleMenu) or (last.ship.id, last.battle.turn) != (
            ship.id,
            battle.turn,
        ):
            last = None
        caller = self.suggested.officer if kind == "action" else leading_officer(self.decision)
        who = table_talk.player(self.game, ship, caller)
        known = last._situation() if last else []
        lines = [text for text in self._situation() if text not in known]
        lines.append(f"Turn {battle.turn}, {ship.name}: {_HEADINGS[kind]}. {who}, your order.")
        if explain and kind in _EXPLANATIONS:
            lines.append(_EXPLANATIONS[kind])
        if kind == "initiative":
            rival = dice_count(rival_pool(battle, ship))
            lines.append(f"The chance of moving last assumes that the enemy rolls {rival}.")
        numbered = self._numbered()
        same = last and last._numbered() == numbered
        lines += ["The numbers are as before; type orders to repeat them."] if same else numbered
        return [*lines, self._suggestion()]

    def _situation(self) -> list[str]:
        ranges = [
            f"{enemy.name} is at range {abs(enemy.band - self.ship.band)}. Your"
            f" {' and '.join(geometry.arcs_bearing(self.ship, enemy))} weapons bear on its"
            f" {geometry.arc_hit(self.ship, enemy)} shield."
            for enemy in self.battle.enemies(self.ship)
        ]
        return [*map(self._ship_text, self.battle.present()), *ranges]

    def _ship_text(self, ship: Ship) -> str:
        """Read aloud, "fore 4/4" is three fours."""
        text = situation.ship_sentence(self.battle, ship)
        for track, most in ship.spec.boxes.items():
            left = ship.boxes[track]
            boxes = rf"(?i)(?<=[;,] ){track} {left}/{most}\b"
            text = re.sub(boxes, f"{TRACK_NAMES[track]} {left} of {most}", text)
        return text

    def _numbered(self) -> list[str]:
        return [
            f"{number:3}. {order_text(self.battle, order) if others else self._offer(order)}"
            for number, (order, *others) in enumerate(self.entries, 1)
        ]

    def _giver(self, order: o.Order) -> str:
        named = self.decision.kind == "action" and not isinstance(order, o.EndPhase)
        named |= isinstance(order, o.StandUp | o.LuckyBreak | o.Claim)
        return f"{crew.name(self.ship, order.officer)}: " if named else ""

    def _offer(self, order: o.Order) -> str:
        found = figures(self.battle, order).items()
        odds = ", ".join(_figure(name, value) for name, value in found if value != "0%")
        return f"{self._giver(order)}{order_text(self.battle, order)}{f' ({odds})' * bool(odds)}"

    def _suggestion(self) -> str:
        if self.secret:
            return "The other crew must look away. An empty line takes a suggested trade, unseen."
        order = self.suggested
        return f"Suggested: {self._giver(order)}{full_text(self.battle, order)}."

    def hint(self) -> str:
        return hint(self.decision).text

    def details(self) -> list[str]:
        lines = situation.objective_sentences(self.battle)
        for ship in self.battle.present():
            lines.append(f"{self._ship_text(ship)} {ship.spec.name}.")
            lines += [f"  {w.name}: {situation.weapon_text(w)}" for w in ship.spec.weapons]
            lines += [f"  {situation.officer_sentence(ship, station)}" for station in ship.officers]
        return lines

    def ask(self, question: str) -> str:
        """A further question about an order. A command is never taken for its answer."""
        while (text := self._ask(question)).lower() in ("help", "?"):
            pass
        if text.lower() in ("cancel", "back", "undo"):
            raise Cancelled
        return text

    def answer(self, text: str) -> o.Order:
        """The order that a line means."""
        found = re.fullmatch(r"(\d{1,6})\.?((?:[\s+].*)?)", text)
        if not found or not 1 <= int(found[1]) <= len(self.entries):
            raise Refused(f"type a number from 1 to {len(self.entries)}, or help")
        order = self._by_whom(self.entries[int(found[1]) - 1])
        order = self._with_words(order, found[2].casefold())
        if reason := self.decision.why_not(order):
            raise Refused(reason)
        question = table_talk.second_thought(self.game, self.decision, order)
        if question and self.ask(f"{question} Type yes or no.").lower() not in ("y", "yes"):
            raise Cancelled
        if isinstance(order, o.Speak):
            return self._speech(order)
        return self._improvised(order) if isinstance(order, o.Improvise) else order

    def _by_whom(self, orders: list[o.Order]) -> o.Order:
        if len(orders) == 1:
            return orders[0]
        lines = [
            f"{number:3}. {table_talk.player(self.game, self.ship, order.officer)}, {order.officer}"
            for number, order in enumerate(orders, 1)
        ]
        question = f"{_ANYONES[type(orders[0])]} Type a number, or cancel."
        return orders[self._number("\n".join([question, *lines]), 1, len(orders)) - 1]

    def _number(self, question: str, low: int, high: int, default: int | None = None) -> int:
        """Asks until it has one, so that a slip does not throw away what was typed before."""
        while text := self.ask(question):
            if re.fullmatch(r"-?\d{1,6}", text) and low <= int(text) <= high:
                return int(text)
            question = f"Type a number from {low} to {high}, or cancel."
        if default is None:
            raise Cancelled
        return default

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
            usable = [b for b in choices if b.aspect is not None and whose in ("", b.officer)]
            if not usable:
                raise Refused("no Aspect can help this roll")
            boost = evolve(usable[0], speech=dice, insight=boost.insight)
        if "hinder" in words:
            able = hindrances(self.decision, evolve(order, boost=boost))
            able = [b for b in able if whose in ("", b.officer)]
            if not able:
                raise Refused("no Aspect can be turned against this roll")
            boost = able[0]
        return evolve(order, boost=boost)

    def _speech(self, order: o.Speak) -> o.Speak:
        said = self.ask(
            "Type the Speech, with a slash between its points, or its score from 0 to"
            f" {speech.MOST_POINTS} if it was made aloud. An empty line makes a Quick Speech."
            " Or type cancel."
        )
        if not said:
            return order
        if re.fullmatch(r"-?\d+", said) and len(said) < 6:
            return o.Speak(order.ship, order.officer, points=int(said))
        typed = o.Speak(order.ship, order.officer, said)
        if reason := self.decision.why_not(typed):
            raise Refused(reason)
        points = len(speech.new_points(self.ship, said))
        question = (
            f"That makes {count(points, 'point')}. An empty line agrees, and a number corrects it."
            " Or type cancel."
        )
        agreed = self._number(question, 0, speech.MOST_POINTS, points)
        return typed if agreed == points else evolve(typed, points=agreed)

    def _improvised(self, order: o.Improvise) -> o.Improvise:
        text = self.ask("What is attempted? Or type cancel.")
        if not text:
            raise Cancelled
        return evolve(order, text=text, dice=self._number("With how many dice?", 0, limits.POOL))


def _entry_key(order: o.Order) -> object:
    return type(order) if type(order) in _ANYONES else order


def _rank(order: o.Order) -> int:
    return _LAST.index(type(order)) if type(order) in _LAST else -1


def _figure(name: str, value: str) -> str:
    if name == "dice":
        return dice_count(int(value)) if value.isdigit() else "a chance die"
    return f"{value} {name}" if name == "Maneuvers" else f"{name} {value}"
