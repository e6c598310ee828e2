"""Stunts at the desk: the questions that make one, and keeping it for next time."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.orders import NO_BOOST, Boost, Improvise
from bridge.battle.rules import crew, shared_edits, stunts
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import Action, Firing, Role
from bridge.content import stunts as kept
from bridge.content.actions import MOST_SUCCESSES, Names
from bridge.core.dice import Pool, Throw
from bridge.core.errors import ContentError, Refused
from bridge.game.called_roll import CalledRoll
from bridge.game.game import Game
from bridge.host.state.changes import CallForRoll, Change, SettleRoll
from bridge.present.battle.mission import cast_of
from bridge.present.narration.descriptions import actions_text
from bridge.present.questions import QuestionSequence, ask_number, ask_text, ask_which

from . import called_rolls, rolls
from .actions import ask_for_actions
from .command import CommandEntry, CommandResult, News
from .officers import crews

_WHAT = "What does the officer try to do?"
# Stands in a list of stunts for a file that cannot be read. No stunt's name has a line break.
_BROKEN_FILE = "\n"


def _tried(game: Game) -> dict[str, d.Stunt]:
    """The stunts that have been tried in this game, by name, the latest first."""
    found: dict[str, d.Stunt] = {}
    for step in reversed(game.played):
        if isinstance(step.answer, d.NamedRoll) and (stunt := step.answer.stunt):
            found.setdefault(stunt.name, stunt)
    return found


def _names(battle: Battle, ship: Ship) -> Names:
    """What a kept stunt may name in this battle. It knows ships by their ids."""
    ships = shared_edits.unremoved_ships(battle)
    hidden = tuple(each.id for each in ships if each.status == "hidden")
    sides = tuple(shared_edits.sides(battle))
    return Names(tuple(each.id for each in ships), hidden, sides, battle.tasks, ship.id, ship.side)


def _ask_for_known(game: Game, ship: Ship) -> QuestionSequence[d.Stunt | None]:
    """Ask for a stunt of this game or a kept one, if there are any. None is for a new one."""
    tried = _tried(game)
    choices = {name: name for name in tried}
    try:
        choices |= {name: f"{name} (kept)" for name in kept.kept_names() if name not in tried}
    except ContentError:
        choices[_BROKEN_FILE] = "The kept stunts cannot be read: see why"
    if not choices:
        return None
    asking = ask_which("Which stunt?", {"": "A new one"} | choices)

    def read(text: str) -> d.Stunt | None:
        if not (name := asking.read(text)):
            return None
        return tried.get(name) or kept.load(name, _names(game.state, ship))

    stunt: d.Stunt | None = yield asking._replace(read=read)
    return stunt


def _with_roles(actions: tuple[Action, ...], firing: Firing) -> tuple[Action, ...]:
    """These actions with roles in place of a stunt's two ships, so that it suits other fights."""
    roles: dict[str, Role] = {firing.other: "other", firing.own: "self"}
    return tuple(
        evolve(each, ship="", role=roles[each.ship]) if each.ship and each.ship in roles else each
        for each in actions
    )


def _with_consequences(battle: Battle, firing: Firing, stunt: d.Stunt) -> QuestionSequence[d.Stunt]:
    """Ask what follows if a stunt works, and if it fails. A known one may stay as it is."""
    if stunt.do or stunt.fail:
        cast = cast_of(battle, firing)
        do, fail = (actions_text(x, cast) or "nothing happens" for x in (stunt.do, stunt.fail))
        ways = {True: "As before", False: "Pick other consequences"}
        if (yield ask_which(f"If it works: {do}. If it fails: {fail}.", ways)):
            return stunt
    works = yield from ask_for_actions(battle, "If it works", "", firing.other)
    fails = yield from ask_for_actions(battle, "If it fails", "", firing.own)
    return evolve(stunt, do=_with_roles(works, firing), fail=_with_roles(fails, firing))


