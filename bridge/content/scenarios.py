"""Reading and writing scenario files."""

from typing import Any, Protocol, get_args

from attrs import asdict, evolve

from bridge.battle.effects import Mark
from bridge.battle.specs import (
    Clue,
    Crew,
    EpilogueSpec,
    HouseRules,
    Intruder,
    IntruderGoal,
    Objective,
    ObjectiveKind,
    Scenario,
    ShipClass,
    ShipSetup,
    Wear,
)
from bridge.core import limits
from bridge.core.records import GM
from bridge.core.terms import (
    BANDS,
    CONTROLLERS,
    DIFFICULTIES,
    FACINGS,
    STANCES,
    STATIONS,
    TRACKS,
    weapon_system,
)

from .crews import STATION_ALIASES, crew_data
from .effects import bundled_marks, mark_data, read_mark, read_terrain, terrain_data
from .house_rules import read_rules, rules_data
from .lines_and_pictures import read_epilogue
from .ships import ship_data
from .table import REQUIRED, Table, fields, without_empty

OBJECTIVES: tuple[ObjectiveKind, ...] = get_args(ObjectiveKind)
MOST_TURNS = 999
MOST_ENTRIES = 24
# The stand-in for a class that cannot be read.
NO_CLASS = ShipClass("", 0, 1, 0, 0)


class Lookup(Protocol):
    """Reads the keys that refer to other content by an id, a path or a table."""

    def ship_class(self, table: Table) -> tuple[ShipClass | None, str]:
        """Read `class`. Returns the class, or None after a complaint, and how it was named."""

    def crew(self, table: Table) -> tuple[Crew, str]:
        """Read `crew`. Returns the crew, which is `regular` by default, and how it was named."""

    def scenario(self, table: Table) -> Scenario | None:
        """Read `scenario`. Returns None after a complaint."""


def read_scenario(table: Table, lookup: Lookup, title: str = REQUIRED) -> Scenario:
    """Read a scenario. `title` is used if it gives none."""
    title = table.text("title", title)
    rules = table.table("rules").read(read_rules, HouseRules())
    entries = table.tables("ships", limits.SHIPS)
    ships = tuple(entry.read(_ship, lookup) for entry in entries)
    names = [ship.name for ship in ships]
    for at, (entry, name) in enumerate(zip(entries, names, strict=True)):
        if name and name.casefold() in map(str.casefold, names[:at]):
            entry.complain("name", f'there is already a ship called "{name}"')
    sides = list(dict.fromkeys(ship.side for ship in ships if ship.side))
    allies = _allies(table, sides)
    if len(sides) > limits.SIDES:
        table.complain("ships", f"has {len(sides)} sides; the limit is {limits.SIDES}")
    elif all(ship.side for ship in ships) and not _has_a_fight(ships, allies):
        table.complain("ships", "needs two opposing sides with a ship that is there or arrives")
    terrain = table.read_each("terrain", limits.MARKS, read_terrain)
    for at, piece in enumerate(terrain, 1):
        if piece.spares:
            table.as_choice(f"terrain[{at}].spares", piece.spares, sides)
    hidden = [ship.name for ship in ships if ship.hidden or ship.arrives]
    return Scenario(
        title=title,
        briefing=table.prose("briefing"),
        ships=ships,
        rules=rules,
        turn_limit=table.number("turn_limit", 1, MOST_TURNS, 20),
        allies=allies,
        objectives=table.read_each("objectives", MOST_ENTRIES, _objective, sides, names),
        clues=table.read_each("clues", MOST_ENTRIES, _clue, hidden),
        difficulty=table.choice("difficulty", tuple(DIFFICULTIES), ""),
        terrain=terrain,
        epilogue=EpilogueSpec(_epilogue_side(ships), texts)
        if (texts := read_epilogue(table))
        else None,
    )


def _epilogue_side(ships: tuple[ShipSetup, ...]) -> str:
    """Return the side that the epilogue is for: the first `human` ship's, or else the first's."""
    return next((s.side for s in sorted(ships, key=lambda s: s.control != "human")), "")


