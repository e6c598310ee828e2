"""The ship library and its forms."""

import pytest
from attrs import evolve

from bridge.battle.specs import Aspect, Weapon
from bridge.content import library
from bridge.screens.tui.kit.glyphs import _TABLE
from bridge.screens.tui.shipyard.page import Shipyard
from tests.helpers.driver import LARGE, SMALL, Driver, app_for, running
from tests.helpers.examples import TYPED
from tests.helpers.files import SHIP, changed, write

PICTURED = changed(
    SHIP,
    "initiative = 0",
    '''description = "A patrol ship with all its teeth in front."
advice = "Turn it around."
threat = 4
silhouette = """
 ▄▄▄▖
░▒█████▶
 ▀▀▀▘"""''',
)


async def enter(d, label, text):
    await d.choose(label)
    await d.paste(text)
    await d.press("enter")


async def test_build_a_ship_in_the_form_and_fight_with_it():
    async with running() as d:
        await d.choose("Shipyard")
        await d.press("enter")
        await enter(d, "Name", "[/] Pike")
        await enter(d, "Structure", "11")
        for _ in library.load_ship("cruiser").weapons:
            await d.click(d.page.draft.spec.weapons[0].name)
            await d.click("Remove this weapon")
        assert "unarmed" in d.text
        await d.click("Add a weapon")
        await enter(d, "Bonus dice", "=-3")
        assert ("stalemate" in d.text, "no aft weapon" in d.text) == (True, True)
        await enter(d, "Bonus dice", "6")
        await d.click("Done")
        await d.click("Add a weapon")
        await d.choose("Kind")
        await d.press("escape", "enter")
        assert "! It" not in d.text
        await d.choose("Save and fight")
        await d.choose("Start")
        ours = d.game.state.present()[0].spec
        assert ours == library.load_ship("pike")
        assert (ours.name, ours.structure, ours.threat) == ("[/] Pike", 11, None)
        assert ours.weapons == (
            Weapon("New beam", "beam", "fore", 1, 3, 6),
            Weapon("New beam", "missile", "aft", 1, 3, damage=4, salvos=3),
        )
        for _ in range(200):
            if d.game.state.turn > 1 or d.game.over:
                break
            await d.press("h")
            await d.finish_jobs()
            await d.press("enter")
        assert d.game.state.turn > 1 or d.game.over


async def test_build_a_crew_in_the_form():
    async with running(then=Shipyard()) as d:
        await d.press("tab", "enter")
        await enter(d, "Name", "Night watch")
        await d.move_to("Stock crew")
        await d.press("right")
        await d.choose("Value 2")
        await d.click("Ambition")
        await d.click("Value 3")
        await d.click("None")
        await d.click("Tactical")
        await enter(d, "Name", "大和")
        await d.choose("Nature")
        await enter(d, "In your own words", "Gambler")
        await d.click("Add an Aspect")
        await enter(d, "Text", "Lucky")
        await d.move_to("Attack")
        await d.press("right", "escape", "enter")
        await d.move_to("Intelligence")
        await d.press("right", "escape", "ctrl+s", "escape")
        # The path wraps wherever the temporary folder's length has it.
        assert "night-watch.toml" in "".join(d.text.split())
        await d.press("f", "enter")
        crew = d.game.state.present()[0].crew
    stock = library.load_crew("veteran")
    dots = stock.sheets["tactical"].dots | {"intelligence": 4}
    gunner = crew.sheets["tactical"]
    assert crew == library.load_crew("night-watch")
    assert (crew.values, crew.sheets["helm"]) == (("Curiosity", "Ambition"), stock.sheets["helm"])
    assert (gunner.name, gunner.nature, gunner.dots) == ("大和", "Gambler", dots)
    assert gunner.aspects == (Aspect("Lucky", ("attack",)),)


async def test_a_whole_sheet_can_be_replaced():
    async with running(then=Shipyard()) as d:
        await d.press("tab", "enter")
        crew_form = d.page
        await d.click("Engineering")
        sheet = library.load_crew("resolute").sheets["helm"]
        d.page.replace_sheet(sheet)
        assert crew_form.draft.spec.sheets["engineering"] == evolve(sheet, station="engineering")


