"""A game above the rules: undo, stations left to officers, settings, names and narration."""

import json
from contextlib import closing

import pytest
from attrs import evolve

from bridge.analysis.export.data import as_json
from bridge.battle import orders as o
from bridge.battle.events import Spoke
from bridge.battle.rules.crew import CREW_ACTIONS, why_no_crew_action
from bridge.battle.scenario import Clue, Intruder
from bridge.content.library import load_scenario
from bridge.core.errors import GameError, Refused
from bridge.core.records import GM, TAGGED, Event
from bridge.core.seating import Seat
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from bridge.game.history import PROGRAM
from bridge.present.narration import narrator
from bridge.present.narration.phrases import phrasebook
from bridge.storage import settings
from bridge.storage.saves import reading, save_list, writing
from tests.helpers.games import AWKWARD_NAMES, duel, game_of, go, play, record, roll, step, story
from tests.helpers.table import BEAM, TUBE, blue, red, scenario, ship

SEEDS = range(4)


MOVE = o.Move("blue", "helm", "blue", 1)
SHOT = o.Fire("blue", "tactical", "red", BEAM, "hull")
END_MOVEMENT, END_ACTION = o.EndPhase("blue", "helm"), o.EndPhase("blue", "captain")


def assert_no_undo(game, reason):
    before = record(game)
    assert reason in game.why_no_undo()
    with pytest.raises(Refused, match=reason):
        game.undo()
    assert record(game) == before


class TestUndo:
    def test_a_new_game_has_nothing_to_undo_or_redo(self):
        assert_no_undo(game_of(), "nothing to undo")
        with pytest.raises(Refused, match="nothing to redo"):
            game_of().redo()

    def test_a_refused_answer_is_not_recorded(self):
        game = game_of()
        with pytest.raises(Refused):
            game.give(END_ACTION)
        assert record(game) == record(game_of())

    def test_undo_and_redo_go_an_order_at_a_time(self):
        game, bands = go(game_of(), "blue", "movement"), []
        game.answer(MOVE)
        game.answer(MOVE)
        for go_on in (game.undo, game.undo, game.redo, game.redo):
            go_on()
            bands.append(game.state.ships["blue"].band)
        assert bands == [4, 3, 4, 5]

    def test_a_new_order_ends_the_redo(self):
        game = go(game_of(), "blue", "movement")
        game.answer(MOVE)
        game.undo()
        game.answer(o.Turn("blue", "helm", "blue"))
        with pytest.raises(Refused, match="nothing to redo"):
            game.redo()

    def test_the_ais_replies_go_and_come_back_with_the_order(self):
        game = go(game_of(), "blue", "movement")
        before = game.head
        game.answer(END_MOVEMENT)
        game.advance()
        after = game.head
        game.undo()
        assert game.head == before < after - 1
        game.redo()
        assert game.head == after

    def test_it_stops_at_a_roll(self):
        game = go(game_of(), "blue", "action")
        game.answer(SHOT)
        roll(game, 1)
        assert_no_undo(game, "the dice have been rolled")

    def test_it_stops_at_a_revealed_secret(self):
        game = go(game_of(clues=(Clue("A wreck"),)), "blue", "action")
        game.answer(o.LuckyBreak("blue", "science"))
        assert_no_undo(game, "a secret has been revealed")

    def test_it_stops_at_revealed_trades_even_before_the_roll(self):
        game = go(game_of(red="human"), "red", "initiative")
        game.answer(o.Trade("red", "captain", 1))
        assert_no_undo(game, "a secret has been revealed")

    @pytest.mark.parametrize("kind", ["initiative", "movement"])
    def test_it_stops_at_a_hand_over(self, kind):
        assert_no_undo(go(game_of(red="human"), "red", kind), "the other side's")

    def test_the_same_dice_fall_after_an_undo(self):
        game = go(game_of(), "blue", "action")
        game.answer(SHOT)
        dice = game.roll()
        game.undo()
        game.answer(o.Scan("blue", "science", "red"))
        roll(game, 0)
        game.answer(SHOT)
        assert game.roll() == dice

    def test_timed_effects_are_as_they_were_across_the_end_of_a_turn(self):
        game = game_of(blue(conditions=("hull",)), rules={"action_order": "high_first"})
        go(game, "blue", "action").answer(o.Speak("blue", "captain", points=3))
        go(go(game, "blue", "initiative"), "red", "action")
        game.answer(o.Fire("red", "tactical", "blue", BEAM, "sensors"))
        roll(game, 5)
        roll(game, *[int(pool.officer != "comms") for pool in game.prompt.pools])
        go(game, "blue", "action")
        game.answer(o.Fire("blue", "tactical", "red", TUBE, "hull", boost=o.Boost(insight=True)))
        roll(game, 0)
        before, was = game.state.copy(), game.state.ships["blue"]
        assert was.officers["comms"].prone

        game.answer(END_ACTION)
        now = game.state.ships["blue"]
        assert (game.state.turn, now.structure) == (3, was.structure - 1)
        assert (len(was.speech_dice), len(now.speech_dice)) == (3, 0)
        game.undo()
        assert game.state == before

    def test_undo_and_redo_survive_a_resume(self, tmp_path):
        path = tmp_path / "game"
        with closing(go(game_of(), "blue", "movement")) as game:
            writing.save_as(game, path)
            game.answer(MOVE)
            game.answer(MOVE)
            game.undo()
        with closing(reading.resume(path)) as game:
            assert game.state.ships["blue"].band == 4
            game.redo()
            assert game.state.ships["blue"].band == 5
            game.undo()
            game.undo()
            game.answer(END_MOVEMENT)
            assert record(reading.read(path)) == record(game)


