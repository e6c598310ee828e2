"""A snapshot is plain data, and holds only what its player may see."""

import attrs
import pytest

from bridge.battle import edits as d
from bridge.battle import orders as o
from bridge.battle.rules import secrets
from bridge.battle.scenario import Clue
from bridge.battle.state import Battle, Ship
from bridge.content import library
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import GAME_MASTER, ONLOOKER, TABLE, Player
from bridge.scenes.stage import Stage
from tests.helpers.desks import begun, mustered
from tests.helpers.games import game_of, go
from tests.helpers.table import BEAM, blue, red, ship

CREW = Player("crew", "blue", ("captain", "tactical"))
PLAYERS = [GAME_MASTER, TABLE, CREW, ONLOOKER]
SEED = 7_654_321_987


def leaves(value):
    """Every text and number in it. Anything that is not plain data fails."""
    if attrs.has(type(value)):
        assert not isinstance(value, Battle | Ship | Stage)
        value = [getattr(value, field.name) for field in attrs.fields(type(value))]
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return {leaf for part in value for leaf in leaves(part)}
    assert value is None or isinstance(value, str | int | float), type(value)
    return {value}


def words(snapshot):
    return " ".join(map(str, leaves(snapshot)))


@attrs.define
class ShipWithMore(Ship):
    cargo: str = ""

    def copy(self):
        return ShipWithMore(**attrs.asdict(Ship.copy(self), recurse=False), cargo=self.cargo)


@pytest.mark.parametrize("player", PLAYERS, ids=lambda player: player.role)
def test_a_field_added_to_a_ship_reaches_no_snapshot_until_it_is_listed(player, monkeypatch):
    game = go(begun(), "blue", "action")
    ships = game.state.ships
    for key, each in ships.items():
        ships[key] = ShipWithMore(**attrs.asdict(each, recurse=False), cargo="contraband")
    monkeypatch.setattr(secrets, "Ship", ShipWithMore)
    host = Host(game)
    then = host.revision
    host.submit(GAME_MASTER, then, o.Speak("blue", "captain", points=1)).checked()
    assert game.state.ships["blue"].cargo == "contraband"
    assert "contraband" not in words(host.snapshot(player, then))
    assert game.view("blue").ships["blue"].cargo == ""
    monkeypatch.setattr(secrets, "_EXACT", (*secrets._EXACT, "cargo"))
    assert game.view("blue").ships["blue"].cargo == "contraband"


def with_secrets():
    ghost = ship("Wraith", "green", hidden=True)
    game = begun(blue(), red(), ghost, seed=SEED, clues=(Clue("Look astern"),))
    game.answer(d.Note("It is a trap"))
    return game


@pytest.mark.parametrize("player", PLAYERS, ids=lambda player: player.role)
def test_only_the_gm_sees_hidden_ships_and_notes_and_nobody_the_seed_or_a_clue(player):
    said = words(Host(with_secrets()).snapshot(player))
    assert [secret in said for secret in ("Wraith", "green", "a trap")] == [player.role == "gm"] * 3
    assert str(SEED) not in said
    assert "Look astern" not in said


@pytest.mark.parametrize("player", [TABLE, CREW, ONLOOKER], ids=lambda player: player.role)
@pytest.mark.parametrize("shown", ["rough", "nothing"])
def test_a_veiled_ships_figures_show_nowhere_not_even_in_the_odds(player, shown):
    def snapshot(**wear):
        game = go(begun(blue(), red(**wear)), "blue", "action")
        game.reseat("red", Seat("gm", shown=shown))
        return Host(game).snapshot(player)

    seen = snapshot(fore=1, structure=8)
    assert seen == snapshot(fore=2, structure=11)
    assert seen.scene.ships["red"].exact is None
    assert seen.scene.ships["blue"].exact is not None
    assert (seen == snapshot(fore=0)) == (shown == "nothing")


def test_a_side_sees_its_own_ship_whatever_the_display_shows_of_it():
    game = begun()
    game.reseat("blue", Seat("human", shown="nothing"))
    shown = [
        Host(game).snapshot(player).scene.ships["blue"].detail_level for player in (CREW, ONLOOKER)
    ]
    assert shown == ["exact", "nothing"]


def test_no_ship_shows_until_the_fight_begins():
    assert Host(mustered()).snapshot(ONLOOKER).scene.ships == {}


@pytest.mark.parametrize("player", [TABLE, Player("crew", "red", ("captain",)), ONLOOKER])
def test_a_sealed_trade_shows_to_no_other_side(player):
    def snapshot(dice):
        host = Host(game_of(red="human"))
        then = host.revision
        host.submit(TABLE, then, o.Trade("blue", "captain", dice)).checked()
        return host.snapshot(player, then)

    assert snapshot(0) == snapshot(5)


def test_frames_play_what_has_happened_since_and_end_with_the_log():
    host = Host(go(game_of(), "blue", "action"))
    before = host.snapshot(TABLE)
    host.submit(TABLE, before.revision, o.Fire("blue", "tactical", "red", BEAM, "hull")).checked()
    host.advance()
    now = host.snapshot(TABLE, before.revision)
    assert now.log == (*before.log, *(line for frame in now.frames for line in frame.lines))
    assert any(frame.animation for frame in now.frames)
    assert host.snapshot(TABLE, now.revision).frames == ()


@pytest.mark.parametrize("name", library.files("episode"))
def test_every_snapshot_of_an_episode_is_plain_data(name):
    host, kinds = Host(Game.new(library.load_episode(name), 1)), set()
    now = host.snapshot(TABLE)
    while now.waiting != "over":
        if now.decision and (now.scene.kind, now.decision.kind) not in kinds:
            kinds.add((now.scene.kind, now.decision.kind))
            assert now.scene.title in leaves(now)
        host.advance() or host.submit(TABLE, now.revision, now.decision.suggested.order).checked()
        now = host.snapshot(TABLE, now.revision)
    assert len(kinds) > 3
