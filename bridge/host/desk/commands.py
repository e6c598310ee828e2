"""Everything that the GM can do, as the command palette lists it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.rules import endings, engine, shared_edits
from bridge.battle.scenario import ShipSetup
from bridge.battle.specs import ShipClass
from bridge.battle.state import Battle
from bridge.content.catalogue import Catalogue, unused_name
from bridge.core import limits
from bridge.core.dice import Rolled
from bridge.core.errors import Refused
from bridge.core.prompts import Roll
from bridge.core.records import Answer
from bridge.core.seating import Seat
from bridge.core.terms import BANDS, NO_SIDE, USUAL_SIDES, Facing
from bridge.game import flow, gm
from bridge.game.called_roll import CalledRoll
from bridge.game.game import Game
from bridge.host.state.changes import GiveAnswers, GoToStep, Reroll, SetSeats
from bridge.parties.changes import enemy_text
from bridge.present.battle.sentences import weapon_text
from bridge.present.narration.edits import roll_name
from bridge.present.narration.line import listed, success_count
from bridge.present.offers import Offer
from bridge.present.questions import QuestionSequence, ask_number, ask_text, ask_which
from bridge.scenes.stage import Stage

from . import awards, called_rolls, exports, officers, rolls, stunts, voice
from .command import Command, CommandEntry, CommandResult, Export, Outcome, TextToShow, check
from .effects import map_commands
from .encounters import find_an_enemy
from .interruptions import absence_commands, scene_openers
from .missions import mission_commands
from .next_fight import next_fight
from .party_commands import enemies_at_large, party_commands
from .scenes import scene_commands
from .ships import RUN_BY, ship_commands
from .triggers import trigger_commands

_ARRIVALS = {
    (False, False): "in sight",
    (True, False): "hidden",
    (False, True): "in sight, as a minor ship",
    (True, True): "hidden, as a minor ship",
}
_RECENT_ROLLS = 12


def _seat(game: Game, side: str) -> Seat:
    """The seat for a ship that joins this side, which is like those of the side's other ships.

    A new side is the GM's, except blue while the players have no ship.
    """
    ships = [ship for ship in shared_edits.unremoved_ships(game.state) if not ship.is_object]
    for ship in ships:
        if ship.side == side:
            return evolve(game.seating.of(ship.id), players={}, delegated=())
    if side != USUAL_SIDES[0] or any(game.seating.of(ship.id).control == "human" for ship in ships):
        return Seat("gm", typed=game.seating.typed, shown="rough")
    return Seat("human", typed=game.seating.typed)


def class_text(ship: ShipClass) -> str:
    """A ship class's name, with its figures and weapons on further lines."""
    boxes = f"Structure {ship.structure}, shields {ship.fore} fore and {ship.aft} aft"
    figures = f"{boxes}, {'immobile' if ship.immobile else f'Initiative {ship.initiative:+}'}"
    arms = (f"{weapon.name}: {weapon_text(weapon)}" for weapon in ship.weapons)
    systems = ", ".join(system.name for system in ship.own_systems.values())
    return "\n".join(filter(None, (ship.name, f"{figures}. {systems}".strip(), *arms)))


def add_ship(game: Game) -> QuestionSequence[CommandResult]:
    """Ask for a ship's class, side, crew, band and name, and add it to the battle."""
    battle, catalogue = game.state, Catalogue()
    ships, used = shared_edits.unremoved_ships(battle), shared_edits.sides(battle)
    if len(ships) >= limits.SHIPS:
        raise Refused(f"a battle has at most {limits.SHIPS} ships and objects; remove one first")
    classes = {key: class_text(each.under(battle.rules)) for key, each in catalogue.ships.items()}
    # No file's id has a slash.
    at_large = {f"/{enemy.name}": enemy for enemy in enemies_at_large(game)}
    old_foes = {
        key: f"{enemy_text(each)}\nIt got away from the party." for key, each in at_large.items()
    }
    kind = yield ask_which("Class", old_foes | classes, "cruiser")
    sides = list(dict.fromkeys((*used, *USUAL_SIDES)))[: limits.SIDES]
    run_by = {side: _seat(game, side).control for side in sides}
    # The players get one ship, and then the GM's are the likelier.
    ours = [side for side in sides if run_by[side] == "human" and side not in used]
    likely = ours or [side for side in sides if run_by[side] != "human"] or sides
    side = yield ask_which(
        "Side", {s: f"{s}, run by {RUN_BY[run_by[s]]}" for s in sides}, likely[0]
    )
    enemy, crews = at_large.get(kind), {key: c.name for key, c in catalogue.crews.items()}
    crew = enemy.crew if enemy else catalogue.crews[(yield ask_which("Crew", crews, "regular"))]
    band = yield ask_number("Band", 1, BANDS, 3 if run_by[side] == "human" else 7)
    usual_name = unused_name([ship.name for ship in battle.ships.values()])
    name = enemy.name if enemy else (yield ask_text("Name", usual_name))
    is_minor = enemy.minor if enemy else run_by[side] == "gm"
    hidden, minor = yield ask_which("How does it enter?", _ARRIVALS, (False, is_minor))
    foes = [s.band for s in ships if s.active and battle.opposed(side, s.side) and s.band != band]
    toward = min(foes, key=lambda other: abs(other - band), default=(BANDS + 1) / 2)
    facing: Facing = "right" if toward > band else "left"
    ship = enemy or ShipSetup(name, catalogue.ships[kind], crew, side, band, facing)
    setup = evolve(ship, side=side, band=band, facing=facing, minor=minor, hidden=hidden)
    ship_id, edit = gm.new_ship(game, setup)
    return GiveAnswers([edit], {ship_id: _seat(game, side).for_officers(setup.crew.sheets)})


