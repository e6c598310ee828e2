"""The away mission's numbered rules. The pilot is an expert with +0 in all that attacks."""

import pytest

from bridge.core.errors import Refused
from bridge.core.seeded import Stream
from bridge.game.flow import GoOn
from bridge.game.game import Game
from bridge.scenes.away import ai
from bridge.scenes.away import records as f
from bridge.scenes.away.records import Act, GmMove, TakeOption, Train
from bridge.scenes.stage import Adjust, EndScene
from tests.helpers.away_missions import CULTIST, POST, TASK, detail, dice, mission, script, stage_of

SHOOT, STRIKE = Act("volley", 0), Act("melee", 0)
COVER, DEFEND, ATTACK = Act("cover"), Act("defend"), GmMove("attack", 0)


def away(*team, **keys):
    stage = stage_of(mission(*team, **keys))
    return stage, stage.ground.team[0], stage.ground.foes[0]


def signaller(profile, **keys):
    return away("comms", crew=f"[officers.away]\n{profile}", **keys)


def tried(events):
    return next(event for event in events if isinstance(event, f.CheckRolled))


def legal(stage):
    return list(stage.prompt().legal())


def test_officers_go_down_as_they_are():
    _, sato, _ = away("science")
    assert (sato.modifiers["intelligence"], sato.modifiers["strength"]) == (1, 0)
    assert [sato.skill(key) for key in ("science", "medicine", "tactics")] == [2, 1, -1]
    assert sato.health == 7


@pytest.mark.parametrize(
    ("total", "result"), [(20, "success"), (19, "cost"), (13, "cost"), (12, "miss")]
)
def test_1_a_d20_roll(total, result):
    stage, vale, _ = away()
    assert tried(script(stage, SHOOT, total - 7)).result == result
    assert vale.experience == (result == "miss")
    assert (stage.prompt().kind == "move") == (result == "miss")


@pytest.mark.parametrize(
    ("faces", "result"), [((5, 5), "success"), ((4, 5), "cost"), ((3, 4), "cost"), ((3, 3), "miss")]
)
def test_1_a_2d6_roll(faces, result):
    stage, marlowe, _ = away("captain", ambush=7)
    assert tried(script(stage, faces)).result == result
    assert marlowe.experience == (result == "miss")


@pytest.mark.parametrize(
    ("moves", "move"),
    [
        ([], GmMove("attack", 1)),
        (["danger"], GmMove("danger")),
        (["ammunition"], GmMove("ammunition")),
    ],
)
def test_1_the_gms_move_is_the_oppositions_and_comes_from_the_table(moves, move):
    stage, _, _ = away(foes=[CULTIST, POST], moves=moves)
    script(stage, Act("volley", 1), 1)
    assert stage.prompt().side == "opposition"
    assert ai.choose(stage, Stream(1, "")) == move


def test_1_only_the_players_roll_even_an_enemys_damage():
    stage, _, _ = away()
    script(stage, SHOOT, 1, ATTACK)
    assert [(pool.owner, pool.sides) for pool in stage.prompt().pools] == [(stage.seat, 8)]


def test_1_the_gm_may_cost_a_shot_or_change_no_number():
    stage, vale, _ = away()
    script(stage, STRIKE, 1, GmMove("ammunition"), STRIKE, 1, GmMove("aloud"))
    assert (vale.ammunition, vale.health) == (2, 7)


def test_2_an_attack_adds_bonus_modifier_skill_and_armor_class():
    stage, _, foe = signaller('class = "warrior"\nmodifiers.dexterity = 2\nskills.combat = 3')
    assert tried(script(stage, SHOOT, 10, 4)).total == 10 + 1 + 2 + 3 + 7
    assert foe.health == 40 - (4 + 2)


@pytest.mark.parametrize(
    ("answers", "dealt", "health"),
    [
        ((13, TakeOption("clean"), 5), 5, 7),
        ((13, TakeOption("press"), 5, 4), 7, 4),
        ((6, 5, 4), 5, 4),
    ],
)
def test_2_melee(answers, dealt, health):
    stage, vale, foe = away()
    script(stage, STRIKE, *answers)
    assert (40 - foe.health, vale.health) == (dealt, health)