def officers_orders(played, seed, free_hand=False):
    """Each order that an officer gives before the players have ended the phase, with its step."""
    game = duel(seed)
    mine = game.prompt.actor
    delegated = tuple(station for station in STATIONS if station not in played)
    game.reseat(mine, Seat("human", {}, delegated, free_hand))
    closed = 0
    while not game.over:
        before, order = game.state, game.programs_answer()
        if order is None and isinstance(game.suggestion(), o.EndPhase):
            closed = before.turn if before.phase == "action" else closed
        step(game)
        if isinstance(order, o.Order) and order.ship == mine and closed != before.turn:
            yield order, before.ships[mine], game.state.ships[mine]


@pytest.mark.parametrize(
    "played", [*[(s,) for s in STATIONS], ("helm", "science", "comms")], ids="+".join
)
def test_officers_leave_the_players_their_choices(played):
    given = [found for seed in SEEDS for found in officers_orders(played, seed)]
    assert given
    for order, before, after in given:
        if isinstance(order, o.EndPhase):
            continue
        assert order.officer not in played
        assert after.speech_dice == before.speech_dice, order
        assert not isinstance(order, o.Speak)
        assert all(after.officers[s].courage >= before.officers[s].courage for s in played)
        if after.maneuvers < before.maneuvers:
            moving = isinstance(order, o.Move | o.Turn | o.Spool)
            assert moving or isinstance(order, o.Fire), order
            if "tactical" in played:
                assert moving, order
                assert after.maneuvers >= 2, order
        if len(after.tally.acted) > len(before.tally.acted):
            waiting = [s for s in played if not why_no_crew_action(before, s)]
            assert CREW_ACTIONS - len(after.tally.acted) >= len(waiting), order


def test_a_ship_left_wholly_to_its_officers_needs_no_player():
    game = duel()
    game.reseat(game.prompt.actor, Seat("human", delegated=STATIONS))
    game.advance()
    assert game.over


def test_officers_use_what_is_left_once_the_players_end_the_action():
    game = go(game_of(), "blue", "action")
    game.reseat("blue", Seat("human", delegated=STATIONS[1:]))
    game.give(END_ACTION)
    while (answer := game.programs_answer()) != END_ACTION:
        game.record(answer, PROGRAM)
    game.record(answer, PROGRAM)
    assert [e.ship for e in game.events() if isinstance(e, Spoke)] == ["blue"]
    assert game.prompt.actor == "red"
    assert_no_undo(game, "the dice have been rolled")


def test_undoing_the_end_of_an_action_gives_back_what_the_officers_spent():
    game = go(game_of(blue(fore=1)), "blue", "action")
    game.answer(o.Speak("blue", "comms", points=2))
    go(go(game, "blue", "initiative"), "blue", "action")
    game.reseat("blue", Seat("human", delegated=STATIONS[1:]))
    before = game.state
    game.give(END_ACTION)
    step(game)
    assert game.state != before
    game.undo()
    assert game.state == before