def note() -> QuestionSequence[CommandResult]:
    """Ask for a private note for the GM's log."""
    return d.Note((yield ask_text("A note, which the players never see", limit=limits.PROSE)))


def _roll_text(game: Game, at: int) -> str:
    """A label for the roll at a step, saying when it was made and by whom."""
    step, roll = game.steps[at], flow.prompt(game.steps[at - 1])
    if isinstance(step.scene, Stage) and isinstance(roll, Roll):
        return f"{step.scene.title}: {', '.join(map(step.scene.roller, roll.pools))}"
    rolled = [event for event in step.events if isinstance(event, Rolled)]
    first, battle = rolled[0], game.steps[at - 1].state
    names = dict.fromkeys(battle.ships[each.pool.owner].name for each in rolled)
    alone = not rolled[1:] and not first.pool.sides
    result = f": {success_count(first.successes)}" if alone else ""
    return f"Turn {battle.turn}, {roll_name(first.pool.kind)}, {', '.join(names)}{result}"


def _reroll(game: Game) -> QuestionSequence[CommandResult]:
    """Ask which recent roll to make again."""
    recent = {at: _roll_text(game, at) for at in islice(gm.rolls(game), _RECENT_ROLLS)}
    if not recent:
        raise Refused("no dice have been rolled")
    step = yield ask_which("Which roll? Everything after it is undone.", recent)
    return Reroll(step, news="those dice are rolled again")


def _go_back(game: Game) -> QuestionSequence[CommandResult]:
    """Ask which turn or scene to undo back to."""
    starts = {at: f"the start of {name}" for at, name in gm.scene_and_turn_starts(game).items()}
    choices = dict(reversed(({0: "the very start"} | starts).items()))
    at = yield ask_which("Undo back to", choices)
    return GoToStep(at, news=f"back at {choices[at]}; redo goes forward again")


def _choose_typed_dice(game: Game) -> QuestionSequence[CommandResult]:
    """Ask which ships' dice are real ones that are typed in."""
    choices = {"players": "the players' ships", "all": "every ship", "none": "no ship"}
    if not any(seat.control == "human" for seat in game.seating.seats.values()):
        del choices["players"]
    chosen = yield ask_which("Dice are typed in for", choices)
    seats = {
        key: evolve(seat, typed=chosen == "all" or (chosen, seat.control) == ("players", "human"))
        for key, seat in game.seating.seats.items()
    }
    return SetSeats(seats, chosen == "all", news=f"dice are typed in for {choices[chosen]}")


def _results(battle: Battle) -> dict[tuple[str, ...], str]:
    """The ways in which the GM can end a battle, by their winners."""
    sides = list(dict.fromkeys(ship.side for ship in battle.present()))
    camps = [tuple(s for s in sides if battle.allied(s, side)) for side in sides]
    results = {camp: f"{' and '.join(camp)} won" for camp in camps} | {(): "a draw"}
    return results | ({(NO_SIDE,): "everybody lost"} if battle.tasks else {})


def _end(game: Game) -> QuestionSequence[CommandResult]:
    """Ask who has won, and end the battle."""
    check(game.state, d.EndBattle())
    return d.EndBattle((yield ask_which("How does it end?", _results(game.state))))


def _with_ending(game: Game, edit: Answer) -> QuestionSequence[list[Answer]]:
    """An edit and, if it leaves no enemy in the fight, the GM's answer on whether that ends it."""
    battle = game.scene
    if not (isinstance(battle, Battle) and isinstance(edit, d.ShipEdit | d.SetRelation)):
        return [edit]
    if not battle.turn or battle.outcome or not endings.has_enemies(battle):
        return [edit]
    engine.apply(after := battle.copy(), edit)
    if after.outcome or endings.has_enemies(after) or any(t.state == "open" for t in after.tasks):
        return [edit]
    choices = {camp: f"End the battle: {text}" for camp, text in _results(after).items()}
    hidden = [ship.name for ship in after.ships.values() if ship.status == "hidden"]
    prompt = "That leaves no enemy in the fight. Is it over?"
    prompt += f" Still hidden: {listed(hidden)}." if hidden else ""
    usual = None if hidden else next(iter(choices))
    winners = yield ask_which(prompt, {**choices, None: "Fight on"}, usual)
    return [edit] if winners is None else [edit, d.EndBattle(winners)]


