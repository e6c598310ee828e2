"""Forecasts against real play, what they may know, and the instruments that show them."""

from statistics import fmean

import pytest
from attrs import evolve

from bridge.ai.levels.autoplay import play_out
from bridge.ai.levels.index import LEVELS
from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.effects import Effect, Mark
from bridge.battle.rules import engine, weapons
from bridge.battle.state import Sighting
from bridge.core.dice import Rolled
from bridge.core.seating import Seat
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE, Player
from bridge.host.requests import Response
from bridge.host.tutorial.lessons import TUTORIALS
from bridge.present.battle import forecasts
from bridge.present.battle.course import Course
from bridge.present.battle.forecast_book import ForecastBook
from bridge.present.battle.turn_damage import Blow, damage_of, waiting_shot
from tests.helpers import twisted_games
from tests.helpers.games import duel, game_of, go
from tests.helpers.hosts import settle, submit
from tests.helpers.table import BEAM, FREIGHTER, TUBE, blue, red, ship
from tests.helpers.twists import FLARE

FULL_WORK = forecasts.WORK
HOLD, TRADE = Course("blue"), o.Trade("blue", "captain", 2)
CLOAK = Mark("Cloak", (Effect("hides"),))
MINES = """
[[terrain]]
name = "Mines"
bands = "4-5"
triggers = [
  { when = "enters", do = [{ damage = 1 }] },
  { when = "turn_end", do = [{ structure = -2 }] },
]
"""


@pytest.fixture
def in_full(few_playouts, monkeypatch):
    monkeypatch.setattr(forecasts, "WORK", FULL_WORK)


def host_at(kind, game=None):
    return Host(go(game or game_of(), "blue", kind))


def instrument(host, station, selected=None):
    """A station's instrument, with all the forecasts that it wants."""
    decision = host.snapshot(TABLE).decision
    book, blank = ForecastBook(decision), decision.instruments[station][""]
    for subject in book.wanted(selected, [blank]):
        book.add(subject, host.forecast(TABLE, subject))
    assert not book.wanted(selected, [blank])
    return book.filled(blank, selected)


def hits_in_the_rest_of_the_turn(battle, seed):
    battle, turn, hits = battle.copy(), battle.turn, []
    for _, events in play_out(battle, seed, lambda _: LEVELS["commander"]):
        hits += [each for each in events if isinstance(each, e.Hit)]
        if battle.turn > turn:
            break
    return hits


@pytest.mark.usefixtures("in_full")
def test_a_forecast_is_what_commanders_then_deal_and_take():
    game = go(duel(), "resolute", "action")
    found = Host(game).forecast(TABLE, None).exchange
    turns = [hits_in_the_rest_of_the_turn(game.state, seed) for seed in range(200)]

    def totals(ship, field):
        return [sum(getattr(hit, field) for hit in hits if hit.ship == ship) for hits in turns]

    taken = totals("resolute", "damage")
    assert found.takes.mean == pytest.approx(fmean(taken), abs=0.5)
    assert found.deals == pytest.approx(fmean(totals("harrow", "damage")), abs=0.5)
    assert found.takes_through == pytest.approx(fmean(totals("resolute", "through")), abs=0.5)
    assert found.deals_through == pytest.approx(fmean(totals("harrow", "through")), abs=0.5)
    assert 0.04 < fmean(each > found.takes.bad for each in taken) < 0.16


def test_a_bad_turn_is_the_damage_that_one_turn_in_ten_passes():
    d10 = Blow("blue", "red", (0, *[0.1] * 10), 0)
    assert damage_of([(1, [d10])]) == (pytest.approx(5.5), 9)
    assert damage_of([(0.5, [d10]), (0.5, [])]) == (pytest.approx(2.75), 8)
    assert damage_of([(1, [d10, d10])]) == (pytest.approx(11), 16)
    assert damage_of([(1, [])]) == (0, 0)


@pytest.mark.parametrize("weapon", [BEAM, TUBE])
@pytest.mark.parametrize("armour", ["", "effects = [{ soak = 2 }]"])
def test_a_shot_counts_by_the_odds_that_its_gunner_is_shown(weapon, armour):
    terrain = f'[[terrain]]\nname = "Dust"\nbands = "7"\n{armour}' if armour else ""
    battle = go(twisted_games.game_with(terrain), "blue", "action").state.copy()
    shot = o.Fire("blue", "tactical", "red", weapon, "hull")
    shown = weapons.odds_of(battle, shot, engine.pool_size(battle, shot))
    engine.apply(battle, shot)
    assert damage_of([(1, [waiting_shot(battle)])]).mean == pytest.approx(shown.damage, abs=1e-3)


