"""A routine turn at the terminal, and the keys that it takes."""

from bridge.battle.orders import Fire, Order
from tests.helpers.driver import running
from tests.helpers.games import duel
from tests.helpers.routines import at_close_range, full_bridge_duel

# Dice with which no officer falls in the first two turns, so that both are routine.
SEED = 3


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


class RecordingPlayer:
    """Plays a routine turn by what the panel shows, and keeps the keys that it has pressed."""

    def __init__(self, app):
        self.app, self.keys = app, []

    async def press(self, *keys):
        self.keys += keys
        await self.app.press(*keys)

    async def give(self, station_key, kind):
        """Give a station's first order of this kind, moving the cursor only if it is elsewhere."""
        if self.app.page.order_panel.offer.kind != kind:
            await self.press(station_key)
        for _ in self.app.page.order_panel.offers:
            if self.app.page.order_panel.offer.kind == kind:
                return await self.press("enter")
            await self.press("down")
        raise AssertionError(self.app.text)

    async def play_a_turn(self):
        self.keys = []
        await self.press("enter", "enter")
        if ". Repeat" in self.app.text:
            await self.press(".", "y")
        else:
            for station_key, kind in (("5", "scan"), ("4", "power"), ("6", "hail"), ("2", "evade")):
                await self.give(station_key, kind)
        for _ in range(2):
            await self.give("3", "fire")
        await self.press("s", "enter", "e")
        return self.keys


async def test_a_routine_solo_turn_takes_at_most_15_keys():
    async with running(full_bridge_duel(SEED)) as app:
        await app.press("enter")
        player = RecordingPlayer(app)
        await player.play_a_turn()
        before = len(given(app.game, Order))
        keys = await player.play_a_turn()
        assert [order.TAG for order in given(app.game, Order)[before:]] == [
            *("trade", "end_phase", "scan", "power", "hail", "evade"),
            *("fire", "fire", "speak", "end_phase"),
        ]
        assert "." in keys
        assert len(keys) <= 15, keys


async def test_a_hopeless_order_is_folded_away_until_the_cursor_comes_to_it():
    async with running(at_close_range()) as app:
        await app.press("3")
        assert "+ 1 hopeless order" in app.text
        assert "Torpedo tubes (4" not in app.text
        await app.move_to("Torpedo tubes")
        assert "hopeless" not in app.text
        assert app.page.order_panel.offer.figures["dice"] == "chance"
        await app.press("enter")
        assert [shot.weapon for shot in given(app.game, Fire)] == [1]