def ask_for_stunt(
    game: Game, chair: tuple[str, str], boost: Boost = NO_BOOST, proposed: str = ""
) -> QuestionSequence[CalledRoll]:
    """Ask the GM for an officer's stunt: its name, its roll and its consequences."""
    battle, (key, officer) = game.state, chair
    ship = battle.ships[key]
    ship_crew, sheet = next(e for e in crews(game) if e.ship == key), ship.crew.sheets[officer]
    stunt = yield from _ask_for_known(game, ship)
    stunt = stunt or d.Stunt((yield ask_text(_WHAT, proposed)))
    prompt = f"What does {sheet.name} roll? Such as wits + science, or 5."
    prompt += " For a contest, add vs and an officer's roll or a number of dice"
    more = stunts.ships_dice(battle, ship)
    text, asked = yield from rolls.ask_for_roll(game, prompt, stunt.roll, (ship_crew, sheet), more)
    needs = 1
    if asked.against is None:
        needs = yield ask_number("Successes needed", 1, MOST_SUCCESSES, stunt.needs)
    roll, stunt = rolls.named_roll(game, asked), evolve(stunt, roll=text, needs=needs)
    stunt = yield from _with_consequences(battle, stunts.firing_of(battle, roll), stunt)
    return CalledRoll(evolve(roll, boost=boost, stunt=stunt))


def propose(order: Improvise) -> QuestionSequence[Change]:
    """Ask a guest what their officer tries, and put that to the GM."""
    stunt, pool = d.Stunt((yield ask_text(_WHAT))), Pool("named", order.ship, order.officer, ())
    roll = d.NamedRoll(order.ship, pool, Throw(), order.boost, stunt=stunt)
    return CallForRoll(CalledRoll(roll, is_proposal=True), news="the GM will say what you roll")


def _try_one(game: Game) -> QuestionSequence[CommandResult]:
    """Ask who tries a stunt, of the crew whose Action it is, and then for the stunt."""
    battle = game.state
    ship = battle.ships.get(battle.up)
    if ship is None or stunts.why_not_now(battle, ship):
        raise Refused("a stunt is tried in its ship's Action, between its rolls")
    able = {
        key: f"{sheet.name} ({sheet.post})"
        for key, sheet in ship.crew.sheets.items()
        if not crew.why_no_crew_action(ship, key)
    }
    if not able:
        raise Refused(f"nobody aboard {ship.name} has a crew action left")
    return (yield from ask_for_stunt(game, (ship.id, (yield ask_which("Who tries it?", able)))))


def _keep(game: Game) -> QuestionSequence[CommandResult]:
    """Ask which of this game's stunts to keep for other games."""
    if not (tried := _tried(game)):
        raise Refused("no stunt has been tried in this game")
    names = kept.kept_names()
    labels = {name: name + ", in place of the kept one" * (name in names) for name in tried}
    copy = kept.keep(tried[(yield ask_which("Keep which stunt?", labels))])
    return News(f"it is kept in {kept.path()}" + (f"; the old file is {copy.name}" if copy else ""))


def _forget() -> QuestionSequence[CommandResult]:
    """Ask which kept stunt to take out of the file."""
    if not (names := kept.kept_names()):
        raise Refused("no stunt has been kept")
    copy = kept.forget((yield ask_which("Forget which stunt?", {name: name for name in names})))
    return News(f"it is forgotten; the old file is {copy}")


def stunt_commands(game: Game) -> Iterator[CommandEntry]:
    """The GM's commands for stunts."""
    if isinstance(game.scene, Battle):
        yield CommandEntry("stunt", "Try a stunt", partial(_try_one, game), "Something else")
    yield CommandEntry("keep_stunt", "Keep a stunt", partial(_keep, game), "for other games")
    yield CommandEntry("forget_stunt", "Forget a kept stunt", _forget)


def _cancel(chair: tuple[str, str]) -> QuestionSequence[CommandResult]:
    """Cancel a called roll, with no question."""
    yield from ()
    return SettleRoll(chair, news="the roll is cancelled")


def call_commands(game: Game) -> Iterator[CommandEntry]:
    """The GM's commands for the rolls and the stunts that are waiting. Their ids begin "call/"."""
    for called in game.calls:
        roll, key = called.roll, "call/{}/{}".format(*called.chair)
        name = called_rolls.sheet_of(game, roll).name
        if called.is_proposal and roll.stunt:
            settle = partial(ask_for_stunt, game, called.chair, roll.boost, roll.stunt.name)
            yield CommandEntry(f"{key}/settle", f"Settle {name}'s stunt", settle)
        else:
            take_over = partial(called_rolls.make, game, called)
            yield CommandEntry(f"{key}/take", f"Take over {name}'s roll", take_over)
        label = f"Cancel {name}'s {'stunt' if called.is_proposal else 'roll'}"
        yield CommandEntry(f"{key}/cancel", label, partial(_cancel, called.chair))
