"""The course of a turn: whose decision comes next, and what happens between them (section 4)."""

from collections.abc import Iterator

from bridge.battle.events import ActionLost, PhaseBegan, SpeechDiceExpired, TurnBegan
from bridge.battle.orders import DecideByRoll, EndPhase
from bridge.battle.state import (
    Battle,
    Pending,
    PendingActions,
    PendingBlow,
    PendingChoice,
    PendingFiring,
    PendingRoll,
    PendingScene,
    Ship,
    TurnUsage,
)
from bridge.core.records import Event
from bridge.core.terms import Phase

from . import (
    armed,
    arrivals,
    crew,
    endings,
    initiative,
    intruders,
    marks,
    movement,
    one_use,
    remedies,
    rocked,
    sight,
    systems,
    terrain,
)
from .reactions import Reactions
from .rule import Rule


def takes_part(ship: Ship, phase: Phase) -> bool:
    """Whether a ship takes this phase: it is in the fight, or is owed a last Action."""
    return ship.status == "active" or (ship.last_action and phase == "action")


def end_phase(ship: Ship, kind: str) -> EndPhase:
    """Return the order that ends this kind of decision, from the officer who gives it."""
    station = {"movement": "helm", "action": "captain"}.get(kind)
    return EndPhase(ship.id, crew.holder(ship, station) if station else "")


def _end_phase(battle: Battle, ship: Ship, order: EndPhase, log: list[Event]) -> None:
    """Carry out the order to end a Movement, an Action or the intruders' actions."""
    if battle.phase == "action" and ship.tally.crew_done:
        battle.up = ""
        return
    one_use.end_phase(battle, ship, log)
    _close_phase(battle, ship, log)


