"""What the GM can do in a scene that is not a battle."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from bridge.game.game import Game
from bridge.present.narration.scenes import outcome_text
from bridge.present.questions import Asking, how_many, which
from bridge.scenes.away.specs import WITHDREW
from bridge.scenes.episode import OPPOSITION_SEAT
from bridge.scenes.parley.scene import FORCE, GAVE_IN
from bridge.scenes.stage import Adjust, EndScene, SceneStat, Stage
from bridge.scenes.story import Story

from .command import Done, Listed
from .ships import DICE

_RUN_BY = {"gm": "the GM", "human": "the players", "commander": "the AI"}
_FINER = {
    FORCE: "The crew has its way, by force",
    GAVE_IN: "The crew gives in",
    WITHDREW: "The team pulls out",
}


def _adjust(stat: SceneStat) -> Asking[Done]:
    return Adjust(stat.key, (yield how_many(stat.label, stat.low, stat.high, stat.value)))


def _end(stage: Stage) -> Asking[Done]:
    names = {key: outcome_text(key) or key for key in stage.outcomes()}
    names |= {key: _FINER[key] for key in stage.FINER}
    names |= stage.choices if isinstance(stage, Story) else {}
    return EndScene((yield which("How does it end?", names)))


def _reseat(game: Game, key: str, name: str, field: str) -> Asking[Done]:
    seat, choices = game.seating.of(key), _RUN_BY if field == "control" else DICE
    chosen = yield which(name, choices, getattr(seat, field))
    game.reseat(key, evolve(seat, **{field: chosen}))
    return f"{name}: {choices[chosen]}"


def scene_commands(game: Game, stage: Stage) -> Iterator[Listed]:
    yield Listed("end", "End the scene", partial(_end, stage))
    for key, who in ((stage.seat, "The crew"), (OPPOSITION_SEAT, "The opposition")):
        seat = game.seating.of(key)
        run_by, dice = f"{who}: Run by", f"{who}: Dice"
        note = _RUN_BY.get(seat.control, "the AI")
        yield Listed(f"control/{key}", run_by, partial(_reseat, game, key, run_by, "control"), note)
        yield Listed(
            f"typed/{key}", dice, partial(_reseat, game, key, dice, "typed"), DICE[seat.typed]
        )
    for stat in stage.stats():
        yield Listed(f"stat/{stat.key}", stat.label, partial(_adjust, stat), str(stat.value))