def _entries(game: Game) -> Iterator[CommandEntry]:
    """Every command that the GM has at this point of the game, in the palette's order."""
    scene = game.scene
    if game.tour:
        yield CommandEntry("export", "Export the log", partial(exports.export, game))
        yield CommandEntry("party", "Save the ship", partial(exports.save_party, game))
        return
    yield from stunts.call_commands(game)
    if not isinstance(scene, Stage):
        if game.state.phase == "muster":
            yield CommandEntry("begin", "Begin the fight", d.Begin())
        yield CommandEntry("add", "Add a ship", partial(add_ship, game))
    yield CommandEntry("note", "Write a note", note)
    yield CommandEntry(
        "roll", "Roll any pool", partial(rolls.roll, game), "or an officer's traits, or a contest"
    )
    yield CommandEntry(
        "voice", "Speak as a ship", partial(voice.speak, game), "to all, or to one station"
    )
    yield CommandEntry("reroll", "Reroll dice", partial(_reroll, game))
    yield CommandEntry("go_back", "Undo back to a turn", partial(_go_back, game))
    yield CommandEntry(
        "typed_dice", "Typed dice", partial(_choose_typed_dice, game), "for all ships at once"
    )
    yield CommandEntry(
        "export", "Export the log", partial(exports.export, game), "Markdown, HTML, JSON"
    )
    yield CommandEntry(
        "party", "Save the party", partial(exports.save_party, game), "for next time"
    )
    yield CommandEntry("print", "Print the sheets", partial(exports.print_sheets, game), "as HTML")
    yield from stunts.stunt_commands(game)
    yield from party_commands(game)
    crews = {ship_crew.ship: ship_crew for ship_crew in officers.crews(game)}
    if isinstance(scene, Stage):
        yield from scene_commands(game, scene)
        yield CommandEntry(
            "award", "Award Courage", partial(awards.award_in_scene, game), awards.NOTE
        )
        for ship_crew in crews.values():
            yield from officers.officer_commands(game, ship_crew)
        return
    yield CommandEntry("end", "End the battle", partial(_end, game))
    yield from scene_openers(game)
    yield CommandEntry(
        "save_map", "Save the map as a scenario", partial(exports.save_scenario, game)
    )
    yield CommandEntry(
        "next_fight", "Start the next fight", partial(next_fight, game), "with survivors"
    )
    yield CommandEntry(
        "dock", "Dock, then fight on", partial(next_fight, game, dock=True), "with repairs"
    )
    yield CommandEntry(
        "encounter", "Find a fair enemy", partial(find_an_enemy, game), "or an easy or a hard one"
    )
    yield from map_commands(game.state)
    yield from trigger_commands(game.state)
    if game.state.triggers:
        yield CommandEntry(
            "print_gm",
            "Print the GM's sheets",
            partial(exports.print_sheets, game, for_gm=True),
            "with the triggers",
        )
    yield from mission_commands(game)
    for ship in shared_edits.unremoved_ships(game.state):
        yield from ship_commands(game, ship)
        if not ship.is_object:
            yield from absence_commands(game.state, ship)
            yield from officers.officer_commands(game, crews[ship.id])


def offers(game: Game) -> list[Offer]:
    """The GM's commands, as offers for a front end to list."""
    return [
        Offer(
            each.label, Command(each.id, each.ship), note=each.note, kind=each.id, target=each.ship
        )
        for each in _entries(game)
    ]


def ask(
    game: Game, command: Command, *, downloads: bool, guest_at: called_rolls.GuestAt = lambda *_: ""
) -> QuestionSequence[Outcome | list[Answer]]:
    """Ask a command's questions, and return what it comes to.

    A file that it makes is written to disk, unless the screen `downloads` it.
    """
    for each in _entries(game):
        if Command(each.id, each.ship) == command:
            begun = each.start if isinstance(each.start, Answer) else each.start()
            done = begun if isinstance(begun, Answer | Export | TextToShow) else (yield from begun)
            if isinstance(done, CalledRoll):
                return (yield from called_rolls.make_or_send(game, done, guest_at))
            if isinstance(done, Export) and not downloads:
                return (yield from exports.ask_and_write(done))
            return (yield from _with_ending(game, done)) if isinstance(done, Answer) else done
    raise Refused("there is no such command just now")
