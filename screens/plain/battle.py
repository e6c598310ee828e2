"""A battle's decisions as numbered lines, and the words that may follow a number."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from bridge.core.errors import GameError, Refused
from bridge.core.limits import fold_for_search
from bridge.core.terms import BANDS
from bridge.present.battle.course import Course, CourseOffer
from bridge.present.battle.forecast_book import ForecastBook, Subject
from bridge.present.battle.forecasts import Forecast
from bridge.present.battle.instruments import Instrument
from bridge.present.battle.objectives import expected_text
from bridge.present.battle.odds_text import figure_text
from bridge.present.battle.presenter import ShipDecisionView
from bridge.present.battle.sentences import officer_sentence, ship_sentence, weapon_text
from bridge.present.battle.view import BattleView
from bridge.present.narration.line import as_sentence, dice_count, listed
from bridge.present.narration.names import upper_first
from bridge.present.offers import AnyOrder, BattleOffer, Choice, Offer, Picks

from .questions import Cancelled, ask_further, chosen_entry, numbers_text

# Asks the host for a forecast.
GetForecast = Callable[[Subject], Forecast | None]

ORDER_WORDS_HELP = """\
After the number you may add these words:
  engines, shields, sensors, comms, warp, hull, or a weapon's name: aim a shot there.
  band 5, or another: fire a blind shot into that band.
  +1, +2 and so on: that many Speech dice, or that many boxes on a recharge.
  insight: 1 Courage for 3 dice.
  aspect: 1 Courage for 5 dice, if an Aspect fits the roll.
  helm: on Initiative, the Courage is the helm's.
  hinder: turn an Aspect against yourself, for 2 fewer dice and 1 more Courage.
  lift: spend a Maneuver to lift a repair's limit of 2 boxes."""

