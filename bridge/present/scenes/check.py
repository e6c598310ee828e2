"""A check: who is to roll, and with what."""

from typing import Any

from bridge.core import odds
from bridge.core.dice import EXCEPTIONAL, Pool
from bridge.present.narration.line import percent, pool_name, sum_of
from bridge.present.offers import Offer
from bridge.present.sheets import trait_name
from bridge.scenes.check import CallOn, CheckStage, MakeCheck

from .stage import StagePresenter


def chances_text(pool: Pool) -> str:
    spread = odds.pool_distribution(pool)
    return f"succeeds {percent(sum(spread[1:]))} · exceptional {percent(sum(spread[EXCEPTIONAL:]))}"


class CheckPresenter(StagePresenter):
    name, topic = "Check", "Checks"

    def question(self, stage: CheckStage) -> str:
        traits = " + ".join(map(trait_name, stage.called.traits))
        if not stage.officer:
            return f"Who rolls {traits}?"
        own = stage.candidates[stage.officer]
        return f"{own.name} rolls {traits}, and has Courage {own.courage}."

    def _label(self, stage: CheckStage, order: CallOn | MakeCheck) -> str:
        if isinstance(order, CallOn):
            return stage.candidates[order.officer].name
        if order.boost.aspect is not None:
            return f'"{stage.candidates[stage.officer].aspects[order.boost.aspect]}" (1 Courage)'
        return "Flash of Insight (1 Courage)" if order.boost.insight else "Roll"

    def _offer(self, stage: CheckStage, order: Any) -> Offer:
        pool = stage.pool_for(order)
        note = f"{sum_of(pool.parts)}: {pool_name(pool)}."
        return Offer(self._label(stage, order), order, chances_text(pool), note)

    def offers(self, stage: CheckStage) -> list[Offer]:
        return [self._offer(stage, order) for order in stage.orders()]