def test_the_enemys_courage_and_speech_dice_are_counted():
    def takes(courage, speech_dice):
        game = go(game_of(blue(spec=FREIGHTER)), "blue", "action")
        enemy = game.state.ships["red"]
        enemy.speech_dice = ("captain",) * speech_dice
        for officer in enemy.officers.values():
            officer.courage = courage
        return Host(game).forecast(TABLE, None).exchange.takes.mean

    assert takes(0, 0) < takes(5, 0) < takes(5, 4)


def test_a_kill_by_the_first_volley_takes_the_reply_away():
    whole, failing = (
        host_at("action", game_of(enemy)).forecast(TABLE, None).exchange.takes.mean
        for enemy in (red(), red(fore=0, structure=1))
    )
    assert failing < whole / 2


@pytest.mark.usefixtures("in_full")
def test_the_default_duels_trade_shows_what_shooting_first_buys():
    last, first = Host(duel()).forecast(TABLE, o.Trade("resolute", "captain", 3)).sides
    assert (last.terms, first.terms) == (
        "If you move last and shoot last",
        "If you move first and shoot first",
    )
    assert first.exchange.deals > last.exchange.deals + 0.5
    assert first.exchange.takes.mean < first.exchange.deals


def test_the_helm_that_moves_first_sees_the_reply_that_the_commander_then_makes():
    game = go(game_of(), "red", "initiative")
    game.answer(o.Trade("red", "captain", 4))
    host, course = host_at("movement", game), HOLD.moved("blue", 1)
    before = game.state.copy()
    reply = host.forecast(TABLE, course).reply
    assert game.state == before
    assert reply.moves
    submit(host, Response(course)).checked()
    settle(host)
    for key, was in reply.battle.ships.items():
        assert (game.state.ships[key].band, game.state.ships[key].facing) == (was.band, was.facing)


def unarmed(text, kind="movement", enemys_maneuvers=0):
    """Two ships that cannot shoot, so that all their damage comes from the scenario."""
    game = go(twisted_games.game_with(text), "blue", kind)
    for each, maneuvers in zip(game.state.ships.values(), (4, enemys_maneuvers), strict=True):
        each.spec, each.salvos, each.maneuvers = evolve(each.spec, weapons=()), [], maneuvers
    return Host(game)


def test_the_chart_counts_the_way_to_each_band_and_the_turns_end_there():
    chart = instrument(unarmed(MINES + FLARE), "helm")
    takes = {band: each.takes for band, each in chart.estimates.items()}
    expected = {1: 3, 2: 3, 3: 0, 4: 3, 5: 4, 6: 2, 7: 2}
    assert takes == {band: (pytest.approx(n), n) for band, n in expected.items()}


def test_damage_in_the_enemys_likely_move_is_counted():
    game = go(twisted_games.game_with(MINES), "blue", "movement")
    game.state.ships["blue"].maneuvers, game.state.ships["red"].maneuvers = 0, 6
    found = Host(game).forecast(TABLE, HOLD)
    assert found.reply.battle.ships["blue"].band in (4, 5)
    assert found.exchange.takes.mean >= found.exchange.threats["red"].mean + 3 - 1e-6


def test_a_trade_counts_a_strike_that_cannot_be_dodged():
    forecast = unarmed(FLARE.replace("1-2", "1-8"), "initiative").forecast(TABLE, TRADE)
    assert [side.exchange.takes.bad for side in forecast.sides] == [3, 3]


def test_each_column_of_the_chart_is_the_plotted_course_but_to_that_band():
    host, turned = host_at("movement"), HOLD.turned("red")
    chart = instrument(host, "helm", turned.moved("blue", 1))
    # The turn has taken one of the two Maneuvers.
    assert [*chart.estimates] == [2, 3, 4]
    for band, estimate in chart.estimates.items():
        exchange = host.forecast(TABLE, turned.moved("blue", band - 3)).exchange
        assert estimate == (exchange.deals, exchange.takes)
    assert chart.estimates[3].deals > chart.estimates[4].deals == 0


def test_moving_along_a_finished_chart_asks_for_nothing_more():
    decision = host_at("movement").snapshot(TABLE).decision
    book, chart = ForecastBook(decision), decision.instruments["helm"][""]
    assert book.filled(chart, HOLD).awaited == (*range(1, 9),)
    for subject in book.wanted(HOLD, [chart]):
        book.add(subject, None)
    assert book.wanted(HOLD.moved("blue", 1), [chart]) == []
    assert book.wanted(HOLD.turned("blue"), [chart])[0] == HOLD.turned("blue")


