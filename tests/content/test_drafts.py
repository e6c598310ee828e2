"""Saving a changed ship or crew into the file that a person wrote."""

import codecs
import errno
import random
import re

import pytest
from attrs import evolve

from bridge.battle.specs import Aspect, Weapon
from bridge.content import library
from bridge.content.drafts import Draft, rewritten, with_valid_threat
from bridge.core.errors import GameError
from bridge.core.terms import STATIONS
from tests.helpers.examples import TYPED
from tests.helpers.files import CREW, SHIP, changed, write, written_out

INLINE = """\
name = "Sloop"
structure = 9
shields.fore = 1 # thin
shields.aft = 1
weapons = [ # just one
  { name = "Gun", kind = "beam", arc = "fore", range = 1, bonus = 3 },
]"""
LONE = 'name = "Sloop"\nstructure = 9\nshields = { bow = 1, stern = 1 }\n[weapons] # one\n' + (
    'name = "Gun"\nkind = "beam"\narc = "fore"\nrange = 1\nbonus = 3'
)
SPREAD = """\
Values = "Duty" # only
[[Officers]] # first
station = "Gunner"
skills."Helm Control" = 1 # a hobby
[Officers.Attributes]
Wits = 4 # sharp
[[officers.aspects]]
text = "Calm"
helps = "escape"
[[officers]]
station = "helm"
aspects = { text = "Fast" }
"""
TUBE = Weapon("Tube", "missile", "aft", 4, 6, damage=4, salvos=2)


def draft_of(home, content):
    file = write(home, content, "ships/sloop.toml")
    return Draft(library.load_any(file), file)


@pytest.mark.parametrize(
    ("encoding", "line_end", "saved_as"),
    [
        ("utf-8", "\n", "utf-8"),
        ("utf-8-sig", "\r\n", "utf-8-sig"),
        ("utf-16", "\r\n", "utf-8"),
        ("utf-32", "\r\n", "utf-8"),
    ],
)
def test_only_the_changed_values_are_touched(home, encoding, line_end, saved_as):
    draft = draft_of(home, TYPED.replace("\n", line_end).encode(encoding))
    first, second = draft.spec.weapons
    draft.spec = evolve(draft.spec, structure=13, aft=3, weapons=(first, evolve(second, bonus=4)))
    draft.save()
    expected = TYPED.replace('"+12"', "13").replace("= 2 ", "= 3 ").replace("s = 3", "s = 4")
    assert draft.path.read_bytes() == expected.replace("\n", line_end).encode(saved_as)
    assert not draft.changed


def test_comments_go_with_their_own_weapon():
    ship = library.ship_from_text(TYPED, "")
    text = rewritten(TYPED, evolve(ship, weapons=(ship.weapons[1], TUBE)))
    gone = set(re.findall("# .*", TYPED)) - set(re.findall("# .*", text))
    assert gone == {"# The big gun", "# her pride"}
    assert '# The little one\n[[weapons]]\nname = "Swivel"' in text


def test_a_crew_file_gains_only_what_changed():
    crew = library.crew_from_text(CREW, "")
    gunner, pilot = crew.sheets["tactical"], evolve(crew.sheets["helm"], name="Vale")
    gunner = evolve(gunner, dots=gunner.dots | {"wits": 5})
    text = rewritten(CREW, evolve(crew, sheets=crew.sheets | {"tactical": gunner, "helm": pilot}))
    expected = changed(CREW, "intelligence = 4 }", "intelligence = 4, wits = 5 }")
    assert text == expected + '\n[[officers]]\nstation = "helm"\nname = "Vale"\n'


def some(chance, items, most):
    return tuple(chance.sample(items, min(len(items), chance.randint(0, most))))


def other_ship(ship, chance):
    weapons = [*ship.weapons, TUBE, Weapon('A "gun" \\ 大和', "beam", "fore", 0, 7, -1)]
    changes = {
        "weapons": some(chance, weapons, 4),
        "fore": chance.randint(0, 9),
        "advice": chance.choice(["", "# [x]", "one\ntwo", "'''\n\"\"\""]),
        "silhouette": chance.choice([(), (" \\=>", "[#]'"), ("  >",)]),
        "immobile": not ship.immobile,
        "threat": None,
    }
    return evolve(ship, **{key: changes[key] for key in some(chance, list(changes), 4)})


