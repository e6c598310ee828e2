"""A gaming table for tests: set up ships, give orders, script the dice, look at the boxes.

    t = Table(red(fore=1)).go("blue", "action")
    t.do(Fire, "tactical", "red", BEAM, "engines", roll=3)
    assert t.red.structure == 10

Nothing here is read from a file, so retuning the bundled ships and crews changes no rule test.
"""

import pytest
from attrs import evolve

from bridge.battle.edits import Begin
from bridge.battle.orders import Defend, EndPhase, Fire, Trade
from bridge.battle.rules import engine
from bridge.battle.rules.crew import holder
from bridge.battle.scenario import Scenario, ShipSetup, Wear
from bridge.battle.specs import Crew, HouseRules, Sheet, ShipClass, Weapon
from bridge.core.dice import Dice, Throw
from bridge.core.errors import Refused
from bridge.core.prompts import Over, Roll
from bridge.core.terms import ATTRIBUTES, SKILLS, STATION_SKILL, TRACKS

# The cutter's weapons, as a Fire order names them.
BEAM, TUBE, STERN = range(3)
CUTTER = ShipClass(
    "Test cutter",
    initiative=0,
    structure=12,
    fore=4,
    aft=3,
    weapons=(
        Weapon("Beam", "beam", "fore", 3, 4, bonus=5),
        Weapon("Tube", "missile", "fore", 4, 6, damage=4, salvos=2),
        Weapon("Stern beam", "beam", "aft", 1, 3, bonus=4),
    ),
)
STARBASE = evolve(CUTTER, name="Test starbase", immobile=True)
FREIGHTER = evolve(CUTTER, name="Test freighter", weapons=())

_RULE_2_4 = {
    "captain": {"presence": 3, "resolve": 3, "tactics": 2, "persuasion": 2},
    "helm": {"wits": 3},
    "tactical": {"intelligence": 3},
    "engineering": {"wits": 3},
    "science": {"intelligence": 3, "wits": 3, "engineering": 1, "medicine": 2},
    "comms": {"presence": 3},
}


def crew(skill=3, values=(), **stations):
    """Rule 2.4's crew, with no Natures. `helm={"wits": 5, "nature": ...}` changes a sheet."""
    sheets = {}
    for station, own_skill in STATION_SKILL.items():
        changes = dict(stations.get(station, {}))
        aspects, nature = tuple(changes.pop("aspects", ())), changes.pop("nature", "")
        dots = dict.fromkeys(ATTRIBUTES, 2) | dict.fromkeys(SKILLS, 0)
        dots |= {"athletics": 2, "combat": 1, own_skill: skill} | _RULE_2_4[station] | changes
        sheets[station] = Sheet(f"The {station} officer", station, dots, aspects, nature)
    return Crew("Test crew", sheets, tuple(values))


REGULARS = crew()


def ship(name, side, band=5, facing="left", spec=CUTTER, crew=REGULARS, **more):
    """A scenario's entry. `more` is any field of ShipSetup or of Wear, or a track's boxes."""
    boxes = {key: more.pop(key) for key in TRACKS if key in more}
    worn = {
        key: more.pop(key) for key in ("salvos", "conditions", "health", "courage") if key in more
    }
    return ShipSetup(name, spec, crew, side, band, facing, wear=Wear(boxes, **worn), **more)


def blue(band=3, facing="right", **more):
    return ship("blue", "blue", band, facing, **more)


def red(band=7, facing="left", **more):
    return ship("red", "red", band, facing, **more)


def scenario(*ships, rules=None, **more):
    """A scenario of these ships. `blue()` and `red()`, bow to bow at range 4, fill empty sides."""
    sides = {setup.side for setup in ships}
    before = () if "blue" in sides else (blue(),)
    after = () if "red" in sides else (red(),)
    return Scenario("Test", (*before, *ships, *after), rules=HouseRules(**(rules or {})), **more)


