"""A picture of each screen that triggers, objects and tasks add or change."""

import pytest

from tests.helpers import twisted_games as games
from tests.helpers.driver import LARGE, SMALL, Driver, app_for

SCREENS = {
    "warned_course": (games.rescue, ("right",), SMALL),
    "warned_course_large": (games.rescue, ("right",), LARGE),
    "shot_at_a_neutral": (lambda: games.rescue("action"), ("3", "t", "t", "up", "up"), SMALL),
    "choice": (games.terms, ("up",), SMALL),
    "choice_large": (games.terms, (), LARGE),
    "blind_fire": (games.blind_hunt, ("3", "left"), SMALL),
    "shot_that_sets_off": (games.spiny_enemy, ("3",), SMALL),
    "asking_the_gm": (games.asking_the_gm, (), SMALL),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen(snap_compare, name):
    game, keys, size = SCREENS[name]

    async def before(pilot):
        await pilot.pause()
        await Driver(pilot).press(*keys)
        await Driver(pilot).finish_jobs()

    assert snap_compare(app_for(game()), terminal_size=size, run_before=before)
