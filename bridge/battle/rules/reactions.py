"""Firing the triggers that an answer's events set off, and those that they set off in turn (18.2).

A firing's own events are read straight after it, with the chain of triggers that led to it. So no
trigger sets itself off, and a chain can be stopped at its limit.
"""

from collections.abc import Sequence

from attrs import evolve

from bridge.battle.effects import Terrain
from bridge.battle.state import Battle, PendingActions, PendingFiring
from bridge.battle.trigger_events import Reminded, Triggered
from bridge.battle.triggers import Action, Delayed, Firing, Trigger, within
from bridge.core import limits
from bridge.core.records import Event

from . import delays, marks, tasks, trigger_secrets
from .armed import Armed, can_fire, every_trigger, firing_for, timed_moments, use_of
from .moments import LEVELS, TIMED, Moment, figures, moments_in

Chain = tuple[str, ...]


def record_use(battle: Battle, armed: Armed, firing: Firing, turn: int, log: list[Event]) -> None:
    """Count a firing against its trigger's limits, and use up a one-use mark that holds it."""
    use = use_of(battle, armed)
    that_turn = 1 + (use.times_that_turn if use.turn == turn else 0)
    battle.trigger_uses[armed.key] = evolve(
        use, times=use.times + 1, turn=turn, times_that_turn=that_turn
    )
    if armed.mark and (ship := battle.ships.get(firing.own)):
        announce = not isinstance(armed.mark, Terrain)
        marks.use_up(battle, ship, [armed.mark], log, announce=announce)


