"""Random edits, legal and not, among orders, dice, undos and redos."""

from contextlib import suppress
from functools import cache
from random import Random

import pytest
from attrs import evolve

from bridge.battle import edits as d
from bridge.battle.edit_events import Listener
from bridge.battle.events import ActionLost
from bridge.battle.orders import Boost, EndPhase, Trade
from bridge.battle.rules import desk as rules
from bridge.battle.rules import engine, stats, turn
from bridge.battle.scenario import Intruder
from bridge.battle.state import Battle
from bridge.battle.triggers import Action
from bridge.content.crew_changes import reseated
from bridge.core.dice import Pool
from bridge.core.errors import Refused
from bridge.core.prompts import Over, Roll
from bridge.core.records import EVERYONE, GM
from bridge.core.seating import Seat
from bridge.game import gm
from bridge.game import visibility as veil
from bridge.game.game import Game
from bridge.host.desk import commands
from bridge.host.host import Host
from bridge.host.players import ONLOOKER
from bridge.screens.tui.kit.rows import width
from bridge.storage.saves import reading, writing
from tests.helpers.desks import desk, display
from tests.helpers.effects import any_mark, any_terrain
from tests.helpers.games import AWKWARD_NAMES, record, story, told
from tests.helpers.random_battles import SIDES, any_legal_order, any_scenario, any_ship, check_boxes
from tests.helpers.table import CUTTER
from tests.helpers.twists import interruption, twist

GAMES = 18
MOVES = 220
NAMES = (*AWKWARD_NAMES, "Ship0", "ship1", "Raider", "Raider", "", "\x1b[2J", "x" * 80, "x" * 81)


def any_setting(rng, battle, key):
    if rng.random() < 0.05:
        return d.Set(key, rng.choice(["band", "luck", "health"]), 1, rng.choice(["", "cook"]))
    if key not in battle.ships or battle.ships[key].status == "removed":
        return d.Set(key, "band", 1)
    every = list(stats.stats(battle, battle.ships[key]))
    what = rng.choice(sorted({stat.what for stat in every}))
    stat = rng.choice([stat for stat in every if stat.what == what])
    inside = rng.randint(stat.low, stat.high)
    value = rng.choice([stat.low - 1, stat.low, inside, inside, stat.high, stat.high + 1])
    return d.Set(key, what, value, stat.key)


@cache
def interruptions():
    return [twist(interruption(kind)).triggers[0].do[0] for kind in ("check", "check", "parley")]


def any_action(rng, battle, key):
    officer = rng.choice(["helm", "tactical", "captain", "all", "cook"])
    to = ("to", rng.choice([*battle.ships, "nobody"]))
    details = rng.choice([(), (to,), (to, ("sabotage", rng.choice(CUTTER.systems)))])
    leave = Action("leave", text=officer, ship=key, details=details)
    back = Action("come_back", text=officer, ship=key)
    return rng.choice([leave, leave, back, evolve(rng.choice(interruptions()), ship=key)])


def any_improvisation(rng, game, key):
    """Leaving the bridge, coming back, a scene, a stunt or the GM's voice."""
    battle, officer = game.state, rng.choice(["helm", "science", "cook"])
    pool = Pool("named", key, officer, (("dice", rng.randint(0, 6)),), f"named/{game.head}")
    do, fail = ((any_action(rng, battle, key),) for _ in range(2))
    stunt = d.Stunt("A trick", needs=rng.randint(1, 2), do=do, fail=fail)
    listener = rng.choice([None, Listener(key, officer, "Somebody", "Ana")])
    return rng.choice(
        [
            *[d.Act(any_action(rng, battle, key))] * 3,
            d.NamedRoll(
                key, pool, game.throw(pool), Boost(insight=rng.random() < 0.3), stunt=stunt
            ),
            d.Voice(rng.choice(NAMES), *rng.choice([(key, ""), ("", "A voice")]), listener),
        ]
    )


