"""Nothing on the display is cut off, overlaps or is too small to read."""

from itertools import combinations, groupby, islice
from random import Random

import pytest
from attrs import evolve

from bridge.content import library
from bridge.core import limits
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.host.together.room import Room
from bridge.present.battle.mission import ChoiceView, WarningView
from bridge.present.board import TourChart
from bridge.screens.together.html.display.layout import map_layout
from tests.helpers.games import duel, play
from tests.helpers.rooms import seated
from tests.helpers.tours import new_tour
from tests.helpers.viewscreens import (
    FULL_HD,
    HD,
    NAMES,
    Television,
    every_scene,
    fleet,
    onlooker,
    pictures_of,
)

CREW = {"Ana": "captain comms", "Bo": "helm", "Cy": "tactical", "Di": "engineering"}
FLARE = WarningView("The star is about to flare.", 3, False, (1, 2, 3), "ships take 4 damage")
BATTERED = {
    "names": [f"{name} of the Seventh Fleet" for name in NAMES],
    "structure": limits.BOXES,
    "conditions": ("engines", "sensors", "hull", "shields"),
    "terrain": ((2, 5), (4, 6)),
}
# Each fleet's bands and more, and its smallest type in pixels on a screen that is 720 high.
FLEETS = {
    "two": ([3, 6], {}, 13),
    "two in one band": ([1, 1], {}, 11),
    "two, battered": ([4, 5], BATTERED, 9),
    "six": ([2, 7, 3, 6, 3, 5], {}, 11),
    "twelve": ([1, 8, 2, 7, 2, 7, 3, 6, 3, 6, 4, 5], {}, 11),
    "twelve in two bands": ([1, 8] * 6, {}, 11),
    "twelve in one band, battered": ([4] * 12, BATTERED, 6),
}


@pytest.fixture(scope="module")
def tv(browser):
    return Television(browser)


def faults(tv, now, least_type=0, sizes=(FULL_HD, HD)):
    found = []
    tv.show_at_rest(now, clock={"left": 90})
    for size in sizes:
        tv.resize(size)
        found += [(size, each) for each in tv.faults(least_type * size[1] / HD[1])]
    return found


def with_scene(now, **changes):
    return evolve(now, scene=evolve(now.scene, **changes))


def test_the_check_finds_what_is_cut_off_overlaps_or_is_too_small(browser):
    tv = Television(browser)
    assert faults(tv, onlooker(seated(duel(), **CREW)[0]), 11) == []
    tv.page.evaluate(
        """() => {
          // The browser's own resize event can come late, and would put these right again.
          fit = place = () => {};
          const [one, other] = document.querySelectorAll(".ship");
          other.style.left = one.style.left;
          document.getElementById("headline").style.fontSize = "400px";
          document.getElementById("call").style.fontSize = "5px";
        }"""
    )
    assert {each.split(":")[0] for each in tv.faults(11)} == {"overlap", "cut off", "5px"}


@pytest.mark.parametrize("name", FLEETS)
def test_a_fleet_fits_with_two_terrains_and_a_warning(tv, name):
    bands, more, least_type = FLEETS[name]
    now = onlooker(seated(fleet(bands, **more), **CREW)[0])
    assert faults(tv, with_scene(now, warnings=(FLARE,)), least_type) == []
    wanted = [ship.name for ship in now.scene.present] + ["Nebula", "Asteroids", FLARE.words]
    assert (len(now.scene.present), [w for w in wanted if w not in tv.text()]) == (len(bands), [])


@pytest.mark.sampled(2)
@pytest.mark.parametrize("size", [(1024, 768), (390, 664), (664, 390), (2560, 1080)])
def test_other_shapes_of_window_cut_nothing_off(tv, size):
    for game in (fleet([3, 6]), fleet([2, 7, 3, 6, 3, 5]), every_scene()):
        assert faults(tv, onlooker(Room(game)), sizes=[size]) == []
        for now in islice(pictures_of(seated(game, **CREW)[0]), 1, 6, 4):
            assert faults(tv, now, sizes=[size]) == []


def test_the_longest_choice_shows_all_its_options(tv):
    words = ("Hold the line and " * 30)[: limits.LINE]
    options = tuple((f"Option {n} {words[:70]}", words) for n in range(limits.OPTIONS))
    now = onlooker(seated(fleet([2, 7] * 6), **CREW)[0])
    assert faults(tv, with_scene(now, choice=ChoiceView("Resolute", words, options))) == []
    assert tv.page.locator("#choice li").count() == limits.OPTIONS


