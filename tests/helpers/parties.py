"""A party of four for tests, and its file."""

from bridge.content import library
from tests.helpers.crews import FOUR

PETREL = '[party]\nname = "Petrel"\nclass = "cruiser"\n{}\n[crew]' + FOUR.replace(
    "[[officers]]", "[[crew.officers]]"
).replace("{", "{{").replace("}", "}}")


def party_file(folder, more="", name="petrel.toml"):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(PETREL.format(more), "utf-8")
    return folder / name


def petrel(folder, more=""):
    return library.load_party(party_file(folder, more))