class Table:
    """A battle in play. Unless a test rolls Initiative, the first ship listed has the lowest."""

    def __init__(self, *ships, **more):
        self.scenario = scenario(*ships, **more)
        self.battle, self.log = engine.start(self.scenario)
        self.ids = engine.ship_ids(self.scenario)

    @classmethod
    def of(cls, whole, desk=False):
        """The table for a scenario that is given whole. At the desk, its fight has begun."""
        table = cls.__new__(cls)
        table.scenario, table.ids = whole, engine.ship_ids(whole)
        table.battle, table.log = engine.start(whole, at_desk=desk)
        return table.answer(Begin()) if desk else table

    def __getitem__(self, name):
        return next(ship for ship in self.battle.ships.values() if ship.name == name)

    @property
    def blue(self):
        return self["blue"]

    @property
    def red(self):
        return self["red"]

    @property
    def prompt(self):
        return engine.prompt(self.battle)

    @property
    def waiting(self):
        """(ship id, kind) for a decision, the kind for a roll, or "over"."""
        prompt = self.prompt
        if isinstance(prompt, Over):
            return "over"
        return prompt.kind if isinstance(prompt, Roll) else (prompt.actor, prompt.kind)

    @property
    def pools(self):
        """The sizes of the pools that wait for dice."""
        return [pool.size for pool in self.prompt.pools]

    @property
    def order(self):
        """Ship ids, lowest Initiative first."""
        return [place.ship for place in self.battle.places]

    def events(self, kind):
        return [event for event in self.log if isinstance(event, kind)]

    def prone(self, name):
        return [station for station, officer in self[name].officers.items() if officer.prone]

    def answer(self, answer):
        self.log += engine.apply(self.battle, answer)
        return self

    def roll(self, *results):
        """One result a pool: a number of successes, or a list of faces."""
        throws = [Throw(successes=r) if isinstance(r, int) else Throw(tuple(r)) for r in results]
        return self.answer(Dice(tuple(throws)))

    def _order(self, kind, *fields, **named):
        return kind(self.prompt.actor, *fields, **named)

    def do(self, kind, *fields, roll=None, **named):
        """Give an order for the ship whose decision it is. A tuple for `roll` is several pools."""
        self.answer(self._order(kind, *fields, **named))
        if roll is not None:
            self.roll(*(roll if isinstance(roll, tuple) else (roll,)))
        return self

    def allows(self, kind, *fields, **named):
        return self.prompt.why_not(self._order(kind, *fields, **named)) is None

    def refuses(self, reason, kind, *fields, **named):
        """Assert that the order is refused with these words, and that nothing changes."""
        before = self.battle.copy()
        with pytest.raises(Refused, match=reason):
            self.do(kind, *fields, **named)
        assert self.battle == before

    def pool(self, kind, *fields, **named):
        """The dice that the order would roll, which the preview and the roll must agree on."""
        order, trial = self._order(kind, *fields, **named), self.battle.copy()
        previewed = engine.pool_size(trial, order)
        engine.apply(trial, order)
        if kind is not Trade:
            assert engine.prompt(trial).pools[0].size == previewed
        return previewed

    def fire(self, successes, aim="hull", weapon=BEAM, at=None, by="tactical", **named):
        """Shoot, at the first enemy unless `at` is given. Any further dice are left waiting."""
        at = at or self.battle.enemies(self.battle.ships[self.prompt.actor])[0].id
        return self.do(Fire, by, at, weapon, aim, roll=successes, **named)

    def fall(self, *stations):
        """Answer the Rocked checks: these officers fail and the rest keep their feet."""
        assert self.waiting == "rocked"
        return self.roll(*[int(pool.officer not in stations) for pool in self.prompt.pools])

    def knock_down(self, name, *stations):
        for station in stations:
            officer = self[name].officers[station]
            officer.misses_action = officer.misses_movement = True
        return self

    def step(self):
        """The quietest answer: no trade, no order, no fall and no Spirited Defense."""
        prompt = self.prompt
        assert not isinstance(prompt, Over), f"the battle is over: {prompt}"
        if isinstance(prompt, Roll):
            if prompt.kind == "initiative":
                return self.roll(*[self.ids.index(pool.owner) for pool in prompt.pools])
            assert prompt.kind == "rocked", f"the {prompt.kind} dice were not scripted"
            return self.fall()
        if prompt.kind == "defense":
            return self.do(Defend, self.battle.pending[0].officer, False)
        deciding = self.battle.ships[prompt.actor]
        if prompt.kind == "initiative":
            return self.do(Trade, holder(deciding, "captain"), 0)
        return self.do(EndPhase, holder(deciding, "captain"))

    def go(self, name, kind, turn=None):
        """Step to that ship's next decision of this kind, which may be the present one."""
        while self.waiting != (self[name].id, kind) or turn not in (None, self.battle.turn):
            self.step()
        return self

    def end_turn(self):
        """Step until the next turn has begun, or the battle is over."""
        turn = self.battle.turn
        while self.battle.turn == turn and self.waiting != "over":
            self.step()
        return self
