"""A routine turn at the terminal, and the keys that it takes."""

from bridge.battle.orders import Fire
from tests.helpers.driver import running
from tests.helpers.games import duel


def given(game, kind):
    """The player's orders of this kind so far."""
    answers = (step.answer for step in game.played if step.by == "person")
    return [each for each in answers if isinstance(each, kind)]


async def test_the_cursor_stays_on_the_guns_while_a_shot_remains():
    async with running(duel(3)) as app:
        await app.press("enter", "enter", "enter", "3", "enter")
        panel = app.page.order_panel
        assert panel.decision.preselected.order.TAG != "fire"
        assert (panel.station, panel.offer.kind) == ("tactical", "fire")
        await app.press("enter")
        assert len(given(app.game, Fire)) == 2
        assert app.page.order_panel.offer.order == app.page.order_panel.decision.preselected.offered
