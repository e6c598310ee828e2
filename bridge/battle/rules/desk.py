"""The GM's edits. Each has a check and an effect, and `EDITS` at the end is the table of all."""

from typing import get_args

from attrs import evolve

from bridge.battle import edit_events
from bridge.battle import edits as d
from bridge.battle.events import BattleEnded, CourageSource, InitiativePlace
from bridge.battle.scenario import ShipSetup
from bridge.battle.state import Battle, Pending, PendingRoll, Ship
from bridge.battle.trigger_events import Said
from bridge.core import dice, limits
from bridge.core.errors import Refused
from bridge.core.records import Event
from bridge.core.terms import ARCS, BANDS, FACINGS, NO_SIDE, Status

from . import (
    advancement,
    arrivals,
    courage,
    crew_changes,
    damage,
    initiative,
    named_rolls,
    references,
    shared_edits,
    stats,
    stunts,
    trigger_edits,
    turn,
)
from .shared_edits import EditRule, ship_rule, show, sides, unremoved_ships, why_not_side


def why_not(battle: Battle, edit: d.Edit) -> str | None:
    """Return the reason that a GM's edit would be refused, or None."""
    if not battle.desk:
        return "edits can be made only at the GM's desk"
    rule = EDITS.get(type(edit))
    return rule.why_not(battle, edit) if rule else "there is no such edit"


def carry_out(battle: Battle, edit: d.Edit, log: list[Event]) -> None:
    """Make an edit that `why_not` allows, and log its events."""
    EDITS[type(edit)].carry_out(battle, edit, log)


# Edits of the battle as a whole.


def _why_not_begin(battle: Battle, edit: d.Begin) -> str | None:
    if battle.phase != "muster" or battle.outcome:
        return "the fight has begun"
    return None if any(ship.active for ship in battle.present()) else "add a ship first"


def _begin(battle: Battle, edit: d.Begin, log: list[Event]) -> None:
    """Start a turn. Before the first one, the ships that were placed come into sight."""
    if battle.turn == 0:
        for ship in battle.ships.values():
            log += arrivals.entrance_events(ship) if ship.active else ()
        arrivals.arrive(battle, 1, log)
    turn.begin_turn(battle, log)


def _why_not_end(battle: Battle, edit: d.EndBattle) -> str | None:
    if battle.turn == 0:
        return "the fight has not begun"
    known = {NO_SIDE, *(ship.side for ship in battle.present())}
    return None if known.issuperset(edit.winners) else "there is no such side"


def _end(battle: Battle, edit: d.EndBattle, log: list[Event]) -> None:
    """End the battle with the winners that the GM has named."""
    battle.outcome = BattleEnded(tuple(dict.fromkeys(edit.winners)), "gm")
    log.append(battle.outcome)


def _why_not_add(battle: Battle, edit: d.AddShip) -> str | None:
    setup = edit.setup
    if len(unremoved_ships(battle)) >= limits.SHIPS:
        return f"a battle has at most {limits.SHIPS} ships and objects; remove one first"
    if len({*sides(battle), setup.side} - {NO_SIDE}) > limits.SIDES:
        return f"a battle has at most {limits.SIDES} sides"
    if not 1 <= setup.band <= BANDS or setup.facing not in FACINGS:
        return "that is off the map"
    nobodys = setup.ship_class.is_object and setup.side == NO_SIDE
    return limits.text_problem(setup.name, "the name") or (
        None if nobodys else why_not_side(setup.side)
    )


def _add_ship(battle: Battle, edit: d.AddShip, log: list[Event]) -> None:
    place_new_ship(battle, arrivals.add_ship(battle, edit.setup, edit.retired), edit.setup, log)


def place_new_ship(battle: Battle, ship: Ship, setup: ShipSetup, log: list[Event]) -> None:
    """Show a newly added ship, or keep it hidden, and log it for the GM."""
    hidden = setup.hidden or setup.arrives is not None
    if hidden:
        ship.name = arrivals.free_name(ship, list(battle.ships.values()))
    else:
        show(battle, ship, log)
    if stats.is_unseen(battle, ship):
        log.append(edit_events.ShipAdded(arrivals.entered_event(ship), hidden))


