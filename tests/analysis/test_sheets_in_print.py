"""The sheets as a browser lays them out for paper."""

import pytest

from bridge.analysis.sheets import sheets_of_game
from tests.helpers import tours
from tests.helpers.games import duel
from tests.helpers.phones import chromium

pytestmark = pytest.mark.chromium
# What is left of a Letter page once Safari has enlarged the sheet to its width.
MILLIMETRES = 245
HEIGHTS = "pages => pages.map(page => page.offsetHeight * 25.4 / 96)"
HAS_COLUMNS = "all => all.some(each => getComputedStyle(each).columnCount !== 'auto')"


def test_the_cards_the_map_and_the_rules_each_fit_one_letter_page():
    hulls = "cruiser", "destroyer", "raider", "monitor", "ram", "prowler"
    games = [
        duel(),
        *(
            tours.to_battle(
                tours.choose(tours.before_the_flagship(tours.tour(hull=hull)), "lane/0")
            )
            for hull in hulls
        ),
    ]
    with chromium() as browser:
        page = browser.new_page()
        page.emulate_media(media="print")
        for game in games:
            page.set_content(sheets_of_game(game))
            heights = page.eval_on_selector_all(".cards, .page.map, .rules", HEIGHTS)
            assert len(heights) == 3
            assert max(heights) <= MILLIMETRES, game.title
            assert not page.eval_on_selector_all("*", HAS_COLUMNS)
