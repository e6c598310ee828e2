"""The GM's edits: why one would be refused, and what it does."""

from typing import get_args

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.effects import Mark
from bridge.battle.events import BattleEnded, CourageSource, Place
from bridge.battle.specs import Intruder, ShipSetup
from bridge.battle.state import Battle, Pending, Rolling, Ship
from bridge.core import dice, limits
from bridge.core.errors import Refused
from bridge.core.records import GM, Event
from bridge.core.terms import ARCS, BANDS, FACINGS, Status

from . import (
    advancement,
    arrivals,
    courage,
    damage,
    initiative,
    intruders,
    marks,
    named_rolls,
    recrewing,
    stats,
    turn,
)


def on_the_books(battle: Battle) -> list[Ship]:
    return [ship for ship in battle.ships.values() if ship.status != "removed"]


def sides(battle: Battle) -> list[str]:
    return list(dict.fromkeys(ship.side for ship in on_the_books(battle)))


def why_not(battle: Battle, edit: d.Edit) -> str | None:
    if not battle.desk:
        return "only the GM's desk takes edits"
    match edit:
        case d.ShipEdit():
            ship = battle.ships.get(edit.ship)
            if ship is None or ship.status == "removed":
                return "there is no such ship"
            return _why_not_ship(battle, ship, edit)
        case d.Begin():
            if battle.phase != "muster" or battle.outcome:
                return "the fight has begun"
            return None if any(s.active for s in battle.ships.values()) else "add a ship first"
        case d.AddShip():
            return _why_not_add(battle, edit.setup)
        case d.Note() | d.FreeRoll():
            return _why_no_remark(edit)
        case d.PlaceTerrain(terrain):
            if not 1 <= terrain.first <= terrain.last <= BANDS:
                return "that is off the map"
            return _why_no_mark(terrain, len(battle.terrain))
        case d.RemoveTerrain():
            return None if 0 <= edit.index < len(battle.terrain) else "there is no such terrain"
        case d.EndBattle():
            if battle.turn == 0:
                return "the fight has not begun"
            known = {ship.side for ship in battle.present()}
            return None if known.issuperset(edit.winners) else "there is no such side"
    return "there is no such edit"


def _why_no_mark(mark: Mark, others: int) -> str | None:
    if others >= limits.MARKS:
        return f"there is room for {limits.MARKS} of them; remove one first"
    if not 1 <= len(mark.effects) <= limits.EFFECTS or (mark.turns or 1) < 1:
        return f"it needs 1 to {limits.EFFECTS} effects, and a turn to last"
    return limits.text_problem(mark.name, "the name")


def why_not_join(battle: Battle, ship: Ship) -> str | None:
    """Why a ship that has just come in cannot be given a part in this turn."""
    if battle.phase == "muster" or battle.ending:
        return "no turn is under way"
    if ship.trade or ship.id in (battle.up, *battle.queue, *(each.ship for each in battle.places)):
        return f"{ship.name} has its part in this turn"
    return (
        "the Initiative dice are awaited"
        if battle.phase == "initiative" and not battle.up
        else None
    )


def _join(battle: Battle, ship: Ship, log: list[Event]) -> None:
    """It goes next, with a fresh turn's Maneuvers, but trades if the others have yet to roll."""
    log.append(d.Joined(ship.id))
    if not ship.tally.orders:
        turn.give_maneuvers(battle, ship, log)
    battle.queue = (ship.id, *battle.queue)
    if battle.phase != "initiative":
        order = initiative.turn_order(battle, battle.phase)
        gone = len([key for key in order if key not in battle.queue])
        at = gone if order == initiative.turn_order(battle, "movement") else len(order) - gone
        battle.places = (*battle.places[:at], Place(ship.id, 0, 0), *battle.places[at:])


def _why_not_side(side: str) -> str | None:
    return f'a side cannot be "{GM}"' if side == GM else limits.text_problem(side, "the side")


def _why_not_add(battle: Battle, setup: ShipSetup) -> str | None:
    if len(on_the_books(battle)) >= limits.SHIPS:
        return f"a battle has at most {limits.SHIPS} ships; remove one first"
    if len({*sides(battle), setup.side}) > limits.SIDES:
        return f"a battle has at most {limits.SIDES} sides"
    if not 1 <= setup.band <= BANDS or setup.facing not in FACINGS:
        return "that is off the map"
    return limits.text_problem(setup.name, "the name") or _why_not_side(setup.side)


def _why_not_board(battle: Battle, ship: Ship, intruder: Intruder) -> str | None:
    if ship.status not in ("active", "hidden"):
        return f"{ship.name} is out of the fight"
    if not battle.opposed(ship.side, intruder.side):
        return "an intruder cannot be on its host's side"
    figures = intruder.pool, intruder.defence, intruder.health - 1
    if not all(0 <= figure <= limits.POOL for figure in figures):
        return f"an intruder's figures are 0 to {limits.POOL}, with some Health"
    return limits.text_problem(intruder.name, "the name") or _why_not_side(intruder.side)