def _why_no_remark(edit: d.Note | d.FreeRoll | d.Voice) -> str | None:
    """Return why a GM's note, free roll or spoken line is refused, or None."""
    if isinstance(edit, d.Voice):
        unnamed = None if edit.ship else limits.text_problem(edit.speaker, "the speaker's name")
        return unnamed or limits.text_problem(edit.text, "the text", limits.LINE)
    if isinstance(edit, d.Note):
        return limits.text_problem(edit.text, "the note", limits.PROSE, lines=True)
    if edit.again not in dice.AGAINS:
        return "a pool is 10-again, 9-again or 8-again"
    return None if abs(edit.dice) <= limits.POOL else f"a pool is at most {limits.POOL} dice"


def remark_event(edit: d.Note | d.FreeRoll | d.Voice) -> Event:
    """Return the event of a note, a free roll or a spoken line.

    These change no state, so all scenes share them.
    """
    if reason := _why_no_remark(edit):
        raise Refused(reason)
    if isinstance(edit, d.Note):
        return edit_events.Noted(edit.text)
    if isinstance(edit, d.Voice):
        words = edit.text, edit.ship, edit.speaker
        return edit_events.Whispered(*words, edit.listener) if edit.listener else Said(*words)
    return edit_events.RolledFreely(
        dice.score(free_pool(edit), edit.throw), named_rolls.opposed(edit.against)
    )


def free_pool(roll: d.FreeRoll, number: int = 0) -> dice.Pool:
    """Return the pool of a GM's free roll. `number` gives each such roll its own seeded dice."""
    parts = (("pool", roll.dice),)
    return dice.Pool("free", "", "", parts, f"free/{number}", again=roll.again, rote=roll.rote)


def _why_no_voice(battle: Battle, edit: d.Voice) -> str | None:
    if edit.ship and not is_known_to_players(battle, edit.ship):
        return "a ship that the players cannot see needs another name to speak under"
    return _why_no_remark(edit)


def is_known_to_players(battle: Battle, key: str) -> bool:
    """Whether the players can be told of the ship with this id, without a secret getting out."""
    ship = battle.ships.get(key)
    return ship is not None and ship.status != "removed" and not stats.is_unseen(battle, ship)


# Edits of one ship.


def _set_stat(battle: Battle, ship: Ship, edit: d.Set, log: list[Event]) -> None:
    """Set one of a ship's stats, and log its old and new values."""
    stat, secret = stats.find(battle, ship, edit), stats.is_unseen(battle, ship)
    assert stat is not None
    log.append(
        edit_events.Edited(ship.id, edit.what, edit.key, stat.value, edit.value, secret=secret)
    )
    stats.put(battle, ship, edit, [] if secret else log)


def _why_not_rename(battle: Battle, ship: Ship, edit: d.Rename) -> str | None:
    taken = (other.name.casefold() for other in battle.ships.values() if other is not ship)
    if edit.name.casefold() in taken:
        return f"there is already a ship called {edit.name}"
    return limits.text_problem(edit.name, "the name")


def _rename(battle: Battle, ship: Ship, edit: d.Rename, log: list[Event]) -> None:
    ship.name = edit.name
    log.append(edit_events.Renamed(ship.id, edit.name, secret=stats.is_unseen(battle, ship)))


def _why_not_hide(battle: Battle, ship: Ship, edit: d.Hide) -> str | None:
    return None if ship.active else f"{ship.name} is {ship.status}"


def _take_off(battle: Battle, ship: Ship, edit: d.Hide | d.RemoveShip, log: list[Event]) -> None:
    """Hide or remove a ship, and take it out of this turn's order and rolls."""
    status: Status = "hidden" if isinstance(edit, d.Hide) else "removed"
    log.append(edit_events.Vanished(ship.id, secret=stats.is_unseen(battle, ship)))
    met = ship.withheld or not stats.is_unseen(battle, ship)
    ship.status, ship.withheld = status, met
    ship.last_action, ship.trade, ship.maneuvers = False, None, 0
    if status == "removed" and not met:
        # Nobody has heard of it, so its label is free again.
        del battle.ships[ship.id]
    if status == "removed":
        mended = references.with_ships_renamed(battle, lambda key: "" if key == ship.id else key)
        references.copy_references(mended, battle)
    battle.places = tuple([place for place in battle.places if place.ship != ship.id])
    battle.queue = tuple([key for key in battle.queue if key != ship.id])
    battle.up = "" if battle.up == ship.id else battle.up
    pending: list[Pending] = []
    for task in battle.pending:
        if isinstance(task, PendingRoll) and task.sets_order:
            if pools := tuple([pool for pool in task.pools if pool.owner != ship.id]):
                pending.append(evolve(task, pools=pools))
        elif turn.still_applies(battle, task):
            pending.append(task)
    battle.pending = tuple(pending)


