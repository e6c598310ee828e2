"""Every rule can be reached by a player: on the 80x24 screen, and in plain mode."""

from functools import partial

import pytest
from attrs import evolve

from bridge.battle import events as e
from bridge.battle import orders as o
from bridge.battle.edits import Begin
from bridge.battle.rules.engine import BattleDecision
from bridge.battle.scenario import Clue, Intruder
from bridge.battle.specs import Aspect
from bridge.core.seating import Seat
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.game.history import PERSON, PROGRAM
from bridge.host.host import Host
from bridge.screens.plain.battle import BattleMenu
from tests.helpers.driver import running
from tests.helpers.games import duel, game_of, go, roll
from tests.helpers.table import BEAM, CUTTER, FREIGHTER, STARBASE, blue, crew, red, scenario, ship

RASH = {"aspects": [Aspect("Leaps before looking", ("initiative", "attack"), ("initiative",))]}
SHAKY = {"aspects": [Aspect("Trusts the first reading", ("scan",), ("attack",))]}
BOARDED = blue(intruders=(Intruder("Boarder", "red", 6, 1, 4),), health={"helm": 3})
BRISTLING = evolve(
    CUTTER,
    structure=99,
    fore=99,
    aft=99,
    weapons=tuple(evolve(CUTTER.weapons[BEAM], name=f"Gun {n}") for n in range(12)),
)


def at(kind, *ships, prone=(), **more):
    game = go(game_of(*ships, **more), "blue", kind)
    for station in prone:
        officer = game.state.ships["blue"].officers[station]
        officer.misses_action = officer.misses_movement = True
    return game


def given(game):
    return [step.answer for step in game.played if step.by == PERSON]


def struck():
    game = at("action", BOARDED)
    game.answer(o.EndPhase("blue", "captain"))
    game.record(game.programs_answer(), PROGRAM)
    roll(game, 3)
    return game


def spoken():
    game = at("action", rules={"paid_speeches": True})
    game.answer(o.Speak("blue", "captain", points=1))
    return game


def last_action():
    game = at("action", blue(), ship("ally", "blue", 2, "right"))
    wreck = game.state.ships["blue"]
    wreck.boxes["structure"], wreck.status, wreck.last_action = 0, "disabled", True
    return game


def rash_helm():
    return at("initiative", blue(crew=crew(helm=RASH), courage={"helm": 2}))


def plain_menu(host):
    now = host.snapshot(host.keyboard)
    return BattleMenu(now.scene, now.decision, partial(host.offer, host.keyboard))


def typed(game, label, words=""):
    """The order that plain mode reads from the number beside a label."""
    menu = plain_menu(Host(game))
    line = next(line for line in menu.lines() if label in line and line[:3].strip().isdigit())
    return menu.order(f"{line[:3].strip()} {words}")


# The position; the keys, where a capital begins a row to move to; plain mode's line; the order.
RULES = {
    "cover the guns": (
        lambda: at("action", prone=["tactical"]),
        "1|For tactical: Beam|enter",
        "captain officer: Fire Beam",
        o.Fire("blue", "captain", "red", BEAM, "hull"),
    ),
    "cover comms from the captain's chair": (
        lambda: at("action", blue(conditions=("comms",)), prone=["comms"]),
        "1|For comms: Escape roll|enter",
        "captain officer: Escape roll (comms)",
        o.Escape("blue", "captain", "comms"),
    ),
    "treat": (
        lambda: at("action", BOARDED),
        "5|Treat|enter",
        "science officer: Treat",
        o.Treat("blue", "science", "helm"),
    ),
    "fight": (
        lambda: at("action", BOARDED),
        "2|Fight Boarder|enter",
        "helm officer: Fight",
        o.Fight("blue", "helm", 0),
    ),
    "spirited defense": (struck, "Spirited|enter", "Spirited", o.Defend("blue", "helm", True)),
    "lucky break": (
        lambda: at("movement", clues=(Clue("A wake astern."),)),
        "o|enter",
        "Lucky Break",
        o.LuckyBreak("blue", "captain"),
    ),
    "claim a value": (
        lambda: at("initiative", blue(crew=crew(values=["Thrift"]), courage={"comms": 1})),
        "o|enter",
        "Claim Value: Thrift",
        o.Claim("blue", "comms", "value"),
    ),
    "turn an aspect": (
        lambda: at("action", blue(crew=crew(tactical=SHAKY), courage={"tactical": 2})),
        "3|x|enter",
        "Fire Beam|hinder",
        o.Fire("blue", "tactical", "red", BEAM, "hull", boost=o.Boost(hindrance=0)),
    ),
    "lift the cap": (
        lambda: at("action", blue(structure=5)),
        "4|right|enter",
        "engineering officer: Repair Structure|lift",
        o.Repair("blue", "engineering", "structure", lift_cap=True),
    ),
    "demand surrender": (
        lambda: at("action", red(morale=2, structure=5)),
        "6|Demand|enter",
        "comms officer: Demand",
        o.Hail("blue", "comms", "red", "surrender"),
    ),
    "withdraw": (lambda: at("movement"), "w|enter", "Spool", o.Spool("blue", "helm")),
    "surrender": (
        lambda: at("action"),
        "1|Surrender|enter|y",
        "Surrender",
        o.Surrender("blue", "captain"),
    ),
    "a last action": (
        last_action,
        "3|enter",
        "Fire Beam",
        o.Fire("blue", "tactical", "red", BEAM, "hull"),
    ),
    "the twelfth weapon": (
        lambda: at("action", blue(spec=BRISTLING)),
        "3|Gun 11|enter",
        "Fire Gun 11",
        o.Fire("blue", "tactical", "red", 11, "hull"),
    ),
    "stand up": (
        lambda: at("action", prone=STATIONS),
        "2|c|enter",
        "helm officer: Stand up",
        o.StandUp("blue", "helm"),
    ),
}


