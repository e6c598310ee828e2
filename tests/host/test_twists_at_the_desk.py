"""The GM makes triggers, objects and tasks by answering questions."""

from contextlib import suppress
from random import Random

import pytest

from bridge.battle import edits as d
from bridge.battle import trigger_events as t
from bridge.battle.scenario import EMPTY_MAP
from bridge.content.from_battle import scenario_of
from bridge.core.errors import GameError, Refused
from bridge.core.prompts import Over, Roll
from bridge.game.game import Game
from bridge.game.history import PERSON
from bridge.host.desk import commands
from bridge.host.desk.command import TextToShow
from bridge.host.host import Host
from bridge.present.narration.narrator import Narrator
from bridge.present.questions import ChoiceQuestion, NumberQuestion
from tests.helpers.desks import obey
from tests.helpers.games import told
from tests.helpers.hosts import run
from tests.helpers.random_battles import any_legal_order
from tests.helpers.twists import any_twisted_scenario, why_not_a_scenario


@pytest.fixture
def rescue():
    """A rescue with a twist, made at the desk from an empty map."""
    host = Host(Game.new(EMPTY_MAP, 1, desk=True))
    run(host, "Add a ship", "cruiser", "blue", "Regular", "3", "Petrel", "in sight")
    run(host, "Add a ship", "raider", "red", "Regular", "7", "Rook", "hidden")
    run(host, "Add an object", "Halcyon", "Liner", "4", "6", "nobody's", "in sight, and it can")
    task = "Beam them off", "blue", "engineering", "near Halcyon", "0-1", "6", "Yes", "5"
    run(host, "Add a task", *task, "shields lowered", "Done", "They must")
    ambush = "A task advances", "Beam them off", "Reveal", "Rook"
    run(host, "Add a trigger", *ambush, "Add another", "says", "Rook", "Mine, I think.", "Done")
    flare = (
        "A turn begins",
        "3",
        "Deal damage",
        "some bands",
        "1-4",
        "3",
        "the weaker",
        "only damage",
    )
    run(host, "Add a trigger", *flare, "Warn", "The star will flare.", "1", "Done")
    run(host, "Set a reminder", "Ask about the cat", "1")
    return host


def test_the_desk_reads_back_what_has_been_made(rescue):
    assert obey(rescue.game, "See the triggers").lines == (
        'Armed: When "Beam them off" advances:',
        "  - Rook appears",
        '  - Rook says "Mine, I think."',
        "Armed: When turn 3 begins (with a warning 1 turn before):",
        "  - every ship in bands 1-4 takes 3 damage",
        "Armed: When turn 1 begins:",
        '  - the GM is reminded "Ask about the cat"',
    )


def test_saving_the_map_keeps_all_of_it(rescue):
    saved = scenario_of(rescue.game.state, {})
    (task,), (goal,) = saved.tasks, saved.objectives
    assert (task.near, task.range, task.turn, task.lowers_shields) == ("Halcyon", (0, 1), 5, True)
    assert (goal.task, goal.optional, saved.objects[0].ship_class.name) == (
        task.name,
        False,
        "Liner",
    )
    assert [[action.kind for action in each.do] for each in saved.triggers] == [
        ["reveal", "say"],
        ["damage"],
        ["remind"],
    ]


def test_a_reminder_reaches_the_gm_alone_and_a_trigger_can_be_disarmed_or_fired(rescue):
    run(rescue, "Begin the fight")
    assert t.Reminded("Ask about the cat") in rescue.game.steps[-1].events
    run(rescue, "Disarm a trigger", "Turn 3")
    run(rescue, "Fire a trigger", "advances")
    assert rescue.game.state.ships["~rook"].active
    states = [
        line.split(":")[0] for line in obey(rescue.game, "See the triggers").lines if line[0] != " "
    ]
    assert states == ["Spent", "Disarmed", "Spent"]


