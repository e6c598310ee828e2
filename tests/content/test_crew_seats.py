"""Crew files with officers at several stations or none."""

import pytest
from attrs import evolve

from bridge.content.drafts import rewritten
from bridge.content.from_battle import as_toml
from bridge.content.library import crew_from_text
from bridge.core.errors import ContentError
from tests.helpers.crews import FOUR, any_crew, four


def crew(*officers, top=""):
    return crew_from_text(top + "".join(f"\n[[officers]]\n{each}" for each in officers), "c.toml")


def test_four_stay_four_and_an_empty_station_goes_to_the_best_at_it():
    assert [*four().sheets] == ["captain", "helm", "engineering", "doctor"]
    assert [*four().posts.values()] == [
        "captain",
        "helm",
        "helm",
        "engineering",
        "doctor",
        "captain",
    ]
    assert four().sheets["helm"].dots["tactics"] == 3


@pytest.mark.parametrize(
    "written", ['["Helm", "gunner"]', '"helm, tactical"', '"Helm and Tactical"']
)
def test_stock_officers_fill_only_the_stations_that_nobody_holds(written):
    found = crew(f"station = {written}", 'role = "Ship Doctor"', 'station = "none"', "station = []")
    keys = ["captain", "helm", "engineering", "science", "comms", "crew", "crew_2", "ship_doctor"]
    assert [*found.sheets] == keys


@pytest.mark.parametrize("seed", range(12))
def test_any_crew_is_written_and_read_again(seed):
    written = any_crew(seed) if seed else four()
    assert crew_from_text(as_toml(written), "") == written


def test_the_form_changes_an_officer_in_their_own_lines():
    doctor = four().sheets["doctor"]
    changed = four().with_sheet(evolve(doctor, name="Dr. Lu"))
    assert rewritten(FOUR, changed) == FOUR.replace("Dr. Wen", "Dr. Lu")


@pytest.mark.parametrize(
    ("officers", "top", "words"),
    [
        (['station = ["helm", "comms"]', 'station = "comms"'], "", "comms already has an officer"),
        (['name = "Nobody"'], "", "station: is missing"),
        (['role = "helm"'], "", 'write `station = "helm"`'),
        (['role = "a/b"'], "", "letters, digits and spaces"),
        (['station = "helm"\nrole = "pilot"'], "", "only for an officer with no station"),
        (['role = "cook"'] * 3, "", "come to 9 with stock officers"),
        (['role = "cook"'] * 9, "stock_officers = false", "the limit is 8"),
        ([], 'base = "green"\nstock_officers = false', "needs one at least"),
        (['role = "cook"\nskills.cooking = 2'], "", "skills.cooking: unknown key"),
        (['role = "cook"\nother_skills.Science = 2'], "", "one of the rulebook's"),
        (['role = "cook"\nspecialties.cooking = "Soup"'], "", "specialties.cooking: unknown key"),
    ],
)
def test_a_wrong_crew_says_why(officers, top, words):
    with pytest.raises(ContentError, match=words):
        crew(*officers, top=top)