def _why_not_ship(battle: Battle, ship: Ship, edit: d.ShipEdit) -> str | None:
    match edit:
        case d.Set():
            return stats.why_not(battle, ship, edit)
        case d.Rename():
            taken = (s.name.casefold() for s in battle.ships.values() if s is not ship)
            if edit.name.casefold() in taken:
                return f"there is already a ship called {edit.name}"
            return limits.text_problem(edit.name, "the name")
        case d.Hide():
            return None if ship.active else f"{ship.name} is {ship.status}"
        case d.Reveal():
            if ship.status != "hidden":
                return f"{ship.name} is not hidden"
            return why_not_join(battle, ship) if edit.acts else None
        case d.Join():
            return why_not_join(battle, ship) if ship.active else f"{ship.name} is {ship.status}"
        case d.PutMark():
            return _why_no_mark(edit.mark, len(ship.marks))
        case d.LiftMark():
            return None if marks.named(ship, edit.name) else f"{ship.name} has no such effect"
        case d.ChangeSide():
            others = {other.side for other in on_the_books(battle) if other is not ship}
            if len({*others, edit.side}) > limits.SIDES:
                return f"a battle has at most {limits.SIDES} sides"
            return f"it is on {edit.side}" if edit.side == ship.side else _why_not_side(edit.side)
        case d.MakeClue():
            return arrivals.why_no_made_clue(battle, ship, edit.officer, edit.text)
        case d.Rewrite():
            return advancement.why_not_rewrite(ship.crew, edit.sheet)
        case d.ChangeCrew():
            return recrewing.why_not(battle, ship, edit)
        case d.NamedRoll():
            return named_rolls.why_not(battle, ship, edit)
        case d.Board():
            return _why_not_board(battle, ship, edit.intruder)
        case d.Hazard() | d.Award() if not ship.active or battle.turn == 0:
            return f"{ship.name} is not in the fight"
        case d.Hazard():
            if edit.arc not in ARCS or edit.system not in ship.spec.systems:
                return "there is no such arc or system"
            return None if 1 <= edit.damage <= limits.BOXES else f"damage is 1 to {limits.BOXES}"
        case d.Award():
            if edit.officer not in ship.officers or edit.source not in get_args(CourageSource):
                return "there is no such officer or award"
            if ship.officers[edit.officer].courage >= courage.most(battle, ship):
                return "Courage is full"
            return limits.text_problem(edit.text or "-", "the text", limits.PROSE)
    return None


def carry_out(battle: Battle, edit: d.Edit, log: list[Event]) -> None:
    match edit:
        case d.ShipEdit():
            _edit_ship(battle, battle.ships[edit.ship], edit, log)
        case d.Begin():
            if battle.turn == 0:
                for ship in battle.ships.values():
                    log += arrivals.entrance(ship) if ship.active else ()
                arrivals.arrive(battle, 1, log)
            turn.begin_turn(battle, log)
        case d.AddShip():
            add(battle, arrivals.add_ship(battle, edit.setup, edit.retired), edit.setup, log)
        case d.Note() | d.FreeRoll():
            log.append(remark(edit))
        case d.PlaceTerrain():
            marks.place(battle, edit.terrain, log)
        case d.RemoveTerrain(at):
            marks.remove(battle, at, log)
        case d.EndBattle():
            battle.outcome = BattleEnded(tuple(dict.fromkeys(edit.winners)), "gm")
            log.append(battle.outcome)


def _why_no_remark(edit: d.Note | d.FreeRoll) -> str | None:
    if isinstance(edit, d.Note):
        return limits.text_problem(edit.text, "the note", limits.PROSE, lines=True)
    if edit.again not in dice.AGAINS:
        return "a pool is 10-again, 9-again or 8-again"
    return None if abs(edit.dice) <= limits.POOL else f"a pool is at most {limits.POOL} dice"


def remark(edit: d.Note | d.FreeRoll) -> Event:
    """The event of a note or a free roll. These change no state, so every scene shares them."""
    if reason := _why_no_remark(edit):
        raise Refused(reason)
    if isinstance(edit, d.Note):
        return d.Noted(edit.text)
    return d.RolledFreely(dice.read(free_pool(edit), edit.throw))


def free_pool(roll: d.FreeRoll, number: int = 0) -> dice.Pool:
    parts = (("pool", roll.dice),)
    return dice.Pool("free", "", "", parts, f"free/{number}", again=roll.again, rote=roll.rote)


def add(battle: Battle, ship: Ship, setup: ShipSetup, log: list[Event]) -> None:
    """Show a newly added ship, or keep it hidden, and log it for the GM."""
    hidden = setup.hidden or setup.arrives is not None
    if hidden:
        ship.name = arrivals.free_name(ship, list(battle.ships.values()))
    else:
        _show(battle, ship, log)
    if stats.unseen(battle, ship):
        log.append(d.ShipAdded(arrivals.entry(ship), hidden))


