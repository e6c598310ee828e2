"""Every kind of scene with real dice, typed on a phone in Chromium."""

from pathlib import Path

import pytest

from bridge.content.library import load_any
from bridge.core.terms import STATIONS
from bridge.game.game import Game
from tests.helpers import tours
from tests.helpers.phones import Mobile, chromium
from tests.helpers.rooms import game_in, serving

pytestmark = pytest.mark.chromium
CHECK_AND_BATTLE = """
[[scenes]]
id = "reef"
kind = "check"
title = "The Reef"
attribute = "intelligence"
skill = "science"
next = "gap"

[[scenes]]
id = "gap"
kind = "battle"
title = "The Gap"
scenario = "duel"
next = "home"
"""


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


def faces_for(pool):
    """Faces that need no further roll."""
    if pool.sides:
        return [pool.sides - 1] * pool.dice
    return [9 if pool.again == 10 else 7] * pool.dice * (2 if pool.rote and pool.again < 10 else 1)


def type_dice(phone, room):
    """Type every line of the waiting roll on the pad, and check that the game took just those."""
    lines, head = room.snapshot(room.guests[0].player).dice, game_in(room).head
    boxes = phone.page.locator("form input[name=reply]").all()
    for box, line in zip(boxes, lines, strict=True):
        box.focus()
        faces = faces_for(line.pool)
        digits = " ".join(map(str, faces))
        keys = (
            [{"0": 10, " ": "s"}.get(c, c) for c in digits]
            if (line.pool.sides or 0) > 10
            else faces
        )
        for key in keys:
            phone.page.locator(f"#pad [data-key='{key}']").dispatch_event("click")
    assert (phone.faults(), phone.has_in_view("#pad"), phone.has_in_view(".go")) == ([], True, True)
    phone.tap("Send")
    assert game_in(room).head > head, phone.text
    thrown = [list(throw.faces) for throw in game_in(room).steps[head + 1].answer.throws]
    for line in lines:
        assert faces_for(line.pool) in thrown
    return {line.pool.kind for line in lines}


def play(browser, game, is_done):
    """One phone has every station. Returns the kinds of roll that it typed, by kind of scene."""
    game.seating = game.seating.with_typed_dice()
    typed = {}
    with serving(game) as server:
        phone = Mobile(browser, server.url).sit("Ana", *(each.title() for each in STATIONS))
        server.room.begin()
        while not is_done():
            phone.page.locator(".yours, [data-over]").first.wait_for()
            kinds = typed.setdefault(game.scene.KIND, set())
            if phone.page.get_by_role("heading", name="Type your dice").count():
                kinds |= type_dice(phone, server.room)
            else:
                phone.take_a_turn()
        assert phone.errors == []
    return typed


def test_an_episode_with_a_scene_of_each_kind(browser, tmp_path):
    text = Path(__file__).with_name("every_scene.toml").read_text("utf-8")
    text = text.replace('next = "home"', 'next = "reef"') + CHECK_AND_BATTLE
    (path := tmp_path / "episode.toml").write_text(text, "utf-8")
    game = Game.new(load_any(path), 1)
    typed = play(browser, game, lambda: game.over)
    assert {"story", "dock"} <= typed.keys()
    assert {kind for kind in typed if typed[kind]} == {
        "parley",
        "away",
        "quoits",
        "check",
        "battle",
    }
    assert {"initiative", "attack"} <= typed["battle"]


@pytest.mark.parametrize("kind", ["check", "parley", "away"])
def test_a_tours_stop(browser, kind):
    game = tours.to_the_chart(tours.tour())
    events = game.tour.pack.events
    key, at = next(
        (key, at)
        for key, event in events.items()
        for at, approach in enumerate(event.approaches)
        if approach.kind == kind and not approach.cost
    )
    tours.choose(tours.travel_to(game, "event", key), f"approach/{at}")
    typed = play(
        browser, game, lambda: game.scene.KIND == "tour" and tours.current_task(game) == "chart"
    )
    assert typed[kind]
