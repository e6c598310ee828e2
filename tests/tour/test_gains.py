"""The words for what an event's choice would bring."""

import pytest

from bridge.tour.gains import describe_gains, signed_amounts
from bridge.tour.specs import Gains


@pytest.mark.parametrize(
    ("gains", "words"),
    [
        (Gains(), "you gain nothing"),
        (Gains(prize=2, refit=True), "you gain 2 prize money and a refit"),
        (Gains(salvos=-1), "each missile weapon loses 1 salvo"),
        (
            Gains(flagship=-4, fight="even"),
            "the enemy flagship loses 4 Structure and a battle begins",
        ),
        (
            Gains(prize=1, structure=-2, wounds=2),
            "you gain 1 prize money, you lose 2 Structure and 2 officers are wounded",
        ),
    ],
)
def test_gains_make_a_sentence(gains, words):
    assert describe_gains(gains) == words


def test_figures_are_signed_and_say_whose_they_are():
    found = signed_amounts(Gains(prize=2, courage=-1, refit=True))
    assert list(found) == ["+2 prize money", "-1 Courage for each officer"]