def _show(battle: Battle, ship: Ship, log: list[Event]) -> None:
    arrivals.enter(battle, ship, log if battle.turn else [])
    ship.withheld = False
    # A hidden ship gives way, or its name would show in the label that this one got.
    for other in battle.ships.values():
        if other.status == "hidden" and other.name.casefold() == ship.name.casefold():
            other.name = arrivals.free_name(other, list(battle.ships.values()))
            log.append(d.Renamed(other.id, other.name, secret=True))


def _edit_ship(battle: Battle, ship: Ship, edit: d.ShipEdit, log: list[Event]) -> None:
    secret = stats.unseen(battle, ship)
    match edit:
        case d.Set():
            stat = stats.find(battle, ship, edit)
            assert stat is not None
            log.append(
                d.Edited(ship.id, edit.what, edit.key, stat.value, edit.value, secret=secret)
            )
            stats.put(battle, ship, edit, [] if secret else log)
        case d.Rename():
            ship.name = edit.name
            log.append(d.Renamed(ship.id, edit.name, secret=secret))
        case d.Hide() | d.RemoveShip():
            log.append(d.Vanished(ship.id, secret=secret))
            _take_off(battle, ship, "hidden" if isinstance(edit, d.Hide) else "removed")
        case d.Reveal():
            _show(battle, ship, log)
            if battle.turn == 0:
                log.append(d.Revealed(ship.id, secret=True))
            if edit.acts:
                _join(battle, ship, log)
        case d.Join():
            _join(battle, ship, log)
        case d.PutMark():
            marks.put(ship, edit.mark, [] if secret else log)
            log += [d.MarkPlanted(ship.id, edit.mark.name)] if secret else ()
        case d.LiftMark():
            marks.lift(ship, edit.name, [] if secret else log)
            log += [d.MarkPlanted(ship.id, edit.name, lifted=True)] if secret else ()
        case d.Board() if secret:
            ship.boarders_due += (edit.intruder,)
            log.append(d.BoarderPlanted(ship.id, edit.intruder.name))
        case d.Board():
            intruders.board(ship, edit.intruder, log)
        case d.ChangeSide():
            ship.side, ship.quarry, ship.recalled = edit.side, "", False
            log.append(d.SideChanged(ship.id, edit.side, secret=secret))
        case d.MakeClue():
            arrivals.find_clue(ship, edit.officer, edit.text, log)
        case d.Rewrite(sheet=sheet):
            state, was = ship.officers[sheet.station], ship.crew.sheets[sheet.station]
            state.health = advancement.health_after(was, sheet, state.health)
            if len(sheet.aspects) < len(was.aspects):
                state.aspects_used = state.aspects_turned = ()
            ship.crew = ship.crew.with_sheet(sheet)
            log.append(d.Rewritten(ship.id, sheet.station, sheet.name, edit.text, secret=secret))
        case d.ChangeCrew():
            log.append(recrewing.carry_out(battle, ship, edit, secret))
        case d.NamedRoll():
            log.append(named_rolls.carry_out(battle, ship, edit))
        case d.Hazard():
            damage.strike(battle, ship, edit.damage, edit.arc, edit.system, "", log)
        case d.Award():
            courage.regain(battle, ship, edit.officer, edit.source, edit.text, log)


def _take_off(battle: Battle, ship: Ship, status: Status) -> None:
    """Hide or remove a ship, and take it out of this turn's order and rolls."""
    met = ship.withheld or not stats.unseen(battle, ship)
    ship.status, ship.withheld = status, met
    ship.last_action, ship.trade, ship.maneuvers = False, None, 0
    if status == "removed" and not met:
        # Nobody has heard of it, so its label is free again.
        del battle.ships[ship.id]
        battle.clues = tuple(
            evolve(c, reveals="") if c.reveals == ship.id else c for c in battle.clues
        )
    battle.places = tuple([place for place in battle.places if place.ship != ship.id])
    battle.queue = tuple([key for key in battle.queue if key != ship.id])
    battle.up = "" if battle.up == ship.id else battle.up
    battle.objectives = tuple(
        evolve(goal, ships=tuple([key for key in goal.ships if key != ship.id]))
        if status == "removed"
        else goal
        for goal in battle.objectives
        if status != "removed" or goal.ships != (ship.id,)
    )
    pending: list[Pending] = []
    for task in battle.pending:
        if isinstance(task, Rolling) and task.sets_order:
            if pools := tuple([pool for pool in task.pools if pool.owner != ship.id]):
                pending.append(evolve(task, pools=pools))
        elif turn.still_wanted(battle, task):
            pending.append(task)
    battle.pending = tuple(pending)