def other_crew(crew, chance):
    sheet = crew.sheets[chance.choice(STATIONS[:3])]
    aspects = [*sheet.aspects, Aspect("Bold", ("attack", "hail")), Aspect("Shy", (), ("speech",))]
    dots = sheet.dots | dict.fromkeys(some(chance, list(sheet.dots), 3), chance.randint(1, 5))
    sheet = evolve(sheet, dots=dots, aspects=some(chance, aspects, 3))
    return evolve(
        crew,
        base=chance.choice(["regular", "elite"]),
        values=some(chance, ["Duty", "Tea", "Curiosity"], 3) or crew.values,
        sheets=crew.sheets | {sheet.station: sheet},
    )


@pytest.mark.parametrize("text", [SHIP, TYPED, INLINE, LONE, CREW, SPREAD, 'base = "green"'])
def test_any_change_to_any_layout_reads_back(text):
    is_ship = "tructure" in text
    read = library.ship_from_text if is_ship else library.crew_from_text
    for seed in range(4):
        chance, now = random.Random(seed), text
        for _ in range(3):
            spec = (other_ship if is_ship else other_crew)(read(now, ""), chance)
            now = rewritten(now, spec)
            assert read(now, "") == spec


def test_a_copy_of_every_bundled_file_reads_back():
    for kind, load in (("ship", library.load_ship), ("crew", library.load_crew)):
        for key in library.bundled(kind):
            draft = Draft(load(key))
            draft.save()
            assert load(draft.path.stem) == written_out(load(key))
            assert draft.path.stem not in library.bundled(kind)


def test_a_threat_rating_survives_new_text_but_not_new_figures():
    ship = library.ship_from_text(TYPED, "")
    renamed = evolve(ship, name="Other", weapons=tuple(evolve(w, name="x") for w in ship.weapons))
    assert with_valid_threat(renamed, ship).threat == 3
    assert with_valid_threat(evolve(ship, weapons=ship.weapons[:1]), ship).threat is None


def test_a_full_disk_loses_neither_the_file_nor_the_changes(home, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    draft = draft_of(home, TYPED)
    draft.spec = evolve(draft.spec, fore=9)
    monkeypatch.setattr("os.fsync", full)
    for save in (draft.save, lambda: draft.save_as("other")):
        with pytest.raises(GameError, match="not saved: No space"):
            save()
    assert [file.read_text("utf-8") for file in (home / "ships").iterdir()] == [TYPED]
    assert (draft.changed, draft.spec.fore) == (True, 9)


def test_what_was_typed_into_the_file_meanwhile_is_not_lost(home):
    draft = draft_of(home, codecs.BOM_UTF8 + TYPED.encode())
    draft.spec = evolve(draft.spec, fore=9)
    draft.path.write_text(f"{TYPED}# later\n", "utf-8")
    draft.save()
    assert (
        draft.path.read_text("utf-8") == changed(TYPED, "Forward = 4", "Forward = 9") + "# later\n"
    )
    draft.path.write_text(SHIP, "utf-8")
    with pytest.raises(GameError, match="changed by another program"):
        draft.save()
    draft.save_as("second")
    assert (home / "ships/sloop.toml").read_text("utf-8") == SHIP
    assert "# later" in (home / "ships/second.toml").read_text("utf-8")


@pytest.mark.parametrize("key", ["Cruiser", "sloop", "../out", "", ".hidden"])
def test_an_id_that_is_taken_or_odd_is_refused(home, key):
    draft = draft_of(home, TYPED)
    with pytest.raises(GameError, match="id"):
        draft.save_as(key)
    assert [file.name for file in home.rglob("*.toml")] == ["sloop.toml"]


@pytest.mark.parametrize(
    ("name", "key"),
    [("Éclair", "eclair"), ("Größe", "grosse"), ("Аврора", "avrora")],
)
def test_an_id_made_from_a_name_can_be_recognised(home, name, key):
    assert Draft(evolve(library.load_ship("cruiser"), name=name)).free_id() == key
