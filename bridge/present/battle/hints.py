"""A hint: the admiral's order, why it is good, and what it gains over the next best."""

from threading import Lock
from typing import NamedTuple

from attrs import evolve

from bridge.ai.playouts.adjustment import Adjustment, TrialFights, is_unsure, trials_for
from bridge.ai.search.course_search import apply_course
from bridge.ai.search.hindsight import Correction
from bridge.ai.search.judgement import Judgement
from bridge.battle import orders as o
from bridge.battle.rules import choices
from bridge.battle.rules.engine import BattleDecision
from bridge.present.narration.line import listed, percent
from bridge.present.offers import Advice
from bridge.present.presenter import Hint
from bridge.present.roughness import roughness_text

from . import course, orders
from .choices import split_picks
from .differences import differences, line_text
from .hint_reasons import course_reason, initiative_reason, order_reason
from .wording import full_text, order_text

_MOST_DIFFERENCES = 2


class _Rival(NamedTuple):
    """Something else that could be done: its name, its win chance, and how the best differs."""

    name: str
    chance: float
    difference: str = ""


def _order_and_reason(judgement: Judgement) -> Advice:
    """The best order with its reason. In Movement it is usually a whole course."""
    decision, battle = judgement.decision, judgement.decision.battle
    order = judgement.best_with_phase_end()[0]
    if decision.kind == "movement" and isinstance(order, (*orders.STEERING, o.EndPhase)):
        helms = tuple(apply_course(after := battle.copy(), judgement.best))
        what = ". ".join(line_text(battle, helms)) or "Hold position"
        plotted = course.course_of(decision.actor, helms)
        return Advice(plotted, plotted, {}, what, course_reason(battle, after, decision.actor))
    reason = order_reason(battle, order)
    if isinstance(order, o.Trade) and judgement.is_trading:
        reason += f". {initiative_reason(battle, judgement.gain_by_moving_last(order))}"
    return Advice(order, *split_picks(decision, order), full_text(battle, order), reason)


def _rivals(judgement: Judgement) -> list[_Rival]:
    """What the best line is set against: a choice's other options, or else the next best plan."""
    battle, best = judgement.decision.battle, judgement.best
    if best and isinstance(taken := best[0], o.Decide | o.DecideByRoll):
        others = choices.answers(battle, battle.ships[taken.ship])
        return [
            _Rival(f'"{order_text(battle, each)}"', judgement.chance(each))
            for each in others
            if each.option != taken.option
        ]
    rival = judgement.rival()
    if rival and (named := differences(Correction(battle, rival.line, best, 0))):
        return [_Rival("the next best plan", rival.chance, "; ".join(named[:_MOST_DIFFERENCES]))]
    return []


class BattleHint(Hint):
    """The hint at a ship's decision, which must hold only what its side may know.

    It searches once. If the win chance is unsure, `check` corrects it by trial fights, and goes on
    from where an earlier call was cancelled.
    """

    def __init__(self, decision: BattleDecision) -> None:
        judgement = Judgement(decision)
        super().__init__(_order_and_reason(judgement))
        self._decision, self._rivals = decision, _rivals(judgement)
        self._chance = judgement.chance(*judgement.best)
        self._trials: TrialFights | None = None
        self._fighting = Lock()
        self._state_chances(Adjustment(is_last=not is_unsure(decision.battle)))

    def _comparison(self, adjustment: Adjustment, best: str) -> str:
        """Sentences on the rivals. A plan whose chance reads the same as the best is left out."""
        shown = [
            (each, percent(adjustment.applied(self._decision.battle, each.chance)))
            for each in self._rivals
        ]
        shown = [(each, chance) for each, chance in shown if chance != best or not each.difference]
        if not shown:
            return ""
        text = f"It is {listed([f'{chance} for {each.name}' for each, chance in shown])}."
        difference = shown[0][0].difference
        return f"{text} What makes the difference: {difference}." if difference else text

    def _state_chances(self, adjustment: Adjustment) -> None:
        """Put the win chances into the advice. More checking is to come unless this `is_last`."""
        chance, fights = adjustment.applied(self._decision.battle, self._chance), adjustment.fights
        text = f"Win chance{'' if adjustment.is_last else ' (checking)'}: {percent(chance)}"
        # The check must not make this longer than one line of a small phone.
        if fights and (rough := roughness_text(chance, fights)):
            text += f", {rough}"
        self.advice = evolve(
            self.advice,
            chance=f"{text}.",
            comparison=self._comparison(adjustment, percent(chance)),
            is_unchecked=not adjustment.is_last,
        )

    def check(self) -> None:
        while self.advice.is_unchecked:
            # Two players may be waiting for the same hint, and either may stop.
            with self._fighting:
                trials = self._trials = self._trials or trials_for(self._decision)
                if trials.are_done:
                    self._state_chances(trials.adjustment())
                else:
                    trials.play_one()