async def test_leaving_asks_first_and_a_hand_written_file_keeps_its_comments(home):
    file = write(home, TYPED, "ships/sloop.toml")
    async with running(then=Shipyard()) as d:
        await d.click("yours")
        for answer, page in (("Keep editing", "ShipForm"), ("Leave without", "Shipyard")):
            await d.press(*["enter"] * (d.on == "Shipyard"))
            await enter(d, "Aft shield", "5")
            await d.press("escape")
            await d.click(answer)
            assert (d.on, file.read_text("utf-8")) == (page, TYPED)
        await d.press("enter")
        await enter(d, "Aft shield", "3")
        await d.press("escape", "enter")
        assert d.on == "Shipyard"
    assert file.read_text("utf-8") == changed(changed(TYPED, "= 2 ", "= 3 "), "threat = 3\n", "")


async def test_a_failed_save_keeps_the_form_open(home):
    in_the_way = write(home, "", "ships")
    async with running(then=Shipyard()) as d:
        await d.press("enter")
        await enter(d, "Name", "Pike")
        await d.press("escape", "enter")
        assert (d.on, "Not saved" in d.text) == ("ShipForm", True)
        in_the_way.unlink()
        await d.press("ctrl+s")
    assert library.load_ship("pike").name == "Pike"


@pytest.mark.parametrize("entry", ["Shipyard", "New battle", "GM's desk"])
async def test_the_menus_say_what_was_left_out_and_why(home, entry):
    write(home, changed(SHIP, "[shields]", "[sheilds]"), "ships/bad.toml")
    async with running() as d:
        await d.choose(entry)
        await d.click("1 file left out")
        assert "did you mean `shields`?" in d.text


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_the_largest_ship_can_be_read_to_its_end_in_ascii(home, size):
    weapon = '[[weapons]]\nname = "{}"\nkind = "beam"\narc = "aft"\nrange = 7\nbonus = 20\n'
    art = "\\n".join(["#" * 30] * 5)
    head = f'name = "{"n" * 80}"\ndescription = "{"word " * 700}"\nsilhouette = "{art}"\n'
    boxes = "structure = 99\nshields = { fore = 99, aft = 99 }\n"
    write(home, head + boxes + "".join(map(weapon.format, "ABCDEFGHIJKL")), "ships/big.toml")
    async with running(size=size, then=Shipyard()) as d:
        await d.click("yours")
        await d.press(*["pagedown"] * 6)
        assert "Average damage" in d.text
        for key in ("up", "tab", "enter"):
            await d.press(key)
            assert d.text.translate(_TABLE).isascii()


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x45"])
@pytest.mark.parametrize("keys", [(), ("enter",)], ids=["library", "form"])
def test_picture(snap_compare, home, keys, size):
    write(home, PICTURED, "ships/patrol.toml")
    write(home, changed(SHIP, "Meridian-class cruiser", "Sloop"), "ships/sloop.toml")
    yard = Shipyard()
    yard.catalogue.ships = {key: yard.catalogue.ships[key] for key in ("patrol", "sloop")}

    async def before(pilot):
        await pilot.pause()
        await Driver(pilot).press(*keys)

    assert snap_compare(app_for(then=yard), terminal_size=size, run_before=before)


async def test_the_forms_keep_a_files_triggers_and_what_a_weapon_does_on_a_hit(home):
    hit = 'triggers = [{ when = "hit", do = [{ damage = 1, ship = "other" }] }]'
    text = changed(SHIP, "initiative = 0", f"initiative = 0\n{hit}")
    text = changed(text, 'kind = "beam"', 'kind = "beam"\non_hit = [{ maneuvers = -1 }]')
    text += f'\n[[systems]]\nname = "Thorns"\nstation = "science"\n{hit}\n'
    write(home, text, "ships/bramble.toml")
    before = library.load_ship("bramble")
    async with running(then=Shipyard(), size=LARGE) as d:
        await d.click("yours")
        await d.press(*["enter"] * (d.on == "Shipyard"))
        await d.choose("Beam bank")
        await enter(d, "Bonus dice", "6")
        await d.click("Done")
        await d.choose("Thorns")
        await d.move_to("Used on")
        await d.press("right")
        await d.click("Done")
        await d.press("ctrl+s")
    after = library.load_ship("bramble")
    assert (after.weapons[0].bonus, after.special[0].target) == (6, "self")
    assert len(after.all_triggers) == 3
    assert after.all_triggers == before.all_triggers
