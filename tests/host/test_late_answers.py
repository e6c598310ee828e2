"""What was chosen before the game moved on is refused, however far it has moved."""

import pytest

from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.content.library import load_playable
from bridge.core.errors import Refused
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER, Player
from tests.helpers.desks import begun, third
from tests.helpers.games import go, step
from tests.helpers.table import blue, red


def test_an_order_at_a_ship_that_was_hidden_meanwhile_is_refused():
    host = Host(go(begun(blue(), red(), third()), "blue", "action"))
    then = host.revision
    host.submit(GAME_MASTER, then, d.Hide("third")).checked()
    scientist = Player("crew", "blue", ("science",))
    assert host.submit(scientist, then, o.Scan("blue", "science", "third")).refusal


def test_what_arrives_after_an_episodes_battle_has_ended_is_refused():
    game = Game.new(load_playable("salt-and-iron"), 1, desk=True)
    while game.scene.KIND != "battle" or game.prompt.kind != "initiative":
        step(game)
    host, ship = Host(game), game.progress.party.id
    then, trade = host.revision, o.Trade(ship, "captain", 0)
    captain = Player("crew", ship, ("captain",))
    host.submit(GAME_MASTER, then, d.EndBattle()).checked()
    assert game.prompt.kind == "interlude"
    assert host.submit(captain, then, trade).refusal
    with pytest.raises(Refused):
        host.offer(captain, trade, {})
    with pytest.raises(Refused):
        host.hint(captain)
