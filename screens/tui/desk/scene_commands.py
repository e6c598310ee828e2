"""What the GM can do in a scene that is not a battle."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from bridge.game.game import Game
from bridge.present.narration.scenes import outcome_text
from bridge.present.questions import Asking, Command, HowMany, Which
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.episode import OPPOSITION_SEAT
from bridge.scenes.parley.scene import FORCE, GAVE_IN
from bridge.scenes.stage import Adjust, EndScene, SceneStat, Stage
from bridge.scenes.story import Story

from .ship_commands import DICE

_RUN_BY = {"gm": "the GM", "human": "the players", "commander": "the AI"}
_FINER = {
    FORCE: "The crew has its way, by force",
    GAVE_IN: "The crew gives in",
    WITHDREW: "The team pulls out",
}


def _turn(knob: SceneStat) -> Asking:
    return Adjust(knob.key, (yield HowMany(knob.label, knob.low, knob.high, knob.value)))


def _end(stage: Stage) -> Asking:
    names = {key: outcome_text(key) or key for key in stage.outcomes()}
    names |= {key: _FINER[key] for key in stage.FINER}
    names |= stage.choices if isinstance(stage, Story) else {}
    return EndScene((yield Which("How does it end?", names)))


def _reseat(game: Game, key: str, name: str, field: str) -> Asking:
    seat, choices = game.seating.of(key), _RUN_BY if field == "control" else DICE
    chosen = yield Which(name, choices, getattr(seat, field))
    game.reseat(key, evolve(seat, **{field: chosen}))
    return f"{name}: {choices[chosen]}"


def scene_commands(game: Game, stage: Stage) -> Iterator[Command]:
    yield Command("End the scene", partial(_end, stage))
    for key, who in ((stage.seat, "The crew"), (OPPOSITION_SEAT, "The opposition")):
        seat = game.seating.of(key)
        run_by, dice = f"{who}: Run by", f"{who}: Dice"
        note = _RUN_BY.get(seat.control, "the AI")
        yield Command(run_by, partial(_reseat, game, key, run_by, "control"), note)
        yield Command(dice, partial(_reseat, game, key, dice, "typed"), DICE[seat.typed])
    for knob in stage.stats():
        yield Command(knob.label, partial(_turn, knob), str(knob.value))