def test_2_both_hit_even_if_the_foe_falls():
    stage, vale, _ = away(foes=[CULTIST])
    script(stage, STRIKE, 6, 6, 4)
    assert (stage.outcome, vale.health) == ("won", 4)


@pytest.mark.parametrize(
    ("answers", "dealt", "shots", "waiting"),
    [
        ((13, 5), 5, 2, "turn"),
        ((6, TakeOption("half"), 5), 2, 2, "turn"),
        ((6, TakeOption("half"), 1), 1, 2, "turn"),
        ((6, TakeOption("ammunition"), 5), 5, 1, "turn"),
        ((6, TakeOption("danger"), 5), 5, 2, "save"),
    ],
)
def test_2_volley(answers, dealt, shots, waiting):
    stage, vale, foe = away()
    script(stage, SHOOT, *answers)
    assert (40 - foe.health, vale.ammunition, stage.prompt().kind) == (dealt, shots, waiting)


def test_2_the_last_shot_cannot_be_doubled_or_followed():
    stage, _, _ = signaller("ammunition = 1")
    script(stage, SHOOT, 6)
    assert legal(stage) == [TakeOption("half"), TakeOption("danger")]
    script(stage, TakeOption("half"), 2)
    assert stage.why_not(SHOOT) == "out of ammunition"


def guarded(face):
    """The pilot defends, and then 9 damage is on its way to the engineer."""
    stage, _, _ = away("helm", "engineering")
    script(stage, DEFEND, face, SHOOT, 1, ATTACK, 8)
    return stage, *stage.ground.team


def test_3_a_success_gives_three_different_options():
    stage, vale, brandt = guarded(20)
    script(stage, TakeOption("riposte"))
    assert TakeOption("riposte") not in legal(stage)
    script(stage, TakeOption("halve"), TakeOption("step_in"))
    assert (vale.health, brandt.health, stage.ground.foes[0].health) == (5, 7, 39)


def test_3_a_cost_gives_one_and_an_opening_is_for_one_roll():
    stage, vale, brandt = guarded(13)
    brandt.health = 20
    script(stage, TakeOption("opening", 1))
    assert (vale.guard, brandt.health) == (0, 13)
    totals = [tried(script(stage, COVER, SHOOT, 15, 1)).total for _ in range(2)]
    assert totals == [23, 22]


def test_3_options_keep_until_the_next_turn():
    stage, vale, _ = guarded(13)
    script(stage, TakeOption("wait"))
    assert vale.guard == 1
    script(stage, COVER)
    assert vale.guard == 0


def test_3_cover_takes_two_from_an_attack():
    stage, vale, _ = away("helm", "engineering")
    script(stage, DEFEND, 13, SHOOT, 1, ATTACK)
    vale.in_cover = True
    script(stage, 4, TakeOption("step_in"))
    assert vale.health == 7 - (5 - 2 - 2)


@pytest.mark.parametrize(("station", "bonus"), [("science", 2 + 1 - 2), ("captain", -1 + 0 - 2)])
def test_4_a_skill_check_trained_and_untrained(station, bonus):
    stage, _, _ = away(station, task=TASK)
    assert tried(script(stage, Act("task"), (3, 3))).total == 6 + bonus


def test_4_an_ambush():
    stage, _, _ = away("comms", "captain", "tactical", ambush=7)
    script(stage, (1, 1), (3, 4), (6, 6), GmMove("aloud"))
    assert stage.prompt().officer == "captain"
    assert legal(stage) == [DEFEND, COVER, Act("retreat")]
    script(stage, COVER)
    assert (stage.prompt().officer, SHOOT in legal(stage)) == ("tactical", True)
    script(stage, COVER)
    assert (stage.turn, stage.prompt().officer) == (2, "comms")
    script(stage, COVER)
    assert SHOOT in legal(stage)


def test_4_a_task_wins_the_scene_and_its_cost_is_a_saving_throw():
    stage, _, _ = away("science", task=TASK | {"successes": 2})
    script(stage, Act("task"), (3, 3), TakeOption("wits"), 20, Act("task"), (6, 6))
    assert stage.outcome == "won"