def test_objectives_alliances_and_house_rules_are_changed(rescue):
    run(rescue, "Add an objective", "blue", "Protect", "Halcyon", "optional")
    run(rescue, "Drop an objective", "Beam them off")
    run(rescue, "Change alliances", "red:", "neutral")
    run(rescue, "Change a house rule", "fired at blind")
    run(rescue, "Change a house rule", "Courage", "7")
    battle = rescue.game.state
    assert [(goal.kind, goal.optional) for goal in battle.objectives] == [("protect", True)]
    assert (battle.neutrals, battle.rules.blind_fire) == (("red",), True)
    assert battle.ships["petrel"].officers["helm"].courage == 7


def test_a_wrong_reply_says_why(rescue):
    with pytest.raises(Refused, match="already a ship or an object called halcyon"):
        run(rescue, "Add an object", "halcyon")
    with pytest.raises(Refused, match='already a task called "beam them off"'):
        run(rescue, "Add a task", "beam them off")
    with pytest.raises(Refused, match="has not begun"):
        run(rescue, "Make something happen")


NEW_COMMANDS = (
    *("add_trigger", "add_trigger", "act", "act", "remind", "triggers", "fire_trigger", "disarm"),
    *("ask_first", "call_off", "add_object", "add_task", "remove_task", "add_objective"),
    *("drop_objective", "alliances", "rules", "drift", "remove", "side", "hide", "reveal"),
)


def any_reply(rng, question):
    if isinstance(question, ChoiceQuestion):
        assert question.options, question.prompt
        # The first option is the one that ends a loop of questions.
        return str(
            rng.choice(
                [0, rng.randrange(len(question.options))]
                if "Done" in question.options
                else range(len(question.options))
            )
        )
    if isinstance(question, NumberQuestion):
        return f"={rng.randint(question.low, min(question.high, question.low + 30))}"
    return rng.choice(["2-3", "4", "9", "A [name]"])


def any_command(rng, game):
    """Answer a random command at random, typing again whatever is refused."""
    kind = rng.choice(NEW_COMMANDS)
    offered = [offer for offer in commands.offers(game) if offer.kind == kind]
    if not offered:
        return []
    questions, meaning = commands.ask(game, rng.choice(offered).order, downloads=False), None
    try:
        while True:
            asked = questions.send(meaning)
            meaning = understood(rng, asked)
    except StopIteration as finished:
        return [] if isinstance(finished.value, TextToShow) else finished.value


def understood(rng, asked):
    for _ in range(20):
        try:
            return asked.read(any_reply(rng, asked.question))
        except GameError:
            continue
    raise Refused("no reply was taken")


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.sampled(4)
def test_whatever_the_gm_answers_the_game_goes_on_and_the_map_can_be_saved(seed):
    rng = Random(seed)
    game = Game.new(any_twisted_scenario(rng, 2), seed, desk=True)
    for _ in range(150):
        waiting = game.waiting
        if rng.random() < 0.3 or isinstance(waiting, Over):
            with suppress(Refused):
                for edit in any_command(rng, game):
                    game.record(edit, PERSON)
        elif isinstance(waiting, Roll):
            game.record(game.roll(), PERSON)
        elif list(waiting.legal()):
            game.record(any_legal_order(rng, waiting), PERSON)
    narrator = Narrator()
    assert all(
        line.text for step in game.played for e in step.events for line in narrator.narrate(e)
    )
    assert any(isinstance(step.answer, d.AddTrigger | d.Act) for step in game.played)
    assert why_not_a_scenario(game.state) == ""


def test_a_trigger_that_was_held_back_is_saved_with_the_map_and_is_no_turns_start_when_fired(
    rescue,
):
    ask = "Have it ask", "Ask me first", "Done"
    run(rescue, "Add a trigger", "A turn begins", "1", "Tell the players", "Boo", *ask)
    run(rescue, "Begin the fight")
    game = rescue.game.copy()
    game.record(d.AllowFiring(False), PERSON)
    assert scenario_of(game.state, {}).triggers[-1].turns == (1, 1)
    later = game.state.copy()
    later.turn = 2
    kept = scenario_of(later, {}).triggers[-1]
    assert (kept.when, kept.do[0].text) == ("gm", "Boo")
    game.record(d.FireTrigger("/3"), PERSON)
    lines = told([event for step in game.played for event in step.events])
    assert [line.text for line in lines[-2:]] == ["† By the GM's ruling.", "Boo"]
