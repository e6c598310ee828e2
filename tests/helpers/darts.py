"""A whole kind of scene in one file, which the game does not have: darts.

Importing it registers its records and words, so only the `darts` fixture may do that.
"""

from attrs import define

from bridge.content.scene_formats import StageFormat
from bridge.content.scene_kinds import SceneKind
from bridge.core.records import Answer, Event, SceneDetail, record
from bridge.present.board import Board, Fact, Gauge, Panel, Roster, RosterRow, Section
from bridge.present.narration.line import Span
from bridge.present.narration.registry import add_sentence
from bridge.present.offers import Offer
from bridge.present.scenes.stage import StagePresenter
from bridge.scenes.stage import DecisionOwner, Stage, StageRules


@record("darts_scene")
class DartsScene(SceneDetail):
    target: int


@record("throw_dart")
class ThrowDart(Answer):
    sides: int


@record("dart_landed")
class DartLanded(Event):
    points: int


@define(kw_only=True)
class Darts(Stage):
    KIND = "darts"
    target: int
    score: int = 0

    def decision_owner(self):
        return DecisionOwner("throw", "helm")

    def orders(self):
        return iter((ThrowDart(2), ThrowDart(4)))

    def carry_out(self, order, log):
        self.ask_dice("dart", self.pool("helm", "Dart", order.sides))

    def rolled(self, kind, results, log):
        log.append(DartLanded(points := results[0].faces[0]))
        self.score += points
        if self.score >= self.target:
            self.end("won", log)


class DartsPresenter(StagePresenter):
    name = "Darts"

    def question(self, stage):
        return "How do you throw?"

    def offers(self, stage):
        return [Offer("Gently", ThrowDart(2), "d2"), Offer("Hard", ThrowDart(4), "d4")]

    def board(self, stage):
        readings = Gauge("Points", stage.score, stage.target), Fact("Darts", Span(str(stage.rolls)))
        roster = Roster((RosterRow(Span("Thrower"), readings),))
        return Board((Section((Panel((roster,), Span("Dartboard")),)),))


add_sentence(DartLanded, "The dart scores {points:point/points}.")

KIND = SceneKind(
    rules=StageRules(Darts, lambda detail, party, **more: Darts(target=detail.target, **more)),
    file_format=StageFormat(
        lambda table: DartsScene(table.number("target", 1, 99)),
        lambda detail: {"target": detail.target},
    ),
    ai=lambda stage, stream: ThrowDart(4),
    presenter=f"{__name__}:DartsPresenter",
    narration=(__name__,),
)
