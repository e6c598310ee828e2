"""What the GM can do in a scene that is not a battle, and their own parley between battles."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from bridge.core.errors import Refused
from bridge.game import flow
from bridge.game.game import Game
from bridge.host.state.changes import SetSeats
from bridge.present.narration.scenes import outcome_text
from bridge.present.questions import QuestionSequence, ask_number, ask_text, ask_which
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.check import EXCEPTIONAL
from bridge.scenes.episode import OPPOSITION_SEAT, SceneSpec
from bridge.scenes.parley.scene import FORCE, GAVE_IN, Opponent, ParleyScene
from bridge.scenes.parley.traits import TRAITS, ParleyProfile, Trait, stepped
from bridge.scenes.stage import Adjust, EndScene, SceneStat, Stage
from bridge.scenes.story import Story

from .command import CommandEntry, CommandResult
from .ships import DICE

_RUN_BY = {"gm": "the GM", "human": "the players", "commander": "the AI"}
_FINER = {
    FORCE: "The crew has its way, by force",
    GAVE_IN: "The crew gives in",
    WITHDREW: "The team pulls out",
    EXCEPTIONAL: "exceptional success",
}
_OPPONENTS = {
    (6, True): "an ordinary person, d6",
    (8, True): "a capable person, d8",
    (10, True): "a formidable person, d10",
    (6, False): "a hazard, not a person, d6",
    (8, False): "a danger, not a person, d8",
    (10, False): "a catastrophe, not a person, d10",
}
_STARTS = {
    (True, False): "the crew, from afar",
    (True, True): "the crew, within weapons' reach",
    (False, False): "the opposition, from afar",
    (False, True): "the opposition, within weapons' reach",
}


def _adjust(stat: SceneStat) -> QuestionSequence[CommandResult]:
    """Ask for the new value of one of a scene's figures."""
    return Adjust(stat.key, (yield ask_number(stat.label, stat.low, stat.high, stat.value)))


def _end(stage: Stage) -> QuestionSequence[CommandResult]:
    """Ask which of its outcomes ends the scene."""
    names = {key: outcome_text(key) or key for key in stage.outcomes()}
    names |= {key: _FINER[key] for key in stage.FINER}
    names |= stage.choices if isinstance(stage, Story) else {}
    return EndScene((yield ask_which("How does it end?", names)))


def _reseat(game: Game, key: str, name: str, field: str) -> QuestionSequence[CommandResult]:
    """Ask who runs the crew or the opposition, or how their dice are rolled."""
    seat, choices = game.seating.of(key), _RUN_BY if field == "control" else DICE
    chosen = yield ask_which(name, choices, getattr(seat, field))
    return SetSeats({key: evolve(seat, **{field: chosen})}, news=f"{name}: {choices[chosen]}")


def scene_commands(game: Game, stage: Stage) -> Iterator[CommandEntry]:
    """The GM's commands for a scene that is not a battle."""
    yield CommandEntry("end", "End the scene", partial(_end, stage))
    for key, who in ((stage.seat, "The crew"), (OPPOSITION_SEAT, "The opposition")):
        seat = game.seating.of(key)
        run_by, dice = f"{who}: Run by", f"{who}: Dice"
        note = _RUN_BY.get(seat.control, "the AI")
        yield CommandEntry(
            f"control/{key}", run_by, partial(_reseat, game, key, run_by, "control"), note
        )
        yield CommandEntry(
            f"typed/{key}", dice, partial(_reseat, game, key, dice, "typed"), DICE[seat.typed]
        )
    for stat in stage.stats():
        yield CommandEntry(f"stat/{stat.key}", stat.label, partial(_adjust, stat), str(stat.value))


def _opponent(name: str, intent: str, sides: int, person: bool) -> Opponent:
    """A parley's opponent, a person or a hazard, whose traits are dice with so many sides."""
    if person:
        dice = dict.fromkeys(TRAITS, sides) | dict.fromkeys(("medicine", "science"), 4)
        return Opponent(name, intent, ParleyProfile(dice))
    reserves = ParleyProfile(assets=(Trait("Worse to come", stepped(sides, 1)),))
    return Opponent(name, intent, reserves, (Trait("Force", sides), Trait("Reach", sides)))


def open_parley(game: Game) -> QuestionSequence[CommandResult]:
    """Ask for an opponent and both intents, and open a parley between battles."""
    ships = {ship.id: ship.name for ship in game.state.present()}
    if game.progress and (game.episode or game.progress.lasting):
        ships = {game.progress.party.id: game.progress.party.name}
    ships = {k: n for k, n in ships.items() if game.seating.of(k).control == "human"} or ships
    ship = next(iter(ships), "")
    if reason := flow.why_not_open_scene(game.scene, ship) if ships else "add a ship first":
        raise Refused(reason)
    if len(ships) > 1:
        ship = yield ask_which("Whose crew?", ships)
    name = yield ask_text("With whom, or what?", "The envoy")
    sides, person = yield ask_which("What are they?", _OPPONENTS, (8, True))
    ours = yield ask_text("The crew's intent", "Have our way")
    theirs = yield ask_text("Their intent", "Refuse")
    crew_attacks, weapons = yield ask_which("Who starts it?", _STARTS)
    scene = ParleyScene(ours, _opponent(name, theirs, sides, person), crew_attacks, "", weapons)
    return flow.OpenScene(ship, SceneSpec("", "parley", f"Parley: {name}", scene))
