"""The captains' signature moves, and the flagships' phases."""

import asyncio
import tomllib
from collections import Counter

import pytest
from attrs import evolve

from bridge.battle import trigger_events as t
from bridge.battle.orders import AnswerWarning
from bridge.battle.rules import conditions
from bridge.battle.triggers import within
from bridge.content.from_battle import as_toml, scenario_of
from bridge.content.table import read_data
from bridge.content.tour_captains import captain_data, read_captain
from bridge.core.errors import ContentError
from bridge.core.terms import BANDS, STATIONS
from bridge.game.game import Game
from bridge.present.battle.view import battle_view
from bridge.tour import moves
from bridge.tour.state import ReturningEnemy
from tests.helpers import files, tours
from tests.helpers.captains import CAPTAINS, TOUR, duel_with
from tests.helpers.driver import running
from tests.helpers.table import Table
from tests.helpers.twists import _TestShips

CASES = [
    pytest.param(key, ship_class, phase, id=f"{key}-{at}-{phase}")
    for key, captain in CAPTAINS.items()
    for at, ship_class in enumerate(captain.classes)
    for phase in range(len(captain.phases) or 1)
]
FLAGSHIPS = [key for key, captain in CAPTAINS.items() if captain.flagship]


def move_of(key, phase=0):
    captain = CAPTAINS[key]
    return captain.phases[phase].move if captain.phases else captain.move


def place(table, caught=True):
    """Put the ships where the move's first action would fall on the players, or would not."""
    own, foe = table.battle.ships.values()
    first, foe.band = table.battle.delayed[0].do[0], BANDS
    own.band = next(
        band
        for band in range(1, BANDS + 1)
        if caught == (within(first.bands, band) and within(first.range, BANDS - band))
    )


def warned(key, ship_class, phase=0):
    """The table at the players' Movement, in the first turn of a move's warning."""
    table, move = Table.of(duel_with(key, ship_class)), move_of(key, phase)
    foe = [*table.battle.ships.values()][1]
    if phase:
        foe.boxes["structure"] = foe.spec.structure * CAPTAINS[key].phases[phase].percent // 100
        table.battle.delayed = ()
    else:
        # So that a move which mends its own ship has something to mend.
        foe.boxes["structure"] -= 1
    while [each.warning for each in table.battle.delayed] != [move.warning]:
        assert table.end_turn().battle.turn <= 2 + bool(phase)
    assert table.battle.phase == "initiative"
    place(table.go("Resolute", "movement"))
    return table


def harm(table):
    """The boxes that the players lose and the enemy gains, up to the end of the warning's turn."""
    own, foe = table.battle.ships.values()
    ours, theirs = sum(own.boxes.values()), sum(foe.boxes.values())
    due = max([table.battle.turn, *(each.turn for each in table.battle.delayed)])
    while table.battle.turn <= due:
        table.roll([1]) if table.waiting == "scatter" else table.step()
    return ours - sum(own.boxes.values()) + max(0, sum(foe.boxes.values()) - theirs)


@pytest.mark.parametrize(("key", "ship_class", "phase"), CASES)
def test_each_move_is_warned_of_and_each_of_its_answers_works(key, ship_class, phase):
    move, whole = move_of(key, phase), harm(warned(key, ship_class, phase))
    assert whole > 0
    assert len({answer.roll.station for answer in move.answers}) >= 2
    for answer in move.answers:
        table = warned(key, ship_class, phase).go("Resolute", "action")
        source = table.battle.delayed[0].by
        table.do(
            AnswerWarning, answer.roll.station, answer.name, source, roll=answer.roll.successes
        )
        assert 0 < harm(table) <= whole / 2 if answer.halves else harm(table) == 0
    if move.do[0].range or move.do[0].bands:
        place(table := warned(key, ship_class, phase), caught=False)
        assert harm(table) == 0
    if using := move.do[0].using:
        table = warned(key, ship_class, phase)
        foe = table[CAPTAINS[key].ship]
        conditions.inflict(table.battle, foe, foe.spec.system_called(using), "shot", [])
        assert harm(table) == 0


def test_every_station_has_its_share_of_the_answers():
    ordinary = (captain.move for captain in CAPTAINS.values() if not captain.flagship)
    shares = Counter(answer.roll.station for move in ordinary for answer in move.answers)
    assert min(shares[station] for station in STATIONS) >= 4


def test_a_move_comes_again():
    table = Table.of(duel_with("crake", CAPTAINS["crake"].classes[0]))
    table.go("Resolute", "movement", turn=5)
    assert [event.turn for event in table.events(t.Warned)] == [1, 3, 5]


def test_no_move_is_made_against_a_ship_that_is_cloaked():
    own, foe = (duel := duel_with("brass", CAPTAINS["brass"].classes[0])).ships
    cloaked = evolve(own, marks=(evolve(TOUR.stock.marks["cloaked"], turns=None),))
    assert Table.of(duel).go("Resolute", "movement", turn=3).battle.delayed
    hidden = Table.of(evolve(duel, ships=(cloaked, foe)))
    assert not hidden.go("Resolute", "movement", turn=3).battle.delayed


