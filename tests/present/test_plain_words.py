"""What players are told of endings, warnings, refits and Taunts, whichever screen they use."""

import pytest

from bridge.battle import orders as o
from bridge.battle.effects import Effect, Mark
from bridge.content.library import load_ship
from bridge.content.tours import bundled_pack, new_tour
from bridge.game.game import Game
from bridge.host.host import Host
from bridge.host.players import TABLE
from bridge.present.battle.course import Course
from bridge.present.battle.selection import Selection
from bridge.present.battle.view import battle_view
from bridge.present.narration.descriptions import held_triggers_text
from bridge.present.player.likely_orders import with_stations_likeliest
from bridge.present.scenes.tour import refit_text
from tests.helpers import twisted_games as games
from tests.helpers.captains import duel_with
from tests.helpers.games import go, roll

TASK = """
objectives = [{ side = "blue", kind = "task", task = "Cool the core" }]
tasks = [{ name = "Cool the core", side = "blue", successes = 6, turn = 2 }]
"""
FLARE = """
[[triggers]]
when = "turn"
turn = 3
warning = "A flare."
do = [{ damage = 3, bands = "1-4" }]
"""
MOVE = """
[[class.triggers]]
name = "Broadside"
when = "turn_end"
warning = "They run out the guns."
do = [%s]
answers = [{ name = "Jam the fuses", station = "science", successes = 2 }]
"""


def now(game):
    return Host(game).snapshot(TABLE)


def spooled_twice(text):
    """Blue's Movement of turn 2, in which one more spool would bring the jump."""
    game = go(games.game_with(text), "blue", "movement")
    game.answer(o.Spool("blue", "helm"))
    return go(go(game, "blue", "initiative"), "blue", "movement")


def to_the_end(game):
    while not game.over:
        go(game, "red", "action").answer(o.EndPhase("red", "captain"))
    return now(game)


def against(actions):
    return go(games.game_with("", red=MOVE % actions), "blue", "action")


def selection_at(game, station):
    host = Host(game)
    seen = host.snapshot(TABLE)
    return Selection.start(seen.scene, seen.decision, lambda *on: host.offer(TABLE, *on)).go_to(
        station
    )


@pytest.mark.parametrize("text", ["", TASK.replace("turn = 2", "turn = 5")])
def test_a_withdrawal_is_told_as_one(text):
    (game := spooled_twice(text)).answer(o.Spool("blue", "helm"))
    ended = to_the_end(game)
    assert ended.epilogue.sentences()[0] == "Withdrawal."
    assert ended.scene.status == ended.log[-1].text == "Red wins on turn 2: blue has withdrawn."


def test_a_lost_ship_is_the_cause_and_not_its_task():
    game = go(games.game_with(TASK), "red", "action")
    game.state.ships["blue"].boxes.update(fore=0, structure=1)
    game.answer(o.Fire("red", "tactical", "blue", 0, "hull"))
    roll(game, 1)
    ended, cause = now(game), "Red wins on turn 1: blue has no ship left in the fight."
    assert (ended.epilogue.verdict, ended.scene.status, ended.log[-1].text) == (
        "DEFEAT",
        cause,
        cause,
    )


def test_a_missed_deadline_is_still_the_cause():
    assert 'blue failed to finish the task "Cool' in to_the_end(games.game_with(TASK)).scene.status


def test_a_warning_on_bands_says_who_is_clear_of_it_and_who_is_not():
    (warning,) = now(spooled_twice(FLARE)).scene.warnings
    assert warning.clear_text == "red is clear where it is, but not blue."


def test_a_warning_that_lands_after_the_jump_is_not_counted():
    game = spooled_twice(FLARE)
    # With Maneuvers, red would shoot at the drive.
    game.state.ships["red"].maneuvers = 0
    host = Host(game)
    stays, jumps = (host.offer(TABLE, Course("blue", spool=spool), {}) for spool in (False, True))
    assert [each.text for each in jumps.remarks] == ["Jumps before it lands: A flare."]
    assert [host.forecast(TABLE, each.order).exchange.takes.bad for each in (stays, jumps)] == [
        3,
        0,
    ]


@pytest.mark.parametrize(("reach", "is_clear"), [("0-3", True), ("0-4", False)])
def test_no_cursor_starts_on_the_answer_to_a_warning_that_the_ship_is_clear_of(reach, is_clear):
    game = against(f'{{ damage = 8, ship = "other", range = "{reach}" }}')
    science = selection_at(game, "science")
    starts = science.select_default().offer.kind, with_stations_likeliest(science).offer.kind
    assert ("answer_warning" in starts) != is_clear
    assert ("blue is clear where it is." in now(game).scene.warnings[0].text) == is_clear


