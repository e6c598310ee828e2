"""What the GM can do in a scene that is not a battle."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from bridge.core.seating import DICE_KINDS
from bridge.game.game import Game
from bridge.host.state.changes import SetSeats
from bridge.present.narration.scenes import outcome_text
from bridge.present.questions import QuestionSequence, ask_number, ask_which
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.check import EXCEPTIONAL
from bridge.scenes.episode import OPPOSITION_SEAT
from bridge.scenes.parley.scene import FORCE, GAVE_IN
from bridge.scenes.stage import Adjust, EndScene, SceneStat, Stage
from bridge.scenes.story import Story

from .command import CommandEntry, CommandResult

_RUN_BY = {"gm": "the GM", "human": "the players", "commander": "the AI"}
_FINER = {
    FORCE: "The crew has its way, by force",
    GAVE_IN: "The crew gives in",
    WITHDREW: "The team pulls out",
    EXCEPTIONAL: "exceptional success",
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
    seat, choices = game.seating.of(key), _RUN_BY if field == "control" else DICE_KINDS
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
            f"typed/{key}", dice, partial(_reseat, game, key, dice, "typed"), DICE_KINDS[seat.typed]
        )
    for stat in stage.stats():
        yield CommandEntry(f"stat/{stat.key}", stat.label, partial(_adjust, stat), str(stat.value))
