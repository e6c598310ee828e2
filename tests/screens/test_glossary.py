"""The manual's glossary, and looking a word up in each front end."""

import re

from bridge.present import manual
from tests.helpers.driver import running
from tests.helpers.files import ROOT
from tests.helpers.games import duel, run
from tests.helpers.rooms import devices, serving

PRONE = "Knocked down. A prone officer gives no orders until they have missed a turn (rule 7.2)."


def test_every_entry_of_the_page_is_read_and_they_are_in_order():
    terms = list(manual.glossary())
    assert len(terms) == (ROOT / "docs/glossary.md").read_text("utf-8").count("\n- ")
    assert terms == sorted(terms, key=str.casefold)
    assert manual.glossary()["Prone"] == PRONE


def test_every_rule_that_it_cites_exists():
    for meaning in manual.glossary().values():
        for section, item in re.findall(r"\(rule (\d+)\.?(\d*)\)", meaning):
            title, text = manual.sections()[int(section)]
            assert title.startswith(f"{section}. ")
            assert not item or re.search(rf"^{item}\. ", text, re.MULTILINE), meaning


async def test_the_help_looks_up_a_word_as_it_is_typed():
    async with running(None) as d:
        await d.press("?", "g", *"prone")
        assert "Knocked down." in d.text
        await d.press("x")
        assert "Nothing matches." in d.text
        await d.press("escape", "g", *"thro")
        assert "once the shield is empty" in d.text


def test_plain_mode_defines_a_word():
    told = run(
        "play", "duel", "--plain", typed="define Maneuvers\ndefine prone\ndefine x y\n"
    ).stdout
    assert "Maneuver: What a ship spends" in told
    assert f"Prone: {PRONE}" in told
    assert "The glossary has no such word." in told


async def test_a_phone_has_it_under_help():
    with serving(duel()) as server:
        async with devices(server) as connect:
            phone = await connect.phone("Ana", "resolute/helm")
            await phone.ask(do="tab", value="help")
            assert PRONE in phone.html