def any_edit(rng, game):
    battle = game.state
    # The ship whose decision or dice are awaited is the likeliest to upset something.
    key = rng.choice([*battle.ships, battle.up, battle.up, "nobody"])
    name, side = rng.choice(NAMES), rng.choice([*SIDES, "grey", GM])
    number = rng.choice([-1, 0, 1, 3, 6, 9, 200])
    if key in battle.ships and (battle.outcome or not battle.turn) and rng.random() < 0.4:
        crew = battle.ships[key].crew
        seats = [rng.choice(["helm", "tactical", "captain", "cook"])]
        return d.ChangeCrew(key, *reseated(crew, rng.choice([*crew.sheets]), seats), "Moved.")
    if rng.random() < 0.3:
        return any_improvisation(rng, game, key)
    if rng.random() < 0.45:
        return any_setting(rng, battle, key)
    if rng.random() < 0.03:
        return d.EndBattle(rng.choice([(), (side,)]))
    return rng.choice(
        [
            d.Begin(),
            d.AddShip(any_ship(rng, name, side, SIDES)),
            d.RemoveShip(key),
            d.Rename(key, name),
            d.Hide(key),
            d.Reveal(rng.choice([*battle.ships, key])),
            d.Reveal(rng.choice([*battle.ships, key])),
            d.Board(key, Intruder(name, side, number, 1, rng.randint(0, 3))),
            d.Hazard(key, number, rng.choice(["fore", "aft", "top"]), rng.choice(CUTTER.systems)),
            d.Award(key, rng.choice(["helm", "cook"]), rng.choice(["value", "nature", "aspect"])),
            d.Reveal(rng.choice([*battle.ships, key]), acts=True),
            d.Join(rng.choice([*battle.ships, key])),
            d.PutMark(key, any_mark(rng)),
            d.LiftMark(
                key, rng.choice([m.name for s in battle.ships.values() for m in s.marks] or [""])
            ),
            d.PlaceTerrain(any_terrain(rng)),
            d.RemoveTerrain(number),
            d.Note(name),
            gm.free_roll(game, min(number, 20)),
        ]
    )


def move_in_a_scene(rng, game):
    """An undo, an award, the GM's voice, or the next answer in a scene that stops the battle."""
    chance, ship = rng.random(), game.progress.party.id
    if chance < 0.08:
        game.undo()
    elif chance < 0.2:
        award = d.Award(ship, rng.choice(["helm", "cook"]), rng.choice(["value", "nature"]))
        with suppress(Refused):
            game.answer(rng.choice([award, d.Voice("Well?", "", "A voice")]))
    elif isinstance(game.prompt, Roll):
        game.record(game.roll(), "program")
    else:
        game.answer(game.suggestion())


def move(rng, game):
    prompt, chance = game.prompt, rng.random()
    if chance < 0.04 and game.head:
        game.undo()
    elif chance < 0.3 and game.head + 1 < len(game.steps):
        game.redo()
    elif chance > 0.995 and (rolls := list(gm.rolls(game))):
        gm.reroll(game, rng.choice(rolls[:3]))
    elif isinstance(prompt, Over) and chance < 0.3:
        game.undo()
    elif chance < 0.4 or isinstance(prompt, Over) or (prompt.kind == "muster" and chance < 0.7):
        edit, before = any_edit(rng, game), (game.head, game.state.copy())
        try:
            game.answer(edit)
        except Refused:
            assert (game.head, game.state) == before
            with pytest.raises(Refused):
                engine.apply(before[1], edit)
            assert game.state == before[1]
    elif isinstance(prompt, Roll):
        game.record(game.roll(), "program")
    elif prompt.kind == "scene":
        game.record(game.programs_answer(), "program")
    elif prompt.kind == "muster":
        game.answer(next(prompt.legal(), None) or d.AddShip(any_ship(rng, "New", "red", SIDES)))
    else:
        game.answer(game.suggestion() if chance > 0.98 else any_legal_order(rng, prompt))