def test_4_first_aid_raises_the_fallen_once():
    stage, _, _ = away("science", "helm")
    script(stage, Adjust("helm/health", 0), Act("aid", 1), (6, 6))
    assert (stage.ground.team[1].health, stage.prompt().officer) == (3, "helm")
    assert Act("aid", 1) not in legal(stage)


@pytest.mark.parametrize(
    ("answers", "health", "finer"),
    [(((4, 4),), 7, "withdrew"), (((3, 3), 4), 4, "withdrew"), (((3, 3), 8), 0, "")],
)
def test_4_a_retreat(answers, health, finer):
    stage, vale, _ = away()
    script(stage, Act("retreat"), *answers)
    assert (stage.outcome, stage.finer_outcome(), vale.health) == ("lost", finer, health)


def test_the_team_pulls_out_after_the_last_round():
    stage, _, _ = away(rounds=2)
    script(stage, COVER, COVER)
    assert stage.finer_outcome() == "withdrew"


@pytest.mark.parametrize(("answers", "health"), [((16,), 7), ((9, 5), 5), ((8, 5), 2)])
def test_5_a_save_number_of_16_is_plus_4(answers, health):
    stage, vale, _ = away(danger={"save": "physical"})
    script(stage, SHOOT, 1, GmMove("danger"))
    assert vale.save("physical") == 16
    assert tried(script(stage, TakeOption("stamina"), *answers)).total == answers[0] + 4
    assert (vale.health, vale.armour, stage.prompt().kind) == (health, 6, "turn")


def test_5_the_attribute_is_the_players_choice():
    stage, _, _ = away()
    script(stage, SHOOT, 1, GmMove("danger"))
    assert tried(script(stage, TakeOption("wits"), 10)).total == 10 + 8 + 1


@pytest.mark.parametrize(
    ("dexterity", "armour", "lost", "worn"),
    [(0, 9, 3, 4), (1, 9, 3, 3), (-1, 9, 3, 5), (0, 1, 3, 1), (0, 0, 7, 0)],
)
def test_6_seven_damage_against_ac_5(dexterity, armour, lost, worn):
    stage, quill, _ = signaller(
        f"armour_class = 5\narmour = {armour}\nmodifiers.dexterity = {dexterity}"
    )
    script(stage, STRIKE, 1, ATTACK, 6)
    assert (7 - quill.health, armour - quill.armour) == (lost, worn)


def test_6_armour_never_gains_from_dexterity():
    stage, quill, _ = signaller("modifiers.dexterity = 3")
    script(stage, STRIKE, 1, ATTACK, 6)
    assert quill.armour == 6


def test_7_two_1d6_claws_at_plus_4_deal_1d6_plus_5():
    (foe,) = detail("away", foes=[POST | {"hit_dice": 4, "attacks": ["1d6", "1d6"]}]).foes
    assert str(foe.damage) == "1d6+5"


def test_8_a_warrior_evades_one_hit_a_fight():
    stage, marlowe, _ = away("captain")
    script(
        stage, STRIKE, 1, ATTACK, 4, TakeOption("take"), STRIKE, 1, ATTACK, 8, TakeOption("evade")
    )
    assert marlowe.health == 6
    script(stage, STRIKE, 1, ATTACK, 8)
    assert marlowe.health == 1


def test_8_an_expert_rerolls_one_failed_skill_check_a_scene():
    stage, sato, _ = away("science", task=TASK)
    script(stage, Act("task"), (1, 1), TakeOption("reroll"), (6, 6))
    assert (stage.ground.progress, sato.experience) == (1, 0)
    script(stage, Act("task"), (1, 1))
    assert (stage.prompt().kind, sato.experience) == ("move", 1)


def test_8_a_psychic_strikes_once_against_the_foes_save():
    stage, quill, foe = away("comms")
    assert tried(script(stage, Act("mind", 0), 7, (3, 4))).total == 7 + 1 + 15 - 10
    assert (foe.health, quill.health) == (32, 6)
    assert stage.why_not(Act("mind", 0)) == "only once a scene"