def test_the_longest_speech_and_the_largest_pool_fit(tv):
    now = Host(play(duel(), 60)).snapshot(ONLOOKER)
    told = next(each for each in now.beats if each.beat.kind == "speech")
    (roll,) = told.beat.rolls
    rolls = (roll._replace(rolled=evolve(roll.rolled, faces=(8, 3) * (limits.POOL // 2))),)
    words = ("We have held worse than this. " * 70)[: limits.SPEECH]
    told = told._replace(beat=evolve(told.beat, words=words, rolls=rolls))
    assert faults(tv, evolve(now, beats=(told,)), 6) == []
    assert (words.strip() in tv.text(), tv.page.locator(".die").count()) == (True, limits.POOL)


def test_two_full_crews_fit_in_the_lobby_and_on_their_cards(tv):
    room = Room(duel(red="human"))
    for deck in room.lobby(ONLOOKER).ships:
        for chair in deck.stations:
            room.admit(
                f"{deck.side} {chair.station} Wolfeschlegel"[:24], deck.ship, [chair.station]
            )
    for _ in ("in the lobby", "in play"):
        assert faults(tv, onlooker(room), 8) == []
        assert [guest.name for guest in room.guests if guest.name not in tv.text()] == []
        room.begin()
    assert tv.page.locator("#crew li").count() == 12


def test_each_kind_of_scene_fits_with_its_question_and_options(tv):
    asked_in = set()
    pictures = pictures_of(seated(every_scene(), **CREW)[0])
    scenes = ([*run] for _, run in groupby(pictures, key=lambda now: now.scene_key))
    for now in (run[at] for run in scenes for at in sorted({0, len(run) // 2, len(run) - 1})):
        assert faults(tv, now, 10) == [], now.scene.title
        if asked := now.public_decision:
            wanted = [asked.caller, asked.question, *(option.label for option in asked.options)]
            assert [each for each in wanted if each not in tv.text("#asked")] == []
            asked_in.add(now.scene.kind)
    assert asked_in == {"story", "parley", "away", "quoits"}
    assert "Bo, as Ens. Vale" in tv.text("#epilogue")


def test_a_tours_first_stops_fit_and_its_chart_says_where_the_ship_is(tv):
    marked = []
    for now in islice(pictures_of(seated(Game.new(new_tour(), 41), **CREW)[0]), 5):
        assert faults(tv, now, 7) == [], now.scene.title
        for chart in now.scene.board.elements if now.scene.kind == "tour" else ():
            if isinstance(chart, TourChart) and chart.plot.route:
                here = chart.plot.legs[len(chart.plot.route) - 1][chart.plot.route[-1]]
                marked.append((tv.text("li.here"), f"{here.place} you are here"))
    assert marked
    assert all(shown == wanted for shown, wanted in marked)


@pytest.mark.sampled(16)
@pytest.mark.parametrize("name", [*library.files("scenario"), *library.files("episode")])
def test_a_bundled_game_fits_from_its_lobby_to_its_result(tv, name):
    game = Game.new(library.load_playable(name), 1)
    assert faults(tv, onlooker(Room(game.copy())), 11) == []
    pictures = [*pictures_of(seated(game, Ana="captain")[0])]
    for now in (*pictures[:: 1 + len(pictures) // 8], pictures[-1]):
        assert faults(tv, now, 6) == [], now.status


def are_apart(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.top + one.height, other.top + other.height) - max(one.top, other.top)
    return min(across, down) < 1e-6


def test_no_two_ships_or_captions_are_given_the_same_room():
    rng, whole = Random(8), Host(fleet([1] * 12)).snapshot(ONLOOKER).scene
    for _ in range(500):
        bands = rng.sample(range(1, 9), rng.randint(1, 8))
        ships = {
            key: evolve(ship, band=rng.choice(bands), is_object=rng.random() < 0.2)
            for key, ship in [*whole.ships.items()][: rng.randint(0, 12)]
        }
        spans = (sorted(rng.choices(range(1, 9), k=2)) for _ in range(rng.randint(0, 6)))
        terrain = tuple(rng.choice(whole.terrain)._replace(first=a, last=b) for a, b in spans)
        layout = map_layout(evolve(whole, ships=ships, terrain=terrain, warnings=(FLARE,)))
        boxes = [slot.box for slot in layout.slots] + [box for _, box in layout.captions]
        assert all(are_apart(*pair) for pair in combinations(boxes, 2))
        assert all(
            min(box) > -1e-6 and max(box.right, box.top + box.height) < 100.01 for box in boxes
        )
        for ship, box, _ in layout.slots:
            band = layout.bands[ship.band - 1]
            assert band.left < box.left + box.width / 2 < band.right
        assert len(layout.slots) == len(ships)
