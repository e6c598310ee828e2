"""The presenter of a check: who is to roll, and with what."""

from typing import Any

from bridge.core import odds
from bridge.core.dice import EXCEPTIONAL, Pool
from bridge.present.narration.line import percent, pool_name, pool_parts_text
from bridge.present.offers import Offer
from bridge.present.sheets import trait_name
from bridge.scenes.check import CallOn, CheckStage, MakeCheck

from .stage import StagePresenter


def chances_text(pool: Pool) -> str:
    """Return a pool's chances of a success and of an exceptional one, in a few words."""
    spread = odds.pool_distribution(pool)
    return f"{percent(sum(spread[1:]))} success · {percent(sum(spread[EXCEPTIONAL:]))} exceptional"


class CheckPresenter(StagePresenter):
    """Presents a check, which has offers and no board."""

    name, topic = "Check", "Checks"

    def question(self, stage: CheckStage) -> str:
        traits = " + ".join(map(trait_name, stage.called.traits))
        if not stage.officer:
            return f"Who rolls {traits}?"
        own = stage.candidates[stage.officer]
        return f"{own.name} rolls {traits}, and has {own.courage} Courage to spend."

    def _label(self, stage: CheckStage, order: CallOn | MakeCheck) -> str:
        """Return the label for picking an officer, or for rolling with or without Courage."""
        if isinstance(order, CallOn):
            return stage.candidates[order.officer].name
        if order.boost.aspect is not None:
            return f'Call on "{stage.candidates[stage.officer].aspects[order.boost.aspect]}"'
        return "Roll with a Flash of Insight" if order.boost.insight else "Roll"

    def _offer(self, stage: CheckStage, order: Any) -> Offer:
        """Return an order's offer, with the dice that it would roll and their chances."""
        pool = stage.pool_for(order)
        note = f"Rolls {pool_name(pool)}: {pool_parts_text(pool.parts)}."
        if isinstance(order, MakeCheck) and order.boost.costs_courage:
            note = f"Costs 1 Courage. {note}"
        return Offer(self._label(stage, order), order, chances_text(pool), note)

    def offers(self, stage: CheckStage) -> list[Offer]:
        return [self._offer(stage, order) for order in stage.orders()]