def _has_a_fight(ships: tuple[ShipSetup, ...], allies: tuple[tuple[str, ...], ...]) -> bool:
    """Whether two opposed sides each have a ship that is in sight or arrives."""
    sides = {ship.side for ship in ships if ship.arrives or not ship.hidden}
    return any(
        a != b and not any(a in pact and b in pact for pact in allies) for a in sides for b in sides
    )


def _allies(table: Table, sides: list[str]) -> tuple[tuple[str, ...], ...]:
    """Read the alliances, each a list of sides."""
    pacts = table.items("allies", limits.SIDES)
    if pacts and not any(isinstance(pact, list) for pact in pacts):
        pacts = [pacts]
    found = []
    for pact in pacts:
        members = pact[: limits.SIDES + 1] if isinstance(pact, list) else [pact]
        found.append(tuple(table.as_choice("allies", side, sides) for side in members))
    listed = [side for pact in found for side in pact if side]
    if len(set(listed)) < len(listed):
        table.complain("allies", "a side can be in only one alliance")
    return tuple(found)


def read_side(table: Table) -> str:
    """Read a side's name, in lower case and with single spaces."""
    # Sides that look alike must not be enemies over a doubled or no-break space.
    side = " ".join(table.text("side").lower().split())
    if side == GM:
        table.complain("side", f'cannot be "{GM}"')
    return side


def _ship(table: Table, lookup: Lookup) -> ShipSetup:
    """Read one ship's entry in a scenario."""
    name = table.text("name")
    found, class_ref = lookup.ship_class(table)
    crew, crew_ref = lookup.crew(table)
    side = read_side(table)
    if not found:
        # Without the class there is nothing to hold these against.
        table.has("wear")
        table.has("intruders")
    arrives, announced = table.number_or_none("arrives", 1, MOST_TURNS), table.flag("announced")
    if announced and not arrives:
        table.complain("announced", "needs `arrives`, the turn to announce")
    return ShipSetup(
        name=name,
        ship_class=found or NO_CLASS,
        crew=crew,
        side=side,
        band=table.number("band", 1, BANDS),
        facing=table.term("facing", FACINGS),
        control=table.term("control", (*CONTROLLERS, "gm"), "commander"),
        stance=table.term("stance", STANCES, "balanced"),
        withdraws_at=table.number("withdraws_at", 0, limits.BOXES, 0),
        warm_drive=table.flag("warm_drive"),
        minor=table.flag("minor"),
        morale=table.number_or_none("morale", 1, limits.BOXES),
        hidden=table.flag("hidden"),
        arrives=arrives,
        announced=announced,
        intruders=(
            table.read_each("intruders", MOST_ENTRIES, _intruder, found, side, crew)
            if found
            else ()
        ),
        wear=table.table("wear").read(_wear, found, crew) if found else Wear(),
        class_ref=class_ref,
        crew_ref=crew_ref,
        marks=_marks(table),
    )


def _marks(table: Table) -> tuple[Mark, ...]:
    """Read a ship's marks: the bundled ones that are flags, and its own list."""
    found = [mark for key, mark in bundled_marks().items() if table.flag(key)]
    found += table.read_each("marks", limits.MARKS - len(found), read_mark)
    if len({mark.name for mark in found}) < len(found):
        table.complain("marks", "two of them have the same name")
    return tuple(found)


def _intruder(table: Table, host: ShipClass, host_side: str, crew: Crew) -> Intruder:
    """Read an intruder aboard a ship of this class, side and crew."""
    name, side = table.text("name"), read_side(table)
    if side and side == host_side:
        table.complain("side", "an intruder cannot be on the same side as the ship that it boards")
    goal: IntruderGoal = table.term("goal", get_args(IntruderGoal), "attack")
    targets = evolve(host, idle=False).systems if goal == "sabotage" else (*STATIONS, *crew.sheets)
    return Intruder(
        name=name,
        side=side,
        pool=table.number("pool", 0, limits.POOL),
        defence=table.number("defence", 0, limits.BOXES),
        health=table.number("health", 1, limits.BOXES),
        goal=goal,
        target=table.choice("target", targets, "", STATION_ALIASES),
        arrives=table.number("arrives", 1, MOST_TURNS, 1),
    )