_HEADINGS = {
    "initiative": "trade Initiative dice for Maneuvers",
    "movement": "Movement",
    "action": "Action",
    "defense": "you are hit",
    "choice": "a choice",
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
_WHO_QUESTIONS = {"speak": "Who speaks?", "improvise": "Who tries it?", "remedy": "Who does it?"}
_LISTED_LAST = ("speak", "improvise", "claim", "surrender", "end_phase", "signal", "repeat")
_NAMED_AT_ANY_DECISION = ("stand_up", "lucky_break", "claim")
_EXPLAINED = ("repeat", "work", "answer_warning", "decide", "decide_by_roll", "spool")
_KEYWORDS = {"insight", "aspect", "helm", "hinder", "lift"}
_NO_PART = "that officer has no part in this roll"
_NO_HELP = "no Aspect can help this roll"
_NO_HINDRANCE = "no Aspect can be turned against this roll"
_EXTRA_DICE = re.compile(r"\+\d{1,3}")


class BattleMenu:
    """A ship's decision as a numbered list, and the parser of the line that answers it.

    `get_offer` asks the host for an order's offer with other picks.
    """

    def __init__(
        self,
        battle: BattleView,
        decision: ShipDecisionView,
        get_offer: Callable[[AnyOrder, Picks], Offer],
    ) -> None:
        self._forecasts = ForecastBook(decision)
        self.battle, self.decision, self._get_offer = (
            decision.private_view or battle,
            decision,
            get_offer,
        )
        self.ship = self.battle.ships[decision.actor]
        self.likely = self._with_picks(decision.suggested.offered, decision.suggested.picks)
        self.entries = self._entries()
        # The host is asked now, since the next menu looks back at this one once it is out of date.
        self._remarks = self._helm_remarks()

    def _with_picks(self, order: AnyOrder, picks: Picks) -> BattleOffer:
        """An order's offer with these picks."""
        offer = self._get_offer(order, picks)
        assert isinstance(offer, BattleOffer)
        return offer

    def _entries(self) -> list[list[BattleOffer]]:
        """The list's entries. Each is one offer, or the same by each officer who could give it."""
        stations, targets = list(self.ship.names), list(self.ship.bearings)

        def place(offer: BattleOffer) -> tuple[int, int]:
            return stations.index(offer.station), targets.index(offer.target) if offer.target else 0

        found: dict[object, dict[object, BattleOffer]] = {}
        for offer in sorted(self.decision.offers, key=place):
            for each in () if offer.why_not else offer.ways(self._with_picks):
                key: object = offer.order if offer.kind == "signal" else each.order
                key = (offer.kind, offer.text) if offer.kind in _WHO_QUESTIONS else key
                found.setdefault(key, {}).setdefault(each.order, self._with_suggested_aim(each))
        entries = [list(offers.values()) for offers in found.values()]
        return sorted(
            entries,
            key=lambda e: _LISTED_LAST.index(e[0].kind) if e[0].kind in _LISTED_LAST else -1,
        )

    def _with_suggested_aim(self, offer: BattleOffer) -> BattleOffer:
        """A shot with the suggested order's aim, if that is at the same target and still works."""
        aim = self.likely.choice("aim")
        same = offer.choice("aim") and offer.target == self.likely.target
        if aim and same and aim.picked not in self.battle.ships[offer.target].out:
            return self._with_picks(offer.order, {"aim": aim.picked})
        return offer

    def lines(
        self, last: object = None, *, explain: bool = False, unfold: bool = False
    ) -> list[str]:
        """The lines that put the decision, without what the `last` one of this turn has said."""
        turn, ship, kind = self.battle.turn, self.ship, self.decision.kind
        # The ships' moves and the objects' triggers are told once in a battle.
        known = last._standing_rules() if isinstance(last, BattleMenu) else []
        if not isinstance(last, BattleMenu) or (last.ship.id, last.battle.turn) != (ship.id, turn):
            last = None
        known += last._situation() if last else []
        lines = [text for text in self._situation() if text not in known]
        who = self.decision.caller
        lines.append(f"Turn {turn}, {ship.name}: {_HEADINGS[kind]}. {who}, your order.")
        if kind == "choice":
            lines.append(self.decision.question)
        if explain and kind in _EXPLANATIONS:
            lines.append(_EXPLANATIONS[kind])
        if self.decision.predicted_trade:
            lines.append(self.decision.predicted_trade)
        elif rival := next(filter(None, (e[0].choice("rival") for e in self.entries)), None):
            dice = dice_count(int(rival.picked))
            lines.append(f"The chance of moving last assumes that the enemy rolls {dice}.")
        numbered = self._numbered(unfold=unfold)
        same = last and kind != "choice" and last._numbered() == numbered
        lines += (
            ["The numbered list is as before. To see it again, type: orders"] if same else numbered
        )
        return [*lines, self._suggestion()]

    def _standing_rules(self) -> list[str]:
        """Paragraphs on the objects' triggers and the ships' moves."""
        return [*self.battle.hazards, *self.battle.moves]

    def _situation(self) -> list[str]:
        """Sentences on the objectives, the terrain, the ships and their ranges."""
        ranges = [
            f"{self._whereabouts(key)} at range {far}. Your {' and '.join(arcs)} weapons bear on"
            f" {'it' if self.battle.ships[key].is_object else f'its {shield} shield'}."
            for key, (far, arcs, shield) in self.ship.bearings.items()
        ]
        notices = [each.reminder for each in self.battle.warnings]
        notices += [task.text for task in self.battle.open_tasks]
        ships = (ship_sentence(ship) for ship in self.battle.present)
        goals = (f"{upper_first(goal.side)}: {goal.text}." for goal in self.battle.goals)
        due, terrain_pieces = map(expected_text, self.battle.expected), self.battle.terrain
        return [
            *goals,
            *due,
            *self._standing_rules(),
            *(piece.text for piece in terrain_pieces),
            *ships,
            *ranges,
            *notices,
            *self._remarks,
        ]

    def _helm_remarks(self) -> list[str]:
        """What it would mean to end the Movement here, for the terrain, warnings and tasks."""
        battle = self.battle
        if not (
            self.decision.can_steer and (battle.terrain or battle.warnings or battle.open_tasks)
        ):
            return []
        held = self._get_offer(Course(self.ship.id), {})
        assert isinstance(held, CourseOffer)
        return [
            f"Holding position: {each.text[0].lower()}{each.text[1:]}"
            for each in held.brief_remarks
        ]

    def _whereabouts(self, key: str) -> str:
        """The start of a sentence on where an enemy is, or was last seen."""
        ship = self.battle.ships[key]
        return f"{ship.name} {'was last seen' if ship.unseen else 'is'}"

    def _numbered(self, *, unfold: bool = False) -> list[str]:
        """The numbered lines of the list. Unless it is unfolded, hopeless orders share the last."""
        lines, folded = [], []
        for number, entry in enumerate(self.entries, 1):
            if not unfold and all(each.hopeless for each in entry):
                folded.append(str(number))
            else:
                line = self._group_line if entry[1:] else self._offer_line
                lines.append(f"{number:3}. {line(entry[0])}")
        if folded:
            lines.append(f"Left out as hopeless: {listed(folded)}. To see all, type: orders")
        return lines

    def _group_line(self, offer: BattleOffer) -> str:
        """The line for an entry that has several offers, which a second list tells apart."""
        return offer.label if offer.kind == "signal" else offer.text

    def _officer_prefix(self, offer: BattleOffer) -> str:
        """The name of the officer who gives an order, to go before it where that matters."""
        acting = self.decision.kind == "action" and offer.kind not in ("end_phase", "repeat")
        return (
            f"{self.ship.names[offer.station]}: "
            if acting or offer.kind in _NAMED_AT_ANY_DECISION
            else ""
        )

    def _offer_line(self, offer: BattleOffer) -> str:
        """The line for an entry of one offer, with its odds."""
        odds = ", ".join(figure_text(*item) for item in offer.figures.items() if item[1] != "0%")
        line = f"{self._officer_prefix(offer)}{offer.text}{f' ({odds})' if odds else ''}"
        remarks = [offer.note if offer.kind in _EXPLAINED else "", offer.caution]
        remarks.append("For another band, add it: band 5." if offer.choice("band") else "")
        return " ".join([as_sentence(line), *filter(None, remarks)]) if any(remarks) else line

    def _suggestion(self) -> str:
        """The line that says which order an empty line gives."""
        if self.decision.secret and self.decision.kind == "initiative":
            return "The other crew must look away. An empty line takes a suggested trade, unseen."
        return f"Suggested: {self._officer_prefix(self.likely)}{self.decision.suggested.text}."

    @property
    def _forecast_subject(self) -> Subject:
        """What the forecasts are of: the suggested trade, or holding position."""
        if self.likely.kind == "trade" and self.ship.enemies:
            return self.likely.order
        return Course(self.ship.id) if self.decision.can_steer else None

    def _fetch_forecasts(self, ask: GetForecast, *instruments: Instrument) -> None:
        """Ask the host for the forecasts that the decision and these instruments still lack."""
        for subject in self._forecasts.wanted(self._forecast_subject, instruments):
            self._forecasts.add(subject, ask(subject))

    def forecast(self, ask: GetForecast) -> list[str]:
        """The forecast of the suggested trade or of holding position, as lines."""
        is_trade = self.decision.kind == "initiative"
        if self._forecast_subject is None or (is_trade and self.decision.secret):
            return []
        self._fetch_forecasts(ask)
        found = self._forecasts.get(self._forecast_subject)
        if found is None or not (self.ship.enemies or found.exchange.takes.mean):
            return []
        about = "for that trade" if is_trade else "if you stay where you are"
        return [f"Here is the forecast {about}. {found.text}"]

    def _sentences_of(self, instrument: Instrument, ask: GetForecast) -> Iterator[str]:
        """An instrument in sentences, with its forecasts."""
        self._fetch_forecasts(ask, instrument)
        return self._forecasts.filled(instrument, self._forecast_subject).sentences()

    def instruments(self, sought: str, ask: GetForecast) -> list[str]:
        """Every station's instrument in sentences, or those of stations that begin so."""
        instruments = {
            at: each for at, each in self.decision.instruments.items() if at.startswith(sought)
        }
        if not instruments:
            raise Refused(f"the stations are {', '.join(self.decision.instruments)}")
        return [
            line
            for station, each in instruments.items()
            for line in (
                f"{station.title()}:",
                *(f"  {s}" for d in each.values() for s in self._sentences_of(d, ask)),
            )
        ]

    def details(self) -> list[str]:
        """Lines on the objectives, the terrain, and each ship's weapons and officers."""
        lines = [*self.battle.objectives, *(piece.text for piece in self.battle.terrain)]
        lines += [*self.battle.moves, *(each.text for each in self.battle.warnings)]
        lines += [f"{task.text} {task.terms}" for task in self.battle.tasks]
        lines += [f"Trigger: {text}" for text in self.battle.triggers]
        for ship in self.battle.present:
            lines.append(f"{ship_sentence(ship)} {ship.class_name}.")
            lines += [f"  {w.name}: {weapon_text(w)}" for w in ship.known.spec.weapons]
            lines += [f"  {text}" for text in (*ship.known.systems, *ship.marks)]
            lines += [f"  {officer_sentence(ship, station)}" for station in ship.names]
        return lines

    def order(self, text: str) -> AnyOrder:
        """Parse a typed line, a number and any words after it, into an order."""
        found = re.fullmatch(r"(\d{1,6})\.?((?:[\s+].*)?)", text)
        if not found or not 1 <= int(found[1]) <= len(self.entries):
            raise Refused(f"type {numbers_text(len(self.entries))}, or help")
        offer = self._choose_offer(self.entries[int(found[1]) - 1])
        return self._with_words(offer, fold_for_search(found[2]).replace("+", " +").split()).order

    def _choose_offer(self, offers: list[BattleOffer]) -> BattleOffer:
        """One of an entry's offers. If it has several, the player is asked which."""
        if len(offers) == 1:
            return offers[0]
        posts = self.decision.posts
        asked = _WHO_QUESTIONS.get(offers[0].kind)
        names = [f"{posts[o.station].who}, {o.station}" if asked else o.text for o in offers]
        lines = [f"{n:3}. {name}" for n, name in enumerate(names, 1)]
        question = "\n".join([f"{asked or 'Which signal?'} Type a number, or cancel.", *lines])
        while text := ask_further(question):
            with suppress(GameError):
                return offers[chosen_entry(text, names)]
            question = f"Type {numbers_text(len(offers))}, or cancel."
        raise Cancelled

    def _with_first_option(
        self, offer: BattleOffer, name: str, fits: Callable[[str], bool], why_not: str = ""
    ) -> BattleOffer:
        """The offer with the first option of a choice that `fits`. Raises Refused if none does."""
        choice = offer.choice(name)
        if choice is None:
            raise Refused(why_not if name == "cap" else "that order has no roll to add dice to")
        for option in choice.options:
            if fits(option.value):
                return self._with_picks(offer.order, {name: option.value})
        raise Refused((choice.limit if name == "cap" else why_not) or choice.limit or _NO_PART)

    def _with_words(self, offer: BattleOffer, words: list[str]) -> BattleOffer:
        """The offer with the picks that the words after its number ask for."""
        dice = str(sum(int(word) for word in words if _EXTRA_DICE.fullmatch(word)))
        if rest := [w for w in words if w not in _KEYWORDS and not _EXTRA_DICE.fullmatch(w)]:
            offer = self._with_picks(offer.order, _pick_named(offer, " ".join(rest)))
        whose = "@" if "helm" in words else ""
        if "lift" in words:
            offer = self._with_first_option(
                offer, "cap", bool, "only a repair of boxes has a limit to lift"
            )
        if "insight" in words and "aspect" in words:
            raise Refused("a roll takes at most 1 Courage")
        if "insight" in words:
            offer = self._with_first_option(
                offer, "courage", lambda v: v.partition("@")[:2] == ("insight", whose)
            )
        if "aspect" in words:
            offer = self._with_first_option(
                offer, "courage", lambda v: "aspect" in v and whose in v, _NO_HELP
            )
        if dice != "0":
            offer = self._with_first_option(
                offer, "boxes" if offer.choice("boxes") else "speech", dice.__eq__
            )
        if "hinder" in words:
            offer = self._with_first_option(
                offer, "hinder", lambda v: bool(v) and whose in v, _NO_HINDRANCE
            )
        return offer


def _pick_named(offer: BattleOffer, name: str) -> Picks:
    """The band of a blind shot, or else the aim, that some typed words stand for."""
    if (bands := offer.choice("band")) is None:
        return {"aim": _system_named(offer.choice("aim"), name)}
    allowed, band = [option.value for option in bands.options], name.removeprefix("band").strip()
    if band not in allowed:
        raise Refused(f"that weapon can fire into band {listed(allowed, 'or')}")
    return {"band": band}


def _system_named(aims: Choice | None, name: str) -> str:
    """The system that a typed name, or the start of one, stands for. Raises Refused if none
    does.
    """
    if aims is None:
        raise Refused(f"{name!r} is not understood; type help")
    names = {option.value: fold_for_search(option.label) for option in aims.options}
    exact = [system for system, text in names.items() if name in (system, text)]
    matches = exact or [system for system, text in names.items() if text.startswith(name)]
    if not matches or (len(matches) > 1 and not exact):
        raise Refused(f"aim at one of: {', '.join(names.values())}")
    return matches[0]
