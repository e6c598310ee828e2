"""The table of actions: all that a trigger can do, and the GM too (18.3).

An entry is all that a new kind needs. The files' reader, the desk, the log and the AI read it.
"""

from typing import get_args

from attrs import evolve

from bridge.battle.scenario import ObjectiveKind
from bridge.battle.state import Battle
from bridge.battle.triggers import Action, Firing
from bridge.core import limits
from bridge.core.records import Event
from bridge.core.terms import ARCS, BANDS, RESULTS, STANCES, STATIONS, SYSTEMS

from . import leaving, side_scenes
from . import ship_actions as ship
from . import story_actions as story
from .action_kind import ActionKind as Kind
from .action_kind import Detail, Doing, picked, subjects

_BOXES, _DICE = (-limits.BOXES, limits.BOXES), (-20, 20)
_FOR = Detail("for", "side", " for {}")

ACTIONS: dict[str, Kind] = {
    "say": Kind(
        "A ship says something",
        "prose",
        '{ship} says "{value}"',
        story.say,
        scope="speaker",
        details=(Detail("speaker", "name", " in the voice of {}"),),
        foreseen=False,
    ),
    "narrate": Kind(
        "Tell the players something",
        "prose",
        'the players are told "{value}"',
        story.say,
        scope="battle",
        foreseen=False,
    ),
    "remind": Kind(
        "Remind the GM",
        "prose",
        'the GM is reminded "{value}"',
        story.remind,
        scope="battle",
        foreseen=False,
    ),
    "clue": Kind(
        "Give a clue",
        "prose",
        '{ship} learns "{value}"',
        story.give_clue,
        scope="crew",
        foreseen=False,
    ),
    "ask": Kind(
        "Ask the players to choose",
        "question",
        "{ship} is asked {value}",
        story.ask,
        scope="crew",
        foreseen=False,
    ),
    "scene": Kind(
        "Interrupt with a parley, a check or an away mission",
        "scene",
        "{ship}'s crew has {value}",
        side_scenes.interrupt,
        scope="crew",
        foreseen=False,
    ),
    "reveal": Kind(
        "Reveal a hidden ship or object",
        "ship",
        "{value} appears",
        story.reveal,
        scope="battle",
        foreseen=False,
    ),
    "damage": Kind(
        "Deal damage",
        "number",
        "{ship} takes {amount} damage",
        ship.deal_damage,
        price=-0.8,
        span=(1, limits.BOXES),
        details=(
            Detail("arc", "word", " on its {} shield", ARCS),
            Detail("shot", "system", " as a shot at its {}"),
        ),
    ),
    "structure": Kind(
        "Give or take Structure",
        "number",
        "{ship} gains {amount} Structure|{ship} loses {amount} Structure",
        ship.change_structure,
        price=1.0,
        span=_BOXES,
        change=ship.structure_change,
    ),
    "shields": Kind(
        "Give or take shield boxes",
        "number",
        "{ship} gains {amount:box/boxes} of shield|{ship} loses {amount:box/boxes} of shield",
        ship.change_shields,
        price=0.6,
        span=_BOXES,
        details=(Detail("arc", "word", " {}| fore and aft", ARCS),),
        change=ship.shields_change,
    ),
    "maneuvers": Kind(
        "Give or take Maneuvers",
        "number",
        "{ship} gains {amount:Maneuver/Maneuvers}|{ship} loses {amount:Maneuver/Maneuvers}",
        ship.change_maneuvers,
        price=0.35,
        span=_DICE,
        change=ship.maneuvers_change,
    ),
    "speech_dice": Kind(
        "Give or take Speech dice",
        "number",
        "{ship} gains {amount:Speech die/Speech dice}|{ship} loses {amount:Speech die/Speech dice}",
        ship.change_speech_dice,
        price=0.6,
        span=_DICE,
        change=ship.speech_dice_change,
    ),
    "courage": Kind(
        "Give or take Courage",
        "number",
        "{ship} gains {amount} Courage|{ship} loses {amount} Courage",
        ship.change_courage,
        price=0.4,
        span=_DICE,
        details=(Detail("station", "word", " at the {} station| for each officer", STATIONS),),
        change=ship.courage_change,
    ),
    "salvos": Kind(
        "Give or take salvos",
        "number",
        "{ship} gains {amount:salvo/salvos}|{ship} loses {amount:salvo/salvos}",
        ship.change_salvos,
        price=0.5,
        span=_BOXES,
        details=(Detail("weapon", "system", " for its {}| for each missile weapon"),),
        change=ship.salvos_change,
    ),
    "morale": Kind(
        "Give or take Morale",
        "number",
        "{ship} gains {amount} Morale|{ship} loses {amount} Morale",
        ship.change_morale,
        price=1.5,
        span=_BOXES,
        change=ship.morale_change,
    ),
    "inflict": Kind(
        "Knock out a system",
        "system",
        "{ship} has its {value} knocked out",
        ship.inflict,
        price=-2.0,
        change=ship.newly_out,
    ),
    "clear": Kind(
        "Clear a Condition",
        "system",
        "{ship} has its {value} restored",
        ship.clear,
        price=2.0,
        options=("all",),
        change=ship.conditions_cleared,
    ),
    "mark": Kind("Put a mark on a ship", "mark", "{ship} gets {value}", story.make_edit),
    "lift": Kind("Lift a mark", "name", "{ship} loses {value}", story.lift_mark),
    "terrain": Kind(
        "Place terrain", "terrain", "there is {value}", story.make_edit, scope="battle"
    ),
    "clear_terrain": Kind(
        "Remove terrain", "name", "{value} is gone", story.clear_terrain, scope="battle"
    ),
    "move": Kind(
        "Move a ship",
        "number",
        "{ship} moves {amount:band/bands} {way}",
        ship.move,
        span=(1 - BANDS, BANDS - 1),
        details=(Detail("toward", "ship"),),
    ),
    "move_to": Kind(
        "Put a ship in a band",
        "number",
        "{ship} is put in band {amount}",
        ship.move_to,
        span=(1, BANDS),
    ),
    "turn_around": Kind(
        "Turn a ship around", "true", "{ship} turns around", ship.turn_around, price=-0.5
    ),
    "board": Kind(
        "Put an intruder aboard", "intruder", "{ship} is boarded by {value}", story.make_edit
    ),
    "leave": Kind(
        "Send an officer off the bridge",
        "officer",
        "{ship} sends {value}",
        leaving.leave,
        price=-2.0,
        options=STATIONS,
        details=(
            Detail("to", "ship", " aboard {}| out in a shuttle"),
            Detail("sabotage", "word", " to sabotage its {}", SYSTEMS),
        ),
        change=leaving.able_to_leave,
    ),
    "come_back": Kind(
        "Bring an officer back",
        "officer",
        "{ship} gets {value} back",
        leaving.come_back,
        price=2.0,
        options=(*STATIONS, leaving.EVERYBODY),
        change=leaving.able_to_return,
    ),
    "stance": Kind(
        "Change a ship's stance", "word", "{ship} becomes {value}", ship.set_stance, options=STANCES
    ),
    "flee": Kind(
        "Have a ship run for it", "true", "{ship} tries to get away", ship.flee, price=-4.0
    ),
    "withdraw": Kind(
        "Take a ship away at once", "true", "{ship} withdraws", ship.withdraw, price=-10.0
    ),
    "surrender": Kind(
        "Have a ship surrender", "true", "{ship} surrenders", ship.surrender, price=-15.0
    ),
    "joins": Kind(
        "Move a ship to another side",
        "side",
        "{ship} goes over to {value}",
        story.change_side,
        price=-20.0,
    ),
    "ally": Kind(
        "Make two sides allies",
        "side",
        "{ship} becomes an ally of {value}",
        story.make_allies,
        scope="side",
    ),
    "hostile": Kind(
        "Make two sides enemies",
        "side",
        "{ship} becomes an enemy of {value}",
        story.make_enemies,
        scope="side",
    ),
    "neutral": Kind(
        "Make a side neutral", "true", "{ship} becomes neutral", story.make_neutral, scope="side"
    ),
    "objective": Kind("Add an objective", "objective", "{value}", story.make_edit, scope="battle"),
    "drop_objective": Kind(
        "Drop an objective",
        "word",
        'the objective "{value}" is dropped',
        story.drop_objective,
        scope="battle",
        options=get_args(ObjectiveKind),
        details=(Detail("task", "task", " ({})"), _FOR),
    ),
    "open_task": Kind(
        "Open a hidden task",
        "task",
        'the task "{value}" begins',
        story.open_task,
        scope="battle",
        foreseen=False,
    ),
    "progress": Kind(
        "Advance or set back a task",
        "number",
        "work gains {amount:success/successes}|work loses {amount:success/successes}",
        story.advance_task,
        price=1.5,
        scope="battle",
        span=_BOXES,
        details=(Detail("task", "task", ' at "{}"', required=True), Detail("for", "side", " ({})")),
    ),
    "flag": Kind(
        "Set a flag",
        "name",
        'the flag "{value}" is set',
        story.set_flag,
        scope="battle",
        foreseen=False,
    ),
    "clear_flag": Kind(
        "Clear a flag",
        "name",
        'the flag "{value}" is cleared',
        story.clear_flag,
        scope="battle",
        foreseen=False,
    ),
    "end": Kind(
        "End the battle",
        "name",
        "the battle ends",
        story.end_battle,
        scope="battle",
        details=(Detail("result", "word", " as {}", RESULTS, required=True), _FOR),
    ),
}


def aimed_now(battle: Battle, action: Action, firing: Firing) -> list[Action]:
    """Return an aimed action as one for each band that its ships are in, or were last seen in."""
    if not action.aimed:
        return [action]
    ships = (ship for ship in picked(battle, action, firing) if ship.active)
    bands = sorted({(ship.last_seen or ship).band for ship in ships})
    plain = evolve(
        action, ship="", role="", side="", range=None, aimed=False, by=action.by or firing.holder
    )
    return [evolve(plain, bands=(band, band)) for band in bands]


def do_now(battle: Battle, action: Action, firing: Firing, log: list[Event]) -> None:
    """Do an action at once, whatever delay it has. Nothing is done once the battle is over."""
    kind = ACTIONS[action.kind]
    for each in aimed_now(battle, action, firing):
        for subject in subjects(battle, each, firing, kind.scope):
            # An earlier subject's fate may have taken this one with it.
            gone = kind.scope == "ships" and subject and not subject.active
            if battle.outcome is None and not gone:
                kind.carry_out(Doing(battle, each, firing, log, subject))
