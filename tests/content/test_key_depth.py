"""A key of very many dotted parts is refused before it is parsed."""

import pytest

from bridge.content import source
from bridge.core.errors import ContentError

DOTS = ".".join("a" * 10_000)
QUOTED = " . ".join(['"a"'] * 10_000)


@pytest.mark.parametrize(
    "line",
    [f"{DOTS} = 1", f"[{DOTS}]", f"[[{DOTS}]]", f"x = {{ {DOTS} = 1 }}", f"{QUOTED} = 1"],
    ids=["key", "header", "list", "inline", "quoted"],
)
def test_it_is_refused_by_a_stated_limit(line):
    with pytest.raises(ContentError, match="f: line 4: a key has more than the limit of 32 dotted"):
        source.parse(f'text = """\n\n"""\n{line}\n', "f")


def test_dots_in_texts_comments_and_lists_of_numbers_do_not_count():
    numbers = ", ".join(["1.0"] * 100)
    text = f"a = '{DOTS}' # {DOTS}\nb = [{numbers}]\n"
    assert source.parse(text, "") == {"a": DOTS, "b": [1.0] * 100}
