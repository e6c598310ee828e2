"""Numbers and words as people type them."""

import pytest

from bridge.core import limits
from bridge.core.errors import GameError


@pytest.mark.parametrize(
    ("text", "expected"),
    [("+2", 12), ("-2", 8), ("− 2", 8), ("＋２", 12), ("2", 2), ("=-2", -2), ("=2", 2), ("", 10)],
)
def test_a_signed_number_changes_a_figure_and_a_bare_one_sets_it(text, expected):
    assert limits.parse_new_value(text, 10, -5, 14) == expected
    assert limits.parse_new_value(limits.new_value_text(expected), 10, -5, 14) == expected


def test_a_change_that_leaves_the_range_says_what_it_made():
    with pytest.raises(GameError, match="makes 15"):
        limits.parse_new_value("+5", 10, 0, 14)


@pytest.mark.parametrize("text", ["5", "5d10", "5D10", "5 d10", "5d", "5 dice", "5d10s"])
def test_a_pool_may_name_its_dice(text):
    assert limits.without_d10(text) == "5"


@pytest.mark.parametrize("text", ["5d6", "5d100"])
def test_a_pool_of_other_dice_is_refused(text):
    with pytest.raises(GameError, match="d10s"):
        limits.without_d10(text)


@pytest.mark.parametrize(
    ("typed", "name"),
    [("etoile", "Étoile Noire"), ("aero", "Ærø"), ("grosse", "Größe"), ("k't", "K’t")],
)
def test_a_search_minds_neither_case_nor_accents(typed, name):
    assert limits.fold_for_search(typed) in limits.fold_for_search(name)


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \ufeff", "\u0301", "\u200d\ufe0f"])
def test_a_name_needs_a_visible_character(name):
    with pytest.raises(GameError, match="no visible character"):
        limits.checked_text(name, "the name")
