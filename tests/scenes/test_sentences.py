"""The one-sentence narration fits its events, which the type checker cannot see."""

from string import Formatter

import pytest
from attrs import fields_dict

from bridge.present.narration.narrator import Narrator, load_narration
from bridge.present.narration.registry import SENTENCES
from bridge.scenes.away.records import LevelGained
from bridge.scenes.parley.contestants import KILL, STUN
from bridge.scenes.parley.events import TakenOut

load_narration()


@pytest.mark.parametrize("event", SENTENCES, ids=lambda event: event.__name__)
def test_a_sentence_names_only_its_events_fields_and_can_be_reached(event):
    sentences = SENTENCES[event]
    for at, sentence in enumerate(sentences):
        named = {field for _, field, _, _ in Formatter().parse(sentence.text) if field}
        assert named | sentence.when.keys() <= fields_dict(event).keys()
        assert not any(before.when.items() <= sentence.when.items() for before in sentences[:at])


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (TakenOut("Vex", KILL, officer=True), "Vex is shot down."),
        (TakenOut("Vex", KILL, officer=False), "Vex is killed."),
        (TakenOut("{name}", STUN, officer=True), "{name} is stunned."),
        (LevelGained("Ito", 2, 1), "Ito reaches level 2, with 1 pip to spend."),
        (LevelGained("Ito", 2, 3), "Ito reaches level 2, with 3 pips to spend."),
    ],
)
def test_the_first_sentence_that_fits_is_filled_in(event, text):
    assert [line.text for line in Narrator().narrate(event)] == [text]