def why_not_join(battle: Battle, ship: Ship) -> str | None:
    """Return why a ship that has just come in cannot be given a part in this turn, or None."""
    if ship.is_object:
        return "an object takes no turn"
    if battle.phase == "muster" or battle.ending:
        return "no turn is under way"
    if ship.trade or ship.id in (battle.up, *battle.queue, *(each.ship for each in battle.places)):
        return f"{ship.name} already takes part in this turn"
    return (
        "wait for the Initiative roll" if battle.phase == "initiative" and not battle.up else None
    )


def _why_not_join_now(battle: Battle, ship: Ship, edit: d.Join) -> str | None:
    return why_not_join(battle, ship) if ship.active else f"{ship.name} is {ship.status}"


def _join(battle: Battle, ship: Ship, edit: d.Join | d.Reveal, log: list[Event]) -> None:
    """Give a ship the next go in this turn, with fresh Maneuvers. It trades if nobody has
    rolled.
    """
    log.append(edit_events.Joined(ship.id))
    if not ship.tally.orders:
        initiative.give_maneuvers(battle, ship, log)
    battle.queue = (ship.id, *battle.queue)
    if battle.phase != "initiative":
        order = initiative.turn_order(battle, battle.phase)
        gone = len([key for key in order if key not in battle.queue])
        at = gone if order == initiative.turn_order(battle, "movement") else len(order) - gone
        battle.places = (*battle.places[:at], InitiativePlace(ship.id, 0, 0), *battle.places[at:])


def _why_not_reveal(battle: Battle, ship: Ship, edit: d.Reveal) -> str | None:
    if ship.status != "hidden":
        return f"{ship.name} is not hidden"
    return why_not_join(battle, ship) if edit.acts else None


def _reveal(battle: Battle, ship: Ship, edit: d.Reveal, log: list[Event]) -> None:
    """Bring a hidden ship into the battle, and into this turn if the edit says so."""
    show(battle, ship, log)
    if battle.turn == 0:
        log.append(edit_events.Revealed(ship.id, secret=True))
    if edit.acts:
        _join(battle, ship, edit, log)


def _why_not_make_clue(battle: Battle, ship: Ship, edit: d.MakeClue) -> str | None:
    return arrivals.why_no_made_clue(battle, ship, edit.officer, edit.text)


def _make_clue(battle: Battle, ship: Ship, edit: d.MakeClue, log: list[Event]) -> None:
    """Give an officer a Lucky Break with the GM's own clue."""
    arrivals.find_clue(ship, edit.officer, edit.text, log)


def _why_not_rewrite(battle: Battle, ship: Ship, edit: d.Rewrite) -> str | None:
    return advancement.why_not_rewrite(ship.crew, edit.sheet)


def _rewrite(battle: Battle, ship: Ship, edit: d.Rewrite, log: list[Event]) -> None:
    """Replace an officer's sheet, keeping their wounds."""
    sheet, secret = edit.sheet, stats.is_unseen(battle, ship)
    officer, was = ship.officers[sheet.station], ship.crew.sheets[sheet.station]
    officer.health = advancement.health_after(was, sheet, officer.health)
    if len(sheet.aspects) < len(was.aspects):
        # Aspects are remembered by position, and the positions may have moved.
        officer.aspects_used = officer.aspects_turned = ()
    ship.crew = ship.crew.with_sheet(sheet)
    log.append(edit_events.Rewritten(ship.id, sheet.station, sheet.name, edit.text, secret=secret))


def _why_not_change_crew(battle: Battle, ship: Ship, edit: d.ChangeCrew) -> str | None:
    return "an object has no crew" if ship.is_object else crew_changes.why_not(battle, ship, edit)