@pytest.mark.parametrize(
    ("action", "effects", "caution"),
    [
        ("damage = 5", "blue takes 5 damage", "It cuts warned damage by half its dice."),
        (
            "structure = -5",
            "blue loses 5 Structure past its shields",
            "It saves no Structure lost past the shields.",
        ),
    ],
)
def test_an_evade_says_what_it_does_against_a_warning(action, effects, caution):
    rules = "rules = { full_bridge = true }"
    game = games.game_with(rules, red=MOVE % f'{{ {action}, ship = "other" }}')
    seen = now(go(game, "blue", "action"))
    evade = next(each for each in seen.decision.offers if each.kind == "evade")
    assert (seen.scene.warnings[0].effects, evade.caution) == (effects, caution)


def test_an_answer_that_falls_short_is_credited():
    game = against('{ structure = -20, ship = "other" }')
    game.answer(o.AnswerWarning("blue", "science", "Jam the fuses", "red"))
    roll(game, 1)
    credits = {each.station: each.deeds for each in to_the_end(game).epilogue.credits}
    assert credits["science"] == "tried once to answer a warning"


def test_a_move_names_the_weapon_that_it_strikes():
    battle = battle_view(Game.new(duel_with("ysolt", load_ship("cruiser")), 1).state, {})
    weapon = battle.ships["resolute"].known.spec.weapons[0].name
    assert f"as a shot at its {weapon}" in battle.warnings[0].effects
    assert f"as a shot at its {weapon}" in battle.moves[0]


def test_an_objects_triggers_are_among_the_hazards():
    mine = """
    [[objects]]
    name = "Mine"
    band = 5
    structure = 2
    triggers = [{ when = "hit", do = [{ damage = 4, ship = "other" }] }]
    """
    assert now(games.game_with(mine)).scene.hazards == (
        "Mine. When Mine is hit, the attacker takes 4 damage.",
    )


def test_a_taunt_names_its_weapon_and_the_cursor_starts_on_it():
    game = go(games.game_with("rules = { full_bridge = true }"), "blue", "action")
    game.state.ships["blue"].marks = (Mark("Taunted", (Effect("provoked", 1),), 2, other="red"),)
    assert "Taunted by red: fire Tube" in now(game).scene.ships["blue"].notes
    assert selection_at(game, "tactical").select_default().offer.weapon == 1


@pytest.mark.parametrize(("courage", "told"), [(3, 1), (5, 0)])
def test_a_trigger_is_in_the_recap_with_its_effect_or_not_at_all(courage, told):
    knack = '[[class.triggers]]\nname = "Steady"\nwhen = "turn_end"\ndo = [{ courage = 1 }]'
    game = go(games.game_with("", blue=knack), "blue", "action")
    for officer in game.state.ships["blue"].officers.values():
        officer.courage = courage
    host = Host(game)
    host.submit(TABLE, host.snapshot(TABLE).revision, o.EndPhase("blue", "captain"))
    while host.snapshot(TABLE).decision is None:
        host.advance()
    facts = [each.text for each in host.snapshot(TABLE).recap.facts if "Steady" in each.text]
    assert facts == ["Steady. blue gains 1 Courage for each officer."] * told


def test_a_refits_rule_bonus_and_description_each_have_a_line():
    offer = now(Game.new(new_tour(hull="cruiser"), 41)).decision.offers[0]
    rule, bonus, _ = offer.note.splitlines()
    assert (rule[:5], bonus[:21]) == ("When ", "Any 3 bring the bonus")


def test_the_generated_words_of_refits_and_knacks():
    pack = bundled_pack()
    refits = (*pack.refits.values(), *(each.bonus for each in pack.families.values()))
    knacks = (held_triggers_text(each.triggers) for each in pack.knacks.values())
    told = "\n".join([*map(refit_text, refits), *knacks])
    wanted = (
        "at the start of every second turn from turn 1, the nearest enemy",
        "when the ship wins a Hail against another ship,",
        "the ship has 1 more ship action until this turn ends (Guns to spare)",
        "the ship takes 4 dice off attacks against it",
        "aft beams get +2 dice, and aft missiles get +2 damage",
    )
    assert [each for each in wanted if each not in told] == []
    assert ") (" not in told


def test_terrain_is_told_as_filling_its_band():
    game = against('{ terrain = { name = "Mines", effects = [{ soak = 1 }] }, bands = "6" }')
    assert now(game).scene.warnings[0].effects.startswith("band 6 fills with Mines (")