class TestSettings:
    def test_they_persist(self):
        assert settings.load() == (settings.Settings(), None)
        crew = dict(zip(STATIONS, AWKWARD_NAMES, strict=False))
        chosen = settings.Settings("light", False, True, [crew], [["helm"]])
        settings.store(chosen)
        assert settings.load() == (chosen, None)

    @pytest.mark.parametrize("content", [b"", b'{"theme": ', b"[]", b"\xff\x00\x01", b"[" * 9999])
    def test_a_damaged_file_gives_the_defaults_and_is_kept(self, home, content):
        (home / "settings.json").write_bytes(content)
        loaded, warning = settings.load()
        assert loaded == settings.Settings()
        assert "settings.json cannot be read" in warning
        settings.store(loaded)
        assert settings.load() == (loaded, None)
        assert (home / "settings.json.damaged").read_bytes() == content

    def test_a_bad_value_spoils_only_itself(self, home):
        players = [{"helm": "a\x1b[2J", "comms": "Jo", "cook": "Al", "science": 3}, 7]
        data = {"theme": [], "effects": "no", "ascii": True, "players": players, "delegated": [3]}
        (home / "settings.json").write_text(json.dumps(data), "utf-8")
        expected = settings.Settings(ascii=True, players=[{"comms": "Jo"}, {}], delegated=[[]])
        assert settings.load() == (expected, None)

    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
    def test_a_file_from_notepad_is_read(self, home, encoding):
        (home / "settings.json").write_text('{"theme": "light"}', encoding)
        assert settings.load() == (settings.Settings(theme="light"), None)

    def test_unknown_keys_are_kept(self, home):
        (home / "settings.json").write_text(json.dumps({"later": "\ud800"}), "utf-8")
        settings.store(settings.Settings())
        assert json.loads((home / "settings.json").read_text("utf-8"))["later"] == "\ud800"

    def test_a_home_that_cannot_be_written_is_named(self, home):
        home.rmdir()
        home.touch()
        assert settings.load() == (settings.Settings(), None)
        with pytest.raises(GameError, match="settings cannot be saved"):
            settings.store(settings.Settings())


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_names_are_shown_saved_and_exported_as_typed(name):
    battle = evolve(scenario(ship(name, "blue", control="human"), red()), title=name)
    with closing(Game.new(battle, 1)) as game:
        mine = game.prompt.actor
        writing.save_at_home(game)
        game.reseat(mine, Seat("human", {"helm": name}))
        go(game, mine, "action").answer(o.Speak(mine, "helm", name))
    shelved = save_list.latest()
    game = reading.read(shelved.path)
    assert shelved.title == game.state.ships[mine].name == name
    assert game.seating.of(mine).players == {"helm": name}
    assert {f"{name}: Action", f'"{name}"'} <= set(story(game))
    exported = json.loads(as_json(game))
    assert exported["title"] == name
    assert name in [event.get("name") for event in exported["events"]]
    assert name in [event.get("text") for event in exported["events"]]


def test_every_kind_of_event_has_narration():
    events = {cls for cls in TAGGED.values() if issubclass(cls, Event)}
    narrator.load_narration()
    assert events - set(narrator.NARRATORS) == set()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_crowded_battle_is_told_saved_and_exported(seed, tmp_path):
    boarders = (Intruder("a marine", "red", 6, 1, 4), Intruder("a spy", "red", 6, 1, 4, "sabotage"))
    battle = scenario(
        blue(intruders=boarders),
        red(morale=2),
        ship("lurker", "red", hidden=True),
        clues=(Clue("A shadow", "lurker"),),
        turn_limit=5,
    )
    game = play(Game.new(battle, seed, {"blue": "random", "red": "random"}))
    writing.save_as(game, tmp_path / "game")
    game.close()
    assert record(reading.read(tmp_path / "game")) == record(game)
    assert all(story(game, GM))
    assert len(json.loads(as_json(game))["events"]) == len(list(game.events()))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fight_repeats_no_quick_speech_line(seed):
    told = "\n".join(line for line in story(play(duel(seed))) if line.startswith('"'))
    lines = [s for book in phrasebook().values() for shelf in book.values() for s in shelf]
    assert max(map(told.count, lines)) == 1


@pytest.mark.parametrize("station", STATIONS)
def test_one_speaker_repeats_no_line_in_a_long_tour(station):
    for moment in set(phrasebook()[station]) - {"any"}:
        phrases = narrator.Narrator().phrases
        speeches = [phrases.speech(station, moment, 5, str(turn)) for turn in range(45)]
        said = [line for speech in speeches for line in speech]
        assert (len(speeches[0]), len(speeches[-1]), len(set(said))) == (5, 1, len(said))


def test_a_bot_is_told_only_what_its_side_may_know():
    game = Game.new(load_scenario("duel"), 7, {"blue": "commander", "red": "human"})
    assert game.advance() == []
    assert game.state.ships["resolute"].trade.dice > 0
    assert game.prompt.battle.ships["resolute"].trade.dice == 0
    game = game_of(blue(), red(), ship("ghost", "red", hidden=True))
    assert list(game.prompt.battle.ships) == ["blue", "red"]


def test_a_view_for_a_misspelled_side_is_refused():
    with pytest.raises(GameError, match='no side "Blue"; its sides are blue, red'):
        duel().view("Blue")