def test_9_skills_from_packages():
    _, quill, _ = signaller('background = "dockhand"\ntraining = "marine"\nspecialty = "tactics"')
    levels = [quill.skill(key) for key in ("science", "engineering", "combat", "tactics")]
    assert levels == [-1, 0, 1, 1]


def victor(station, **keys):
    stage, officer, _ = away(station, foes=[CULTIST], **keys)
    script(stage, SHOOT, 1, GmMove("aloud"), SHOOT, 20, 6)
    return stage, officer


def test_9_an_expert_with_a_prime_bonus_of_1_gets_4_pips_and_caps_of_1_and_2():
    stage, sato = victor("science")
    assert (sato.level, sato.pips, sato.cap("combat"), sato.cap("science")) == (2, 4, 1, 2)
    script(stage, Train("combat"))
    with pytest.raises(Refused, match="cannot go above 1"):
        script(stage, Train("combat"))
    script(stage, Train("tactics"), Train("tactics"), Train("perception"))
    assert (sato.skill("combat"), sato.skill("tactics"), stage.outcome) == (1, 1, "won")


def test_9_others_get_2_pips_and_the_cap_rises_at_level_3():
    _, marlowe = victor("captain")
    assert marlowe.pips == 2
    marlowe.level = 3
    assert (marlowe.cap("combat"), marlowe.cap("leadership")) == (2, 3)


def test_officers_come_back_with_their_wounds_and_experience():
    game = Game.new(mission(foes=[CULTIST], times=2), 1, desk=True)
    script(game, SHOOT, 1, ATTACK, 4, SHOOT, 20, 6, Train("combat"), Train(), GoOn())
    (vale,) = game.scene.ground.team
    assert game.progress.party.members["helm"].health == vale.health == 4
    assert (vale.level, vale.pips, vale.skill("combat"), vale.attack_bonus) == (2, 2, 1, 1)
    assert (vale.armour, vale.ammunition) == (6, 3)


def test_wounds_count_from_overridden_hit_points_and_a_gms_ending_keeps_them():
    game = Game.new(
        mission("comms", crew="[officers.away]\nhit_points = 12", times=2), 1, desk=True
    )
    script(game, STRIKE, 1, ATTACK, 4, EndScene("won"), GoOn())
    assert (game.progress.party.members["comms"].health, game.scene.ground.team[0].health) == (4, 9)


@pytest.mark.parametrize(
    ("key", "numbers"),
    [
        ("relic-cultist", (1, 4, 7, "1d8+1", 15)),
        ("polar-raider", (2, 8, 5, "1d4+2", 16)),
        ("polar-elite", (3, 12, 4, "1d4+4", 14)),
        ("war-beast", (5, 25, 6, "1d4+9", 13)),
    ],
)
def test_10_the_foes(key, numbers):
    (foe,) = detail("away", foes=[{"foe": key}]).foes
    assert (foe.hit_dice, foe.hit_points, foe.armour_class, str(foe.damage), foe.save) == numbers


def test_10_the_beast_hugs_on_a_melee_roll_of_12_or_less():
    stage, quill, _ = signaller("hit_points = 30", foes=[{"foe": "war-beast"}])
    script(stage, STRIKE, 6, dice(1, 10))
    assert quill.health == 30 - (1 + 9 + 10 - 2)
    script(stage, STRIKE, 7, 1, 1, SHOOT, 1, ATTACK)
    assert [pool.sides for pool in stage.prompt().pools] == [4]


@pytest.mark.parametrize(("faces", "standing"), [((4, 4), 2), ((4, 5), 0)])
def test_10_morale_is_rolled_once_half_have_fallen(faces, standing):
    stage, _, _ = away(foes=[CULTIST | {"count": 4}])
    script(stage, SHOOT, 20, 6, Act("volley", 1), 20, 6, faces)
    assert len(stage.ground.enemies) == standing


def test_the_ai_retreats_from_a_hopeless_fight_and_not_before():
    stage, _, _ = away()
    assert ai.choose(stage, Stream(1, "")) == SHOOT
    script(stage, Adjust("helm/health", 1))
    assert ai.choose(stage, Stream(1, "")) == Act("retreat")