def _wear(table: Table, ship: ShipClass, crew: Crew) -> Wear:
    """Read the damage with which a ship begins."""
    boxes = {
        track: table.number(track, int(track == "structure"), ship.boxes[track])
        for track in TRACKS
        if table.has(track)
    }
    salvos = {weapon_system(i): w.salvos for i, w in enumerate(ship.weapons) if w.salvos}
    wear = Wear(
        boxes=boxes,
        salvos=table.table("salvos").numbers(0, salvos),
        conditions=table.choices("conditions", evolve(ship, idle=False).systems),
        health=table.table("health").numbers(0, {k: s.health for k, s in crew.sheets.items()}),
        courage=table.table("courage").numbers(0, dict.fromkeys(crew.sheets, limits.BOXES)),
    )
    if not any(wear.health.get(station, 1) for station in crew.sheets):
        table.complain("health", "leaves the ship with no officer")
    return wear


def _objective(table: Table, sides: list[str], names: list[str]) -> Objective:
    """Read one objective, about these sides and ships."""
    side, kind = table.choice("side", sides), table.term("kind", OBJECTIVES)
    turn = table.number("turn", 1, MOST_TURNS) if kind == "survive" else None
    if kind != "survive":
        table.forbid("turn", 'is only for the kind "survive"')
    return Objective(side, kind, table.choices("ships", names), turn)


def _clue(table: Table, hidden: list[str]) -> Clue:
    """Read one clue, which may reveal one of these hidden ships."""
    text = table.text("text", limit=limits.PROSE, lines=True)
    return Clue(text, table.choice("reveals", hidden, ""))


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    """Return a scenario as a file's data."""
    objectives = [asdict(goal) | {"ships": list(goal.ships)} for goal in scenario.objectives]
    data = {
        **fields(scenario, "title", "briefing", "difficulty", "turn_limit"),
        "allies": [list(pact) for pact in scenario.allies],
        "rules": rules_data(scenario.rules),
        "terrain": [terrain_data(terrain) for terrain in scenario.terrain],
        "ships": [_setup_data(ship) for ship in scenario.ships],
        "objectives": [without_empty(goal) for goal in objectives],
        "epilogue": scenario.epilogue and scenario.epilogue.texts,
        "clues": [without_empty(asdict(clue)) for clue in scenario.clues],
    }
    return without_empty(data)


def _intruder_data(intruder: Intruder) -> dict[str, Any]:
    """Return an intruder as a file's data."""
    return asdict(intruder, filter=lambda _, value: value not in ("", None))


def _setup_data(ship: ShipSetup) -> dict[str, Any]:
    """Return one ship's entry as a file's data."""
    worn = fields(ship.wear, "salvos", "health", "courage")
    data = {
        "name": ship.name,
        "class": ship.class_ref or ship_data(ship.ship_class),
        **fields(ship, "side", "band", "facing", "control"),
        "crew": ship.crew_ref or crew_data(ship.crew),
        "stance": "" if ship.stance == "balanced" else ship.stance,
        **fields(ship, "withdraws_at", "warm_drive"),
        **fields(ship, "minor", "morale", "hidden", "arrives", "announced"),
        **{key: mark in ship.marks for key, mark in bundled_marks().items()},
        "marks": [mark_data(mark) for mark in ship.marks if mark not in bundled_marks().values()],
        "intruders": [_intruder_data(each) for each in ship.intruders],
        "wear": ship.wear.boxes | without_empty(worn | {"conditions": list(ship.wear.conditions)}),
    }
    return without_empty(data)