def _close_phase(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """Finish a ship's phase, count it for prone officers, and pass on to whoever is next."""
    rocked.sit_out(ship, battle.phase, log)
    if battle.phase == "action":
        ship.tally.crew_done, ship.last_action = True, False
        marks.end_action(battle, ship)
    else:
        battle.up = ""


def settle(battle: Battle, log: list[Event]) -> None:
    """Advance the battle until it needs an answer or is over, and then update its cloaks."""
    _advance(battle, log)
    sight.update_cloaks(battle, log)


def _advance(battle: Battle, log: list[Event]) -> None:
    """Step through ships and phases until a decision or a roll is needed, or the battle is over."""
    reactions = Reactions(battle, log) if armed.are_any(battle) else None
    while battle.outcome is None:
        if reactions:
            reactions.catch_up()
            if battle.outcome:
                return
        if battle.pending:
            work = battle.pending[0]
            if isinstance(work, PendingActions) or (
                isinstance(work, PendingFiring) and work.allowed
            ):
                battle.pending, reactions = battle.pending[1:], reactions or Reactions(battle, log)
                reactions.carry_on(work)
            elif still_applies(battle, work):
                return
            else:
                battle.pending = battle.pending[1:]
        elif battle.phase == "muster" or _end_if_decided(battle, battle.turn - 1, log):
            return
        elif battle.up:
            ship = battle.ships[battle.up]
            crew_acting = takes_part(ship, battle.phase) and not ship.tally.crew_done
            if crew_acting or intruders.ready(battle, ship):
                return
            battle.up = ""
        elif battle.queue:
            battle.up, battle.queue = battle.queue[0], battle.queue[1:]
            if battle.phase != "initiative" and takes_part(battle.ships[battle.up], battle.phase):
                _begin_phase(battle, battle.ships[battle.up], log)
        else:
            _next_phase(battle, log, reactions)


def _begin_phase(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """Begin a ship's Movement or Action. An Action that an effect forbids is closed at once."""
    log.append(PhaseBegan(ship.id, battle.phase))
    if battle.phase == "action":
        marks.end_evasion(ship)
    if battle.phase == "action" and (mark := marks.forbidding(battle, ship, "action")):
        log.append(ActionLost(ship.id, mark.name))
        marks.use_up(battle, ship, [mark], log)
        remedies.in_place_of_action(battle, ship, mark, log)
        _close_phase(battle, ship, log)


def still_applies(battle: Battle, task: Pending) -> bool:
    """Whether pending work still applies: its ships are in the fight, or it is a shared roll."""
    if not isinstance(task, PendingRoll):
        if isinstance(task, PendingBlow | PendingChoice | PendingScene):
            return task.ship in battle.ships and battle.ships[task.ship].active
        return True
    if isinstance(task.order, DecideByRoll):
        return battle.ships[task.order.ship].active
    if task.sets_order:
        return True
    target = battle.ships.get(getattr(task.order, "target", ""))
    return takes_part(battle.ships[task.pools[0].owner], "action") and (not target or target.active)


def _end_if_decided(battle: Battle, turns_done: int, log: list[Event]) -> bool:
    """End the battle if it is decided. Returns whether it was."""
    battle.outcome = endings.verdict(battle, turns_done)
    if battle.outcome is not None:
        log.append(battle.outcome)
    return battle.outcome is not None


def _finish_turn(battle: Battle, log: list[Event], reactions: Reactions | None) -> None:
    """Take the steps of a turn's end that are left, and begin the next turn.

    A breach, terrain, a trigger or a jump can decide the battle first, or leave dice to be rolled.
    """
    for step in (_apply_turn_end_effects, jump, _end_turn)[battle.ending :]:
        battle.ending += 1
        changed = step(battle, log)
        if reactions:
            reactions.end_turn() if battle.ending == 1 else reactions.catch_up()
            if battle.outcome or battle.pending:
                return
            changed = battle.ending < endings.STEPS_OF_A_TURNS_END
        if changed and _end_if_decided(battle, battle.turn - 1, log):
            return
    if not _end_if_decided(battle, battle.turn, log):
        begin_turn(battle, log)


def _next_phase(battle: Battle, log: list[Event], reactions: Reactions | None) -> None:
    """Move on once every ship has had this phase: to the roll, the next phase or the next turn."""
    if battle.phase == "action":
        _finish_turn(battle, log, reactions)
    elif battle.phase == "movement" or not initiative.reveal(battle, log):
        battle.phase = "action" if battle.phase == "movement" else "movement"
        battle.queue = initiative.turn_order(battle, battle.phase)


def begin_turn(battle: Battle, log: list[Event]) -> None:
    """Start the next turn: clear what ships have used up, give Maneuvers, and ask for trades."""
    battle.places, battle.ending = (), 0
    if battle.desk and not any(ship.active for ship in battle.present()):
        battle.phase = "muster"
        return
    battle.turn += 1
    battle.phase = "initiative"
    battle.queue = initiative.sealing_order(battle)
    for ship in battle.ships.values():
        ship.tally = TurnUsage()
        ship.maneuvers = 0
    log.append(TurnBegan(battle.turn))
    for key in battle.queue:
        initiative.give_maneuvers(battle, battle.ships[key], log)


def _apply_turn_end_effects(battle: Battle, log: list[Event]) -> bool:
    """Apply breaches and terrain at the turn's end. Returns whether anything happened."""
    events_before = len(log)
    terrain.end_turn(battle, [ship for ship in battle.ships.values() if ship.active], log)
    return len(log) > events_before


def jump(battle: Battle, log: list[Event]) -> bool:
    """Withdraw the ships that are ready to jump. Returns whether any left."""
    # Ships jump together, so one leaving does not clear the way for another.
    clear = [s for s in battle.ships.values() if s.active and movement.is_clear(battle, s)]
    leaving = [ship for ship in clear if movement.would_jump(battle, ship)]
    for ship in clear:
        holding = [mark for mark in marks.in_force(battle, ship) if "withdraw" in mark.forbidden]
        marks.use_up(battle, ship, holding, log, announce=True)
    for ship in leaving:
        endings.put_out(ship, "withdrawn", log)
    return bool(leaving)


def _end_turn(battle: Battle, log: list[Event]) -> None:
    """Expire Speech dice, Scans, rattles and marks, move terrain, and bring in the arrivals."""
    for ship in battle.ships.values():
        if ship.speech_dice and ship.active:
            log.append(SpeechDiceExpired(ship.id, len(ship.speech_dice)))
        ship.speech_dice, ship.speech_next = ship.speech_next, ()
        ship.maneuvers, ship.last_action = 0, False
        ship.scans = {key: edge for key, edge in ship.scans.items() if edge.until > battle.turn}
        if ship.rattled and ship.rattled.until <= battle.turn:
            ship.rattled = None
        if ship.used:
            systems.bring_back(battle, ship, log)
    marks.age(battle, log)
    if battle.terrain:
        terrain.drift(battle, log)
    arrivals.arrive(battle, battle.turn + 1, log)


def _end_phase_orders(battle: Battle, ship: Ship, officer: str) -> Iterator[EndPhase]:
    """Yield the order that ends the ship's present decision."""
    yield end_phase(ship, "intruders" if ship.tally.crew_done else battle.phase)


RULES = {
    EndPhase: Rule(
        ("movement", "action", "intruders"), _end_phase_orders, lambda *_: None, _end_phase
    )
}
