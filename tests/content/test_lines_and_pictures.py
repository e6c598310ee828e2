"""The optional words and pictures of content files."""

import pytest

from bridge.content.lines_and_pictures import PICTURE_COLUMNS, PICTURE_ROWS, pictures
from tests.helpers.files import CREW, ROOT, SCENARIO, changed, extra_ship, load, problems

EPISODE = """\
title = "A short visit"
[ship]
name = "Resolute"
class = "cruiser"
[[scenes]]
id = "end"
kind = "ending"
title = "Home"
text = "It is over."
result = "won"
"""


def with_lines(lines):
    return changed(CREW, 'base = "regular"', f'base = "regular"\nlines = {lines}')


def test_one_line_or_several_may_be_given_for_an_occasion(tmp_path):
    crew = load(tmp_path, with_lines('{ greeting = "Well?", unmoved = ["No.", "Never."] }'))
    assert crew.lines == {"greeting": ("Well?",), "unmoved": ("No.", "Never.")}


def test_an_epilogue_is_for_the_side_of_the_first_human_ship(tmp_path):
    epilogue = load(tmp_path, SCENARIO + '[epilogue]\nwon = "Home."').epilogue
    assert (epilogue.side, epilogue.texts) == ("blue", {"won": "Home."})


@pytest.mark.parametrize(
    ("picture", "kept"), [('"Planet"', "planet"), ("'''\n /\\\n/__\\\n'''", " /\\\n/__\\")]
)
def test_a_picture_is_a_bundled_one_or_the_files_own(tmp_path, picture, kept):
    [scene] = load(tmp_path, f"{EPISODE}picture = {picture}").scenes
    assert scene.picture == kept


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (with_lines('{ greting = "Well?" }'), "greeting"),
        (with_lines("{ greeting = [" + '"Hm.", ' * 13 + "] }"), "12"),
        (with_lines('{ greeting = "' + "a" * 161 + '" }'), "160"),
        (SCENARIO + '[epilogue]\nwin = "Home."', "won"),
        (SCENARIO + extra_ship("Rook", more="announced = true"), "arrives"),
        (EPISODE + 'picture = "planit"', "planet"),
        (EPISODE + 'picture = "' + "x" * 27 + '\\nx"', "9 rows of 26"),
    ],
    ids=range(7),
)
def test_a_mistake_is_named(tmp_path, text, words):
    [problem] = problems(tmp_path, text)
    assert words in problem


def test_the_bundled_pictures_keep_to_the_limits_and_are_all_in_the_manual():
    manual = (ROOT / "docs/episode-files.md").read_text("utf-8")
    for name, art in pictures().items():
        assert f"`{name}`" in manual
        assert len(art.splitlines()) <= PICTURE_ROWS
        assert max(map(len, art.splitlines())) <= PICTURE_COLUMNS
