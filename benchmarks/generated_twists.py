"""Triggers, tasks and objects made up at random, for the generated scenarios.

Each is written as a file would have it, and read by the game's own reader.
"""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

from attrs import evolve

from bridge.battle.scenario import Objective, Scenario, ShipSetup
from bridge.content import library
from bridge.content.scenarios import read_scenario, scope_for
from bridge.content.table import read_data
from bridge.content.triggers import read_held_triggers
from bridge.core.terms import BANDS, STATIONS, SYSTEMS

Data = dict[str, Any]
_WORKERS = ("engineering", "science", "comms", "helm", "captain")
# The moments that a ship's own triggers wait for.
_HELD_MOMENTS: tuple[Data, ...] = (
    *({"when": when} for when in ("turn", "turn_end", "fires", "fired_on", "hits", "hit")),
    *({"when": when} for when in ("rocked", "scans", "scanned", "hails", "repairs", "speaks")),
    *({"when": when} for when in ("pushes", "pushed", "condition")),
    {"when": "condition", "ship": "enemy"},
    {"when": "shield", "at_most": 0},
    {"when": "shield", "ship": "enemy", "at_most": 0},
    {"when": "structure", "at_most": 5, "at_least": 1},
)


class _Writer:
    """Writes twists for a scenario, as the keys to add to its file."""

    def __init__(self, scenario: Scenario, rng: Random) -> None:
        self.rng, self.data = rng, defaultdict[str, list[Data]](list)
        self.ships, self.objectives = [*scenario.ships], [*scenario.objectives]
        self.ours = scenario.ships[0]
        self.theirs = next(ship for ship in scenario.ships if ship.side != self.ours.side)

    def _sometimes(self, chance: float, **keys: Any) -> Data:
        return keys if self.rng.random() < chance else {}

    def _bands(self, widest: int = 3) -> str:
        wide = self.rng.randint(1, widest)
        first = self.rng.randint(1, BANDS - wide)
        return f"{first}-{first + wide}"

    def _mark(self, sign: int, turns: int | None) -> Data:
        """A mark that helps its ship or, with a `sign` of -1, hurts it."""
        size = self.rng.randint(1, 3)
        effect: Data = self.rng.choice(
            [
                {"dice": sign * size, "on": ["attack"]},
                {"dice_against": -sign * size, "on": ["attack"]},
                {"maneuvers": sign * size},
                {"soak": size} if sign > 0 else {"dice": -size, "on": ["attack", "repair"]},
            ]
        )
        name = f"Mark {self.rng.randrange(1000)}"
        return {"name": name, "effects": [effect]} | ({"turns": turns} if turns else {})

    def _harm(self, size: int) -> Data:
        """An action that costs its ship about so many boxes."""
        harms: list[Data] = [
            {"damage": size},
            {"damage": size},
            {"damage": size, "shot": True},
            {"structure": -max(1, size * 2 // 3)},
            {"shields": -size},
            {"inflict": self.rng.choice(SYSTEMS)},
            {"mark": self._mark(-1, 2)},
            {"speech_dice": -size},
        ]
        return self.rng.choice(harms)

    def _help(self, size: int) -> Data:
        """An action that gains its ship about so many boxes."""
        helps: list[Data] = [
            {"structure": size},
            {"shields": size},
            {"speech_dice": size},
            {"mark": self._mark(1, 2)},
            {"courage": 1},
        ]
        return self.rng.choice(helps)

    def _reward(self, ship: ShipSetup, foe: ShipSetup) -> list[Data]:
        """What a ship gains by a task, a choice or a turn of the story."""
        return [
            self.rng.choice(
                [
                    self._harm(self.rng.randint(4, 9)) | {"ship": foe.name},
                    {"damage": self.rng.randint(5, 10), "ship": foe.name},
                    self._help(self.rng.randint(3, 6)) | {"ship": ship.name},
                    {"mark": self._mark(1, None), "ship": ship.name},
                ]
            )
            for _ in range(self.rng.randint(1, 2))
        ]

    def _answers(self, blow: Data) -> list[Data]:
        return [
            {"name": f"Answer at {station}", "station": station}
            | {"successes": self.rng.randint(1, 4)}
            | self._sometimes(0.4 * ("damage" in blow), halves=True)
            | self._sometimes(0.1, ship_action=True)
            for station in self.rng.sample(STATIONS, self.rng.randint(1, 2))
        ]

    def _object(self, **keys: Any) -> str:
        name = f"Object {len(self.data['objects']) + 1}"
        usual = {"band": self.rng.randint(2, 7), "structure": self.rng.randint(4, 10)}
        self.data["objects"].append({"name": name, "immobile": True} | usual | keys)
        return name

    def _task(self, sides: list[str], fewest: int, most: int, deadline: float) -> str:
        rng, name = self.rng, f"Task {len(self.data['tasks']) + 1}"
        successes = rng.randint(fewest, most)
        task: Data = {"name": name, "side": sides, "successes": successes}
        task |= self._sometimes(0.9, station=rng.choice(_WORKERS))
        task |= self._sometimes(0.4, attribute=rng.choice(("wits", "presence")))
        task |= self._sometimes(0.15, lowers_shields=True)
        task |= self._sometimes(deadline, turn=max(2, successes // 2 + rng.randint(0, 2)))
        place = rng.choice(("object", "object", "bands", "enemy", "anywhere"))
        if place == "object":
            thing = self._object(immobile=rng.random() < 0.7)
            task |= {"near": thing, "range": f"0-{rng.randint(1, 3)}"}
        elif place == "bands":
            task["bands"] = self._bands()
        elif place == "enemy" and sides == [self.ours.side]:
            task |= {"near": self.theirs.name, "range": f"0-{rng.randint(2, 4)}"}
        self.data["tasks"].append(task)
        return name

    def _require(self, goal: Objective) -> None:
        """Add an objective. Half of the time, a side that had none must also win the fight."""
        if self.rng.random() < 0.5 and all(each.side != goal.side for each in self.objectives):
            self.objectives.append(Objective(goal.side, "defeat"))
        self.objectives.append(goal)

    def required_task(self) -> None:
        side = self.ours.side
        self._require(Objective(side, "task", task=self._task([side], 5, 12, 0.7)))

    def enemys_task(self) -> None:
        side = self.theirs.side
        self.objectives.append(Objective(side, "task", task=self._task([side], 8, 16, 0.2)))

    def race(self) -> None:
        """A task of both sides, which wins the battle or brings a reward."""
        pairs = (self.ours, self.theirs), (self.theirs, self.ours)
        task = self._task([self.ours.side, self.theirs.side], 5, 10, 0.1)
        decides = not self.objectives and self.rng.random() < 0.4
        for ship, foe in pairs:
            if decides:
                self.objectives.append(Objective(ship.side, "task", task=task))
            else:
                done = {"when": "task_done", "task": task, "side": ship.side}
                self.data["triggers"].append(done | {"do": self._reward(ship, foe)})

    def rewarded_task(self) -> None:
        task = self._task([self.ours.side], 3, 8, 0.3)
        done = {"when": "task_done", "task": task, "do": self._reward(self.ours, self.theirs)}
        self.data["triggers"].append(done)

    def warned_strike(self) -> None:
        """A ship's blow that is announced, and can be dodged, answered or called off."""
        rng = self.rng
        by, at = (self.theirs, self.ours) if rng.random() < 0.85 else (self.ours, self.theirs)
        blow = self._harm(rng.randint(4, 9)) | {"ship": at.name, "by": by.name}
        blow |= self._sometimes(0.4, using=rng.choice(("sensors", "engines", "comms")))
        trigger: Data = {"when": "turn_end", "turn": rng.randint(1, 3)}
        trigger |= self._sometimes(0.8, every=rng.randint(1, 3))
        if rng.random() < 0.3:
            trigger |= {"when": "turn", "do": [blow | {"aimed": True, "warning": "Aiming."}]}
        else:
            blow |= self._sometimes(0.5, range=rng.choice(("0-2", "0-3", "0-4", "3-7")))
            trigger |= {"warning": "Charging.", "do": [blow]}
            trigger |= self._sometimes(0.8, answers=self._answers(blow))
            trigger |= self._sometimes(0.15, notice=2)
        self.data["triggers"].append(trigger)

    def hazard(self) -> None:
        """Harm to whoever is in some bands, usually with a warning."""
        rng = self.rng
        trigger = {"when": rng.choice(("turn", "turn_end")), "turn": rng.randint(2, 3)}
        self.data["triggers"].append(
            trigger
            | {"do": [self._harm(rng.randint(2, 6)) | {"bands": self._bands()}]}
            | self._sometimes(0.8, every=rng.randint(1, 2))
            | self._sometimes(0.8, warning="A storm.")
        )

    def _turning_point(self, ship: ShipSetup) -> Data:
        """A moment in mid-fight: a turn, or this ship's Structure falling to a half."""
        half = {"when": "structure", "at_least": 1, "at_most": ship.ship_class.structure // 2}
        timed = {"when": "turn", "turn": self.rng.randint(2, 4)}
        return (half if self.rng.random() < 0.7 else timed) | {"ship": ship.name}

    def secret(self) -> None:
        """A surprise for one side: a second wind, or a ship that was hidden."""
        ship, foe = (self.theirs, self.ours)[:: 1 if self.rng.random() < 0.7 else -1]
        do, last = self._reward(ship, foe), self.ships[-1]
        named = [self.theirs.name, *(name for goal in self.objectives for name in goal.ships)]
        if not (last.arrives or last.name in named):
            self.ships[-1], do = evolve(last, hidden=True), [{"reveal": last.name}]
        self.data["triggers"].append(self._turning_point(ship) | {"do": do})

    def choice(self) -> None:
        rng, ours, theirs = self.rng, self.ours, self.theirs
        roll = {"station": rng.choice(_WORKERS), "successes": rng.randint(2, 4)}
        gamble = {"do": self._reward(ours, theirs), "fail": self._reward(theirs, ours)}
        price = self._harm(rng.randint(2, 5)) | {"ship": ours.name}
        options: list[Data] = [
            {"label": "Carry on", "do": [self._help(1) | {"ship": ours.name}]},
            {"label": "Gamble", "roll": roll} | gamble,
            {"label": "Pay", "do": [price, *self._reward(ours, theirs)]},
        ]
        if rng.random() < 0.2:
            options.append({"label": "A truce", "do": [{"end": "draw"}]})
        asked = {"ask": "What now?", "ship": ours.name, "options": options}
        moment = self._turning_point(rng.choice((ours, theirs)))
        self.data["triggers"].append(moment | {"do": [asked]})

    def gun_platform(self) -> None:
        shot = {"damage": self.rng.randint(2, 5), "ship": "enemies"}
        shot |= self._sometimes(0.6, aimed=True, warning="The gun swings round.")
        triggers = [{"when": "turn", "do": [shot]}]
        name = self._object(side=self.theirs.side, band=self.rng.randint(5, 8), triggers=triggers)
        if self.rng.random() < 0.4:
            self._require(Objective(self.ours.side, "defeat", (name,)))

    def vital_object(self) -> None:
        """An object that one side must destroy, and the other would keep."""
        keeper, foe = self.rng.sample((self.ours, self.theirs), 2)
        name = self._object(side=keeper.side, band=keeper.band, structure=self.rng.randint(8, 20))
        self.objectives.append(Objective(foe.side, "defeat", (name,)))

    def ships_own(self) -> None:
        """Triggers in a ship's class, each a random action at a random moment."""
        rng, at = self.rng, self.rng.randrange(len(self.ships))
        triggers = [
            rng.choice(_HELD_MOMENTS)
            | {"do": [rng.choice([self._help(size), self._harm(size) | {"ship": "other"}])]}
            | self._sometimes(0.7, once_a_turn=True)
            | self._sometimes(0.25, uses=rng.randint(1, 2))
            for size in rng.choices((1, 2, 3, 4), k=rng.randint(1, 3))
        ]
        scope = evolve(scope_for(self.ships, ()), names=None)
        held = read_data({"triggers": triggers}, "", lambda table: read_held_triggers(table, scope))
        spec = self.ships[at].ship_class
        self.ships[at] = evolve(self.ships[at], ship_class=evolve(spec, triggers=held))


# Each kind of twist, and how often it is picked.
_KINDS: dict[Callable[[_Writer], None], float] = {
    _Writer.required_task: 4,
    _Writer.enemys_task: 1.5,
    _Writer.race: 1.5,
    _Writer.rewarded_task: 2,
    _Writer.warned_strike: 5,
    _Writer.hazard: 2,
    _Writer.secret: 3,
    _Writer.choice: 2,
    _Writer.gun_platform: 1.5,
    _Writer.vital_object: 1,
    _Writer.ships_own: 4,
}


def with_twists(scenario: Scenario, rng: Random) -> Scenario:
    """Return a scenario with one to three twists added."""
    writer = _Writer(scenario, rng)
    for add in dict.fromkeys(rng.choices([*_KINDS], [*_KINDS.values()], k=rng.randint(1, 3))):
        add(writer)
    ships = tuple(writer.ships)
    read = read_data(
        writer.data, "", lambda table: read_scenario(table, library.lookup(None), "Twists", ships)
    )
    return evolve(
        scenario,
        ships=ships,
        objects=read.objects,
        tasks=read.tasks,
        triggers=read.triggers,
        objectives=tuple(writer.objectives),
    )