def _change_crew(battle: Battle, ship: Ship, edit: d.ChangeCrew, log: list[Event]) -> None:
    log.append(crew_changes.carry_out(battle, ship, edit, stats.is_unseen(battle, ship)))


def _why_not_roll(battle: Battle, ship: Ship, edit: d.NamedRoll) -> str | None:
    if edit.stunt:
        return stunts.why_not(battle, ship, edit, edit.stunt)
    return named_rolls.why_not(battle, ship, edit)


def _roll_from_sheet(battle: Battle, ship: Ship, edit: d.NamedRoll, log: list[Event]) -> None:
    if edit.stunt:
        stunts.carry_out(battle, ship, edit, edit.stunt, log)
    else:
        log.append(named_rolls.carry_out(battle, ship, edit))


def _why_not_in_fight(battle: Battle, ship: Ship) -> str | None:
    return None if ship.active and battle.turn else f"{ship.name} is not in the fight"


def _why_not_take_phase(battle: Battle, ship: Ship, edit: d.TakePhase) -> str | None:
    return None if battle.up == ship.id and edit.orders else f"{ship.name} has no orders to give"


def _take_phase(battle: Battle, ship: Ship, edit: d.TakePhase, log: list[Event]) -> None:
    """Log that a phase is taken. The game gives its orders, each as a step of its own."""
    log.append(edit_events.PhaseTaken(ship.id, battle.phase))


def _why_not_hazard(battle: Battle, ship: Ship, edit: d.Hazard) -> str | None:
    if reason := _why_not_in_fight(battle, ship):
        return reason
    if edit.arc not in ARCS or edit.system not in ship.spec.systems:
        return "there is no such arc or system"
    return None if 1 <= edit.damage <= limits.BOXES else f"damage must be 1 to {limits.BOXES}"


def _hit_with_hazard(battle: Battle, ship: Ship, edit: d.Hazard, log: list[Event]) -> None:
    damage.strike(battle, ship, edit.damage, edit.arc, edit.system, "", log)


def _why_not_award(battle: Battle, ship: Ship, edit: d.Award) -> str | None:
    if reason := _why_not_in_fight(battle, ship):
        return reason
    if edit.officer not in ship.officers or edit.source not in get_args(CourageSource):
        return "there is no such officer or award"
    if ship.officers[edit.officer].courage >= courage.most(battle, ship):
        return "Courage is full"
    return limits.text_problem(edit.text or "-", "the text", limits.PROSE)


def _award_courage(battle: Battle, ship: Ship, edit: d.Award, log: list[Event]) -> None:
    courage.regain(battle, ship, edit.officer, edit.source, edit.text, log)


_REMARK = EditRule(
    lambda _, edit: _why_no_remark(edit), lambda _, edit, log: log.append(remark_event(edit))
)
# No rule here asks who makes the edit: `why_not` alone keeps edits to the GM's desk.
EDITS: dict[type, EditRule] = {
    **shared_edits.EDITS,
    **trigger_edits.EDITS,
    d.Begin: EditRule(_why_not_begin, _begin),
    d.EndBattle: EditRule(_why_not_end, _end),
    d.AddShip: EditRule(_why_not_add, _add_ship),
    d.Note: _REMARK,
    d.FreeRoll: _REMARK,
    d.Voice: _REMARK._replace(why_not=_why_no_voice),
    d.TakePhase: ship_rule(_why_not_take_phase, _take_phase),
    d.Set: ship_rule(stats.why_not, _set_stat),
    d.Rename: ship_rule(_why_not_rename, _rename),
    d.Hide: ship_rule(_why_not_hide, _take_off),
    d.RemoveShip: ship_rule(lambda *_: None, _take_off),
    d.Join: ship_rule(_why_not_join_now, _join),
    d.Reveal: ship_rule(_why_not_reveal, _reveal),
    d.MakeClue: ship_rule(_why_not_make_clue, _make_clue),
    d.Rewrite: ship_rule(_why_not_rewrite, _rewrite),
    d.ChangeCrew: ship_rule(_why_not_change_crew, _change_crew),
    d.NamedRoll: ship_rule(_why_not_roll, _roll_from_sheet),
    d.Hazard: ship_rule(_why_not_hazard, _hit_with_hazard),
    d.Award: ship_rule(_why_not_award, _award_courage),
}