def test_the_captains_plot_has_each_enemys_part_and_none_for_one_that_has_acted():
    fleet = game_of(red(), blue(), ship("raider", "red", 6), ship("hulk", "red", spec=FREIGHTER))
    host = host_at("action", fleet)
    plot, whole = instrument(host, "captain"), host.forecast(TABLE, None).exchange
    assert [each.ship for each in plot.order if each.is_a_threat] == ["raider", "hulk"]
    assert plot.threats["raider"].mean > 3
    assert plot.threats["hulk"] == plot.threats["red"] == (0, 0)
    assert whole.takes.mean >= plot.threats["raider"].mean


def every_forecast(game_for, player=TABLE):
    """The forecasts of a trade, a course and an Action. `game_for` gives each decision's game."""
    asked = {"initiative": TRADE, "movement": HOLD.moved("blue", 1), "action": None}
    found = [Host(game_for(kind)).forecast(player, order) for kind, order in asked.items()]
    assert all(each.exchange.takes.mean for each in found)
    return [(each.exchange, each.sides, each.text) for each in found]


def test_a_secret_trigger_changes_no_forecast():
    secret = """
    triggers = [
      { when = "hit", ship = "red", do = [{ damage = 2, ship = "blue" }, { damage = 2 }] },
      { when = "enters", ship = "blue", do = [{ damage = 2 }] },
      { when = "turn_end", ship = "blue", do = [{ damage = 2 }] },
    ]
    """
    assert every_forecast(lambda kind: go(twisted_games.game_with(secret), "blue", kind)) == (
        every_forecast(lambda kind: go(twisted_games.game_with(""), "blue", kind))
    )


def test_a_hidden_ship_and_the_games_seed_change_no_forecast():
    def with_a_secret(kind):
        game = game_of(blue(), red(), ship("lurker", "red", arrives=2))
        return go(Game(99, game.steps, game.seating, game.head), "blue", kind)

    assert every_forecast(with_a_secret) == every_forecast(lambda k: go(game_of(), "blue", k))


def test_a_sealed_trade_changes_no_forecast():
    def after(*sealed):
        game = game_of(red="human")
        for dice in sealed:
            engine.apply(game.state, o.Trade("red", "captain", dice))
        return Host(game).forecast(Player("crew", "blue", ("captain",)), TRADE)

    assert after(0) == after(5) == after()


@pytest.mark.parametrize("level", ["rough", "nothing"])
def test_figures_that_are_not_shown_change_no_forecast_and_the_enemy_still_fires(level):
    def game_for(kind, *, is_spent):
        game = go(game_of(), "blue", kind)
        game.seating = evolve(game.seating, seats=game.seating.seats | {"red": Seat(shown=level)})
        enemy = game.state.ships["red"]
        game.state.desk = True
        enemy.boxes["structure"] -= 3 if is_spent else 1
        if is_spent:
            enemy.maneuvers, enemy.salvos, enemy.officers["tactical"].courage = 0, [0, 0, 0], 0
        return game

    guest = Player("crew", "blue", ("captain", "helm"))
    assert every_forecast(lambda kind: game_for(kind, is_spent=True), guest) == (
        every_forecast(lambda kind: game_for(kind, is_spent=False), guest)
    )


def test_where_a_cloaked_ship_has_gone_changes_no_forecast():
    def game_for(kind, band):
        game = go(game_of(), "blue", kind)
        enemy = game.state.ships["red"]
        enemy.marks, enemy.band = (CLOAK,), band
        enemy.last_seen = Sighting(7, "left", {**enemy.boxes}, {})
        return game

    assert every_forecast(lambda k: game_for(k, 7)) == every_forecast(lambda k: game_for(k, 1))


def test_a_course_or_a_trade_that_is_refused_has_no_forecast():
    assert host_at("movement").forecast(TABLE, HOLD.moved("blue", 5)) is None
    assert host_at("initiative").forecast(TABLE, evolve(TRADE, dice=99)) is None


@pytest.mark.parametrize("title", TUTORIALS)
def test_a_tutorials_first_trade_assumes_the_dice_that_the_enemy_then_rolls(title):
    host = Host(TUTORIALS[title].new_game())
    settle(host)
    trades = [each for each in host.snapshot(TABLE).decision.offers if each.kind == "trade"]
    offers = [*trades, host.offer(TABLE, trades[3].order, {"courage": "insight"})]
    submit(host, trades[3].order).checked()
    settle(host)
    events = (event for each in host.game.played for event in each.events)
    rolled = next(
        x.pool.size for x in events if isinstance(x, Rolled) and x.pool.owner == "sparrow"
    )
    assert {each.choice("rival").picked for each in offers} == {str(rolled)}