def unaimed(order):
    return evolve(order, aim="hull") if isinstance(order, o.Fire) else order


@pytest.mark.parametrize("rule", RULES)
async def test_a_rule_is_reached_on_the_screen_and_in_plain_mode(rule):
    position, keys, line, order = RULES[rule]
    game = position()
    assert unaimed(typed(game, *line.split("|"))) == order
    async with running(game) as d:
        for key in keys.split("|"):
            await (d.move_to(key) if key[0].isupper() else d.press(key))
    assert order in map(unaimed, given(game))


async def test_the_helms_courage_is_in_sight_beside_speech_dice():
    game = rash_helm()
    game.state.ships["blue"].speech_dice = ("engineering",) * 3
    assert typed(game, "Trade 2", "helm insight").boost == o.Boost(insight=True, officer="helm")
    async with running(game) as d:
        while (
            d.page.controls.order_panel.offer.order.boost.officer != "helm"
            or "c helm's Aspect" in d.text
        ):
            await d.press("c")
        await d.press("x")
        assert "x Hindered  Speech [-]0/3[+]  c helm's Insi" in d.text
        await d.press("enter")
    boost = given(game)[0].boost
    assert (boost.officer, boost.insight, boost.hindrance) == ("helm", True, 0)


async def test_the_helms_aspect_is_turned_on_initiative_without_spending_courage():
    game, turned = rash_helm(), o.Boost(hindrance=0, officer="helm")
    assert typed(game, "Trade 2", "hinder").boost == turned
    async with running(game) as d:
        await d.press("x", "enter")
    assert given(game)[0].boost == turned


def test_a_gm_allows_an_aspect_on_any_roll_in_plain_mode():
    setting = scenario(blue(crew=crew(tactical=SHAKY)))
    game = Game.new(setting, 1, {"blue": "gm", "red": "gm"}, desk=True)
    if not isinstance(game.prompt, BattleDecision):
        game.answer(Begin())
    shot = typed(go(game, "blue", "action"), "Fire Beam", "aspect")
    assert shot.boost == o.Boost(aspect=0, any_roll=True)


async def test_a_paid_speech_says_its_price():
    game = spoken()
    assert any("Speech (1 Maneuver)" in line for line in plain_menu(Host(game)).lines())
    async with running(game) as d:
        await d.press("s")
        assert "Make a Speech (1 Maneuver)" in d.text
        await d.press("enter")
    assert game.state.ships["blue"].maneuvers == 1


@pytest.mark.parametrize(
    ("spooled", "band", "words"),
    [
        ((), 7, "half spooled"),
        ((0,), 7, "jumps at the turn's end"),
        ((0,), 5, "needs range 3 or more"),
    ],
)
async def test_the_helm_is_told_what_a_withdrawal_still_needs(spooled, band, words):
    game = at("movement", red(band=band))
    game.state.ships["blue"].spooled = spooled
    async with running(game) as d:
        await d.press("w")
        assert words in d.text


async def test_a_last_action_is_called_one():
    async with running(last_action()) as d:
        assert "disabled, one Action left" in d.text


async def test_a_prone_gunner_is_told_of_cover():
    async with running(at("action", prone=["tactical"])) as d:
        await d.press("3")
        assert "have another station cover" in d.text


async def test_a_long_title_is_shown_whole():
    game = at("action")
    game.state.title = "The Last Examination"
    async with running(game) as d:
        await d.press("tab")
        assert "The Last Examination" in d.text


@pytest.mark.parametrize(
    "position",
    [
        lambda: game_of(blue(spec=FREIGHTER)),
        lambda: game_of(blue(spec=STARBASE)),
        lambda: game_of(blue(minor=True)),
        lambda: game_of(blue(), ship("ally", "blue", 2, "right")),
        lambda: at("movement", prone=STATIONS),
    ],
    ids=["unarmed", "immobile", "minor", "two ships", "all prone"],
)
async def test_enter_alone_takes_an_odd_ship_through_a_turn(position):
    game = position()
    async with running(game) as d:
        for _ in range(40):
            if game.state.turn == 1 and not game.over:
                await d.press("y" if d.on == "Confirm" else "enter")
    assert game.over or any(isinstance(x, e.TurnBegan) and x.turn == 2 for x in game.events())


@pytest.mark.parametrize("played", [("captain", "helm", "tactical"), ("helm",)])
async def test_a_solo_turn_is_at_most_fifteen_keys(played):
    game, keys = duel(), 0
    left = tuple(station for station in STATIONS if station not in played)
    game.reseat(game.prompt.actor, Seat("human", {}, left))
    async with running(game) as d:
        while game.state.turn == 1 and keys < 30:
            await d.press("enter")
            keys += 1
    assert keys <= 15
