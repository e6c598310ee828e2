"""Every byte that each device is sent."""

import re
from types import SimpleNamespace

import pytest

from bridge.battle import orders as o
from bridge.battle.edits import Note
from bridge.content.effects import bundled_marks
from bridge.content.library import load_scenario
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.host.together import wire
from bridge.screens.together.html.console import state
from tests.helpers.games import game_of, go, roll
from tests.helpers.rooms import devices, serving, settled, until, usual
from tests.helpers.table import red

SEED = 8_675_309_421


async def test_no_device_is_sent_the_seed_a_note_a_hidden_ship_a_clue_or_a_token(tmp_path):
    scenario = load_scenario("false-light")
    with serving(game := Game.new(scenario, SEED, desk=True)) as server:
        room = server.room
        room.save_in(tmp_path / "our-own-folder.bells")
        async with devices(server) as connect:
            ana = await connect(name="Ana", stations=["captain", "helm", "tactical"])
            jo = await connect.phone("Jo", "resolute/science")
            everyone = [ana, jo, await connect("phone"), await connect("display")]
            room.begin()
            room.submit(room.keyboard, room.revision, Note("the cook did it")).checked()
            while await settled(room, *everyone) or game.state.turn < 2:
                if ana.now.lobby.yours:
                    await ana.ask(call="hint")
                    assert await ana.submit(usual(ana.now)) is None
                    continue
                await jo.ask(do="hint")
                player = next(
                    each
                    for each in (room.keyboard, room.guests[1].player)
                    if room.lobby(each).yours
                )
                room.submit(player, room.revision, usual(room.snapshot(player))).checked()
            # One who comes late is sent the whole log.
            everyone.append(await connect(name="Kit", stations=["comms"]))
        the_gms = repr(wire.to_json(room.snapshot(room.keyboard)))
    assert "Widowmaker" in the_gms
    assert "the cook did it" in the_gms
    secrets = [str(SEED), "the cook did it", "widowmaker", "prowler", "our-own-folder"]
    secrets += [clue.text[:30] for clue in scenario.clues]
    secrets += [guest.digest for guest in room.guests]
    for device in everyone:
        heard = "".join(device.heard).lower()
        tokens = [each.token for each in everyone if each.token and each is not device]
        assert "resolute" in heard
        assert [each for each in secrets + tokens if each.lower() in heard] == []


@pytest.fixture(autouse=True)
def the_same_marks(monkeypatch):
    """A phone's confirm marks are salted at random, which would make any two pages differ."""
    monkeypatch.setattr(state, "secrets", SimpleNamespace(token_hex=lambda _: ""))


async def forecast_shown(device):
    await until(lambda: "data-forecasting" not in (device.html or ""))


async def heard_at(station, kind, game, orders):
    """What one of blue's stations is sent while red gives these orders, less the revisions."""
    with serving(game) as server:
        async with devices(server) as connect:
            enemy = await connect(ship="red", stations=["captain", "helm"])
            rest = [each for each in STATIONS if each != station or kind == "display"]
            await connect(ship="blue", stations=rest)
            if kind == "phone":
                device = await connect.phone("Ana", f"blue/{station}")
            else:
                device = await connect(kind, name="Ana", ship="blue", stations=[station])
            server.room.begin()
            await settled(server.room, enemy, device)
            await forecast_shown(device)
            device.heard.clear()
            for order in orders:
                assert await enemy.submit(order) is None
                await settled(server.room, enemy, device)
                await forecast_shown(device)
            return re.sub(r"\b\d{13}\b", "REVISION", "".join(device.heard))


async def can_tell(station, kind, set_up, one, other):
    heard = [await heard_at(station, kind, set_up(), orders) for orders in (one, other)]
    return heard[0] != heard[1]


KINDS = ["terminal", "phone", "display"]
TRADES = [o.Trade("red", "captain", 1)], [o.Trade("red", "captain", 4)]


@pytest.mark.parametrize("kind", KINDS)
async def test_a_sealed_trade_changes_no_byte_for_the_other_crew(kind):
    assert not await can_tell("captain", kind, lambda: game_of(red="human"), *TRADES)


@pytest.mark.parametrize("kind", KINDS[:2])
@pytest.mark.parametrize(("station", "told"), [("captain", True), ("tactical", False)])
async def test_a_predicted_trade_reaches_only_the_stations_that_the_rule_tells(kind, station, told):
    def predicted():
        game = go(game_of(red="human", rules={"full_bridge": True}), "blue", "action")
        game.answer(o.Predict("blue", "science", "red"))
        roll(game, 2)
        return go(game, "red", "initiative")

    assert await can_tell(station, kind, predicted, *TRADES) == told


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("cloaked", [True, False])
async def test_a_move_changes_no_byte_if_the_ship_is_cloaked(kind, cloaked):
    def at_the_helm():
        marks = (bundled_marks()["cloaked"],) if cloaked else ()
        return go(game_of(red(marks=marks), red="human"), "red", "movement")

    moves = ([o.Move("red", "helm", "red", step), o.EndPhase("red", "helm")] for step in (-1, 1))
    assert await can_tell("tactical", kind, at_the_helm, *moves) != cloaked