@pytest.mark.parametrize("key", CAPTAINS)
def test_a_battle_with_a_warning_standing_is_exported_as_a_file_that_opens(key, tmp_path):
    captain = CAPTAINS[key]
    battle = warned(key, captain.classes[0], phase=len(captain.phases[:2]) // 2).battle
    opened = files.load(tmp_path, as_toml(scenario_of(battle, {})))
    assert [each.answers for each in opened.triggers] == [battle.delayed[0].answers]


@pytest.mark.parametrize("key", FLAGSHIPS)
def test_a_flagship_that_falls_through_its_phases_shows_and_warns_of_only_the_last(key):
    captain = CAPTAINS[key]
    table = Table.of(duel_with(key, captain.classes[0]))
    assert len(battle_view(table.battle, {}).moves) == len(captain.phases) >= 2
    table[captain.ship].boxes["structure"], table.battle.delayed = 2, ()
    table.end_turn()
    last = f"Phase {len(captain.phases)}: {captain.phases[-1].name}"
    view = battle_view(table.battle, {})
    assert [mark.name for mark in table[captain.ship].marks] == [last]
    assert last in [event.name for event in table.events(t.Triggered)]
    assert [each.words for each in view.warnings] == [captain.phases[-1].move.warning]
    assert [last in text for text in view.moves] == [True]


@pytest.mark.parametrize(("strength", "growth"), [(-3, 0), (0, 0), (1, 1), (99, moves.MOST_GROWTH)])
def test_only_a_moves_first_figure_grows_with_strength(strength, growth):
    move = move_of("crake")
    grown = moves.move_at_strength(move, strength * moves.STRENGTH_PER_POINT)
    assert grown.do == (evolve(move.do[0], amount=move.do[0].amount - growth), *move.do[1:])


def test_a_captain_who_comes_back_as_a_second_ship_has_no_move():
    game = tours.amend(tours.tour(), grudges=(ReturningEnemy("crake", 1),))
    battle = tours.travel_to(game, "fight", "brass").state
    with_moves = [s.name for s in battle.ships.values() if s.spec.triggers and s.side == "red"]
    assert (len(battle.ships), with_moves) == (3, [CAPTAINS["brass"].ship])


def captain_from(data):
    return read_data(data, "test", lambda table: read_captain(table, _TestShips()))


HEAD = 'name = "A"\nship = "B"\nmanner = "C"\nclass = [{}]\n'


def test_a_phase_can_begin_by_turn_and_is_written_out_as_it_was_read():
    move = 'move = { name = "M", warning = "W", every = 1, do = [{ damage = 1, ship = "other" }] }'
    text = f'{HEAD}[[phases]]\nname = "One"\n[[phases]]\nname = "Two"\nturn = 3\n{move}'
    captain = captain_from(tomllib.loads(text))
    written = {key: captain_data(captain)[key] for key in ("phases",)}
    assert captain_from(tomllib.loads(HEAD) | written) == captain
    own, foe = (duel := duel_with("brass", CAPTAINS["brass"].classes[0])).ships
    foe = moves.with_moves(evolve(foe, ship_class=captain.classes[0]), captain, 0)
    table = Table.of(evolve(duel, ships=(own, foe))).go("Resolute", "movement", turn=4)
    assert [event.turn for event in table.events(t.Warned)] == [3, 4]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('move = { name = "M", do = [{ damage = 1 }] }', "move.warning: is missing"),
        ('phases = [{ name = "A", percent = 50 }]', "the first begins the battle"),
        ('phases = [{ name = "A" }, { name = "B" }]', "give each a lower `percent`"),
        (
            'phases = [{ name = "A" }, { name = "B", percent = 9 }, { name = "C", percent = 50 }]',
            "give each a lower `percent`",
        ),
        (
            'phases = [{ name = "A" }, { name = "B", percent = 50 }, { name = "C", turn = 3 }]',
            "give each a lower `percent`",
        ),
    ],
)
def test_a_move_or_a_phase_that_could_not_work_is_refused(text, complaint):
    with pytest.raises(ContentError, match=complaint):
        captain_from(tomllib.loads(HEAD + text))


def test_the_smallest_terminal_briefs_the_crew_and_keeps_the_answers_in_view():
    async def screens():
        game = Game.new(duel_with("crake", CAPTAINS["crake"].classes[0]), 1)
        async with running(game, size=(80, 24)) as driver:
            briefing = driver.text
            await driver.press("enter")
            return briefing, driver.text

    briefing, battle = asyncio.run(screens())
    assert "Harbour Dues" in briefing
    assert "Answers: comms: Haggle · engineering: Cut the grapnels" in battle


@pytest.mark.parametrize(("strength", "successes"), [(2.9, 2), (3, 3)])
def test_the_weakest_enemies_moves_are_easier_to_answer(strength, successes):
    move = moves.move_at_strength(move_of("crake"), strength)
    assert {answer.roll.successes for answer in move.answers} == {successes}
