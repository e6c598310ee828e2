"""A three-ship fight through the screen, wholly from typed dice, against figures worked by hand."""

import asyncio

import pytest

from bridge.battle import orders as o
from bridge.core.dice import Dice
from tests.helpers.desks import mustered, third, waiting
from tests.helpers.driver import running
from tests.helpers.table import BEAM, TUBE, red


class Gamemaster:
    """Steers by what is selected, so nothing depends on what the AI would suggest."""

    def __init__(self, driver):
        self.d, self.game = driver, driver.game

    async def until(self, key, wanted):
        for _ in range(15):
            if wanted(self.d.page.controls.order_panel.offer.order):
                return
            await self.d.press(key)
        raise AssertionError(self.d.text)

    async def trade(self, *dice):
        for number in dice:
            await self.until("left", lambda order: order.dice == 0)
            await self.until("c", lambda order: not order.boost.costs_courage)
            await self.d.press(*["right"] * number, "enter")

    async def throw(self, sizes, *entries):
        assert [pool.size for pool in self.game.prompt.pools] == sizes
        for entry in entries:
            await self.d.type(entry)
            await self.d.press("enter")

    async def fire(self, target, weapon, aim):
        await self.d.press("3")
        await self.until("t", lambda _: self.d.page.controls.order_panel.target == target)
        await self.until("down", lambda order: isinstance(order, o.Fire) and order.weapon == weapon)
        await self.until("right", lambda order: order.aim == aim)
        await self.until("c", lambda order: not order.boost.costs_courage)
        await self.d.press("enter")

    async def end(self, phase, *ships):
        for ship in ships:
            assert waiting(self.game) == (ship, phase)
            await self.d.press("e")
            if self.d.on == "Confirm":
                await self.d.press("y")

    async def command(self, words, *answers):
        await self.d.press("colon")
        for typed in (words, *answers):
            await self.d.type(typed)
            await self.d.press("enter")

    def boxes(self, key):
        ship = self.game.state.ships[key]
        return ship.boxes["fore"], ship.structure


async def first_turn(gm):
    # Initiative is Helm Control 3 + Leadership 3. Blue trades 2, for 4 dice and 4 Maneuvers.
    await gm.trade(2, 0, 0)
    await gm.throw([4, 6, 6], "8 3 2 1", "[9, 10!, 8, 1, 1, 1, 1]", "3s")
    # 1, 3 and 3 successes. The tied pools are equal, so a d10 decides: 4 against 10.
    await gm.throw([1, 1], "4", "0")
    assert "third beats red on the roll-off, 10 to 4" in gm.d.text
    await gm.end("movement", "blue", "red", "third")

    # Intelligence 3 + Tactics 3 + beam 5, at its ideal range of 4. Six successes: the shield
    # stops 4, and 2 through leave Structure 10, give the Condition and Rock the ship.
    await gm.fire("red", BEAM, "engines")
    await gm.throw([11], "8 8 9 9 0 0 1 2 3 4 5 7 6")
    assert [pool.size for pool in gm.game.prompt.pools] == [4] * 6
    await gm.d.type("yynyyy")
    enemy = gm.game.state.ships["red"]
    assert (gm.boxes("red"), enemy.conditions) == ((0, 10), {"engines": 0})
    assert [seat for seat, officer in enemy.officers.items() if officer.prone] == ["tactical"]

    # A missile adds no dice and deals its flat 4, which the shield just stops.
    await gm.fire("third", TUBE, "hull")
    await gm.throw([6], "2 hits")
    blue = gm.game.state.ships["blue"]
    assert (gm.boxes("third"), blue.salvos[TUBE], blue.maneuvers) == ((0, 12), 1, 2)
    await gm.end("action", "blue", "red")

    # Range 5 is one band too far: 11 - 2. The lone 3 counts only when it is agreed to.
    await gm.fire("blue", BEAM, "sensors")
    await gm.throw([9], "3")
    assert gm.boxes("blue") == (4, 12)
    await gm.d.press("enter")
    assert gm.boxes("blue") == (1, 12)
    await gm.end("action", "third")


async def second_thoughts(gm):
    # It was five successes, not three. Undo the end of the turn, and then the dice.
    assert gm.game.state.turn == 2
    await gm.d.press("u", "u")
    assert (gm.game.state.turn, gm.boxes("blue")) == (1, (4, 12))
    # 1 through is no Condition, but with 5 damage it Rocks.
    await gm.throw([9], "5 successes")
    await gm.d.type("yyyyyy")
    assert (gm.boxes("blue"), gm.game.state.ships["blue"].conditions) == ((0, 11), {})
    await gm.end("action", "third")
    await gm.command("blue: fore", "2")
    assert gm.boxes("blue") == (2, 11)


async def second_turn(gm):
    # Red's engines cost it 2 dice.
    await gm.trade(0, 0, 0)
    await gm.throw([6, 4, 6], "0s", "1s", "2s")
    await gm.end("movement", "blue", "red", "third")
    await gm.command("add a ship", "raider", "red", "", "8", "Magpie", "")

    # No shield is left, so all 10 get through and red is destroyed. It still has its Action, so
    # scatter falls among its 7 other working systems, and the crew checks.
    await gm.fire("red", BEAM, "hull")
    await gm.throw([11], "10s")
    assert gm.game.prompt.pools[0].sides == 7
    await gm.throw([1], "3")
    await gm.d.type("yyyyyy")
    enemy = gm.game.state.ships["red"]
    assert (enemy.status, set(enemy.conditions)) == ("destroyed", {"engines", "hull", "weapon3"})
    await gm.end("action", "blue")

    # Red's last shot, with its gunner up again: 2 damage, which the edited shield stops.
    await gm.fire("blue", BEAM, "hull")
    await gm.throw([11], "(8 + 10* + 3 + 5 + 1 + 1 + 1 + 2 + 2 + 2 + 7 + 7)")
    assert gm.boxes("blue") == (0, 11)
    await gm.end("action", "red")

    # Red has fired on blue already: 11 - 2 for range - 3. Magpie does not act this turn.
    await gm.fire("blue", BEAM, "hull")
    await gm.throw([6], "1 2 3 4 5 6")
    await gm.end("action", "third")


@pytest.mark.thorough
def test_a_three_ship_fight_from_typed_dice():
    game = mustered(red(), third())
    game.seating = game.seating.with_typed_dice()

    async def evening():
        async with running(game) as driver:
            gm = Gamemaster(driver)
            await driver.press("enter")
            await first_turn(gm)
            await second_thoughts(gm)
            await second_turn(gm)
            battle = game.state
            assert (battle.turn, {battle.up, *battle.queue}) == (3, {"blue", "third", "magpie"})
            assert [gm.boxes(key) for key in ("blue", "red", "third")] == [(0, 11), (0, 0), (0, 12)]
            await gm.command("end the battle", "")
            assert "Blue wins on turn 3, by the GM's ruling." in driver.text

    asyncio.run(evening())
    assert {step.by for step in game.steps if isinstance(step.answer, Dice)} == {"person"}