class Reactions:
    """Reads the events of one answer as they are logged, and fires the triggers that they meet."""

    def __init__(self, battle: Battle, log: list[Event]) -> None:
        self.battle, self.log = battle, log
        self._read: int | None = None
        self._turn_is_beginning = False

    def catch_up(self) -> None:
        """React to all that has been logged since the last call."""
        if self._read != len(self.log) and self.battle.phase != "muster":
            self._react(self._read or 0, ())
            self._read = len(self.log)

    def end_turn(self) -> None:
        """Land what is due as the turn ends, fire its triggers, and fail late tasks."""
        self.catch_up()
        self._keep_time("turn_end", ())
        self._read = len(self.log)
        if self.battle.outcome is None:
            tasks.fail_hopeless(self.battle, self.battle.turn, self.log)
        self.catch_up()

    def carry_on(self, work: PendingActions | PendingFiring) -> None:
        """Do what a choice has settled on, or what the GM has allowed."""
        self.catch_up()
        if isinstance(work, PendingActions):
            self._perform(work.do, work.firing)
        else:
            self._carry_out(work.trigger, work.firing, work.due)
        self._read = len(self.log)

    def _react(self, start: int, chain: Chain) -> None:
        """React to the events from this place in the log on, and to how things stand after them."""
        battle = self.battle
        if battle.outcome is not None:
            return
        tasks.fail_hopeless(battle, battle.turn - 1, self.log)
        delays.call_off_hopeless(battle, self.log)
        for moment in list(moments_in(battle, self.log[start:])):
            if moment.when == "turn":
                self._turn_is_beginning = True
                self._keep_time("turn", chain)
                self._turn_is_beginning = False
            else:
                for armed in self._waiting_for((moment.when,)):
                    self._try(armed, moment, chain)
        for armed in self._waiting_for(LEVELS):
            self._watch_level(armed, chain)
        # A turn's warnings wait for all that its start does, which may lift what holds them.
        for armed in () if self._turn_is_beginning else self._waiting_for(TIMED):
            if armed.trigger.warning:
                self._warn_ahead(armed, chain)

    def _waiting_for(self, whens: Sequence[str]) -> list[Armed]:
        return list(every_trigger(self.battle, whens))

    def _keep_time(self, when: str, chain: Chain) -> None:
        """Land the delayed actions of a turn's start or end, and then fire its triggers."""
        battle = self.battle
        while not battle.outcome and (due := delays.next_due(battle, at_start=when == "turn")):
            delays.land(battle, due, self.log)
            self._perform(due.do, due.firing)
        for armed in self._waiting_for((when,)):
            for moment in () if armed.trigger.warning else timed_moments(battle, armed):
                self._try(armed, moment, chain)

    def _warn_ahead(self, armed: Armed, chain: Chain) -> None:
        """Fire a timed trigger early, as a warning, once its turn is within its notice."""
        battle, trigger = self.battle, armed.trigger
        at_start = trigger.when == "turn"
        first = battle.turn + (at_start or battle.ending > 0)
        for due in range(first, battle.turn + trigger.notice + at_start):
            if use_of(battle, armed).turn < due:
                for moment in timed_moments(battle, armed):
                    self._try(armed, moment, chain, due)

    def _watch_level(self, armed: Armed, chain: Chain) -> None:
        """Fire for each ship whose figure has fallen. It must rise before it can fall again."""
        battle, trigger = self.battle, armed.trigger
        for ship in list(battle.ships.values()):
            low = any(within(trigger.level, n) for n in figures(ship, trigger.when, trigger.how))
            use = use_of(battle, armed)
            if ship.id in use.fallen and not low:
                battle.trigger_uses[armed.key] = evolve(
                    use, fallen=tuple(k for k in use.fallen if k != ship.id)
                )
            elif low and ship.id not in use.fallen and ship.status not in ("hidden", "removed"):
                self._try(armed, Moment(trigger.when, ship.id, how=trigger.how), chain)

    def _try(self, armed: Armed, moment: Moment, chain: Chain, due: int | None = None) -> None:
        """Fire a trigger if this is its moment. `due` is the turn of one that warns ahead."""
        battle, turn = self.battle, due or self.battle.turn
        if battle.outcome or armed.key in chain or not can_fire(battle, armed, turn):
            return
        firing = firing_for(battle, armed, moment)
        # An earlier firing at this moment may have lifted its mark or knocked out its system.
        still_armed = (each.key for each in every_trigger(battle, (armed.trigger.when,)))
        if firing is None or armed.key not in still_armed:
            return
        if moment.when in LEVELS:
            use = use_of(battle, armed)
            battle.trigger_uses[armed.key] = evolve(use, fallen=(*use.fallen, moment.ship))
        if len(chain) >= limits.CHAIN:
            self.log.append(Reminded(f"A chain of triggers was stopped after {limits.CHAIN}."))
            return
        firing, used_up = evolve(firing, chain=(*chain, armed.key)), list[Event]()
        record_use(battle, armed, firing, turn, used_up)
        if armed.trigger.asks_gm and battle.desk:
            battle.pending += (PendingFiring(armed.trigger, firing, due),)
        else:
            self._carry_out(armed.trigger, firing, due)
        self.log += used_up

    def _carry_out(self, trigger: Trigger, firing: Firing, due: int | None) -> None:
        """Name a firing in the log and do its actions, or else give its warning."""
        battle = self.battle
        if trigger.warning:
            turn = due or delays.landing_turn(battle, trigger.notice)
            at_start = bool(due) and trigger.when == "turn"
            waiting = Delayed(trigger.do, firing, turn, at_start, trigger.warning, trigger.unless)
            delays.schedule(battle, evolve(waiting, answers=trigger.answers), self.log)
            return
        cause = trigger_secrets.cause_of(battle, trigger)
        secret = not trigger_secrets.is_noticed(trigger, firing)
        self.log.append(
            Triggered(
                firing.name, cause, trigger_secrets.if_seen(battle, firing.own), secret=secret
            )
        )
        self._perform(trigger.do, firing)

    def _perform(self, actions: Sequence[Action], firing: Firing) -> None:
        """Do some actions, and react to what they bring about."""
        start = len(self.log)
        delays.perform(self.battle, actions, firing, self.log)
        self._react(start, firing.chain)