def check_books(battle):
    listed = rules.unremoved_ships(battle)
    check_boxes(evolve(battle, ships={ship.id: ship for ship in listed}), has_effects=True)
    assert len(listed) <= 12
    assert len({ship.name.casefold() for ship in listed}) == len(listed), "labels differ"
    order = [key for key in (battle.up, *battle.queue) if key]
    assert len(set(order)) == len(order)
    boarders = [x for ship in listed for x in ship.intruders if x.home and x.health]
    assert len({(x.home, x.officer) for x in boarders}) == len(boarders), "in one place each"
    for each in boarders:
        officer = battle.ships[each.home].officers[each.officer]
        assert (bool(officer.away), officer.health) == (True, each.health)
    assert set(order) | {p.ship for p in battle.places} <= {s.id for s in battle.present()}


def check_turns(game):
    """A ship that is in the fight all turn ends each phase once, and none ends one twice."""
    ended, steady, began = [], set(), 0
    for before, step in zip(game.steps, game.steps[1 : game.head + 1], strict=False):
        if not isinstance(step.scene, Battle):
            continue
        was, now = before.scene, step.state
        if isinstance(step.answer, Trade | EndPhase) and engine.prompt(was).kind != "intruders":
            assert (step.answer.ship, was.phase) not in ended, "nobody acts twice"
            ended.append((step.answer.ship, was.phase))
        ended += [(x.ship, "action") for x in step.events if isinstance(x, ActionLost)]
        steady = {key for key in steady if key in now.ships and now.ships[key].active}
        if now.turn != began:
            phases = ("initiative", "movement", "action")
            assert {(key, p) for key in steady for p in phases} <= set(ended), "nobody is skipped"
            ended, began = [], now.turn
            steady = {key for key, ship in now.ships.items() if ship.active}


def check_telling(rng, game, watch):
    for viewer in (GM, EVERYONE, *SIDES):
        assert all(story(game, viewer))
    assert all(line.text for line in told(veil.events_for(game.played, game.seating, veil.DISPLAY)))
    while isinstance(game.prompt, Roll) and game.programs_answer():
        game.record(game.roll(), "program")
    size = rng.choice([(80, 24), (100, 30), (140, 45)])
    watch.follow(game)
    anew, log = display(game, size)
    assert display(game, size, watch) == (anew, log)
    for rows in (desk(game, size), anew):
        assert len(rows) == size[1] - 1
        assert {width(line) for line in rows} == {size[0]}
    assert all(command.label for command in commands.offers(game))


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.sampled(5)
def test_a_random_evening_at_the_desk(seed, tmp_path, monkeypatch):
    monkeypatch.setattr("bridge.screens.tui.setup.rating.EncounterRating.of", lambda *_: "")
    rng = Random(seed)
    game = Game.new(any_scenario(rng), seed, desk=True)
    watch = Host(game, live=False)
    for moves in range(1, MOVES + 1):
        move(rng, game)
        while not isinstance(game.scene, Battle):
            watch.follow(game)
            watch.snapshot(ONLOOKER)
            move_in_a_scene(rng, game)
        check_books(game.state)
        watch.follow(game)
        watch.snapshot(ONLOOKER)
        prompt = game.prompt
        if getattr(prompt, "kind", "") in ("movement", "action") and not isinstance(prompt, Roll):
            assert turn.takes_part(game.state.ships[prompt.actor], prompt.kind)
        if moves % 55 == 20:
            for key in game.state.ships:
                game.reseat(
                    key,
                    Seat(
                        "gm",
                        typed=rng.random() < 0.7,
                        shown=rng.choice(("exact", "rough", "nothing")),
                    ),
                )
        if moves % 55 == 0:
            check_telling(rng, game, watch)
            check_turns(game)
        if moves == MOVES // 2 and seed % 3 == 0:
            writing.save_as(game, tmp_path / "game.bells")
            game.close()
            loaded = reading.read(tmp_path / "game.bells")
            assert (record(loaded), loaded.rerolls) == (record(game), game.rerolls)
            game = loaded
