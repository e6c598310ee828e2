"""The battle as a kind of scene: taking the party into it, and out of it again."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress

from attrs import evolve

from bridge.battle.edits import Rename
from bridge.battle.rules import crew, engine, intruders, secrets, side_scenes
from bridge.battle.rules.advancement import health_after
from bridge.battle.rules.references import scenario_with_names
from bridge.battle.scenario import Scenario, ShipSetup, Wear
from bridge.battle.specs import Crew, HouseRules, ShipClass
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import SideScene
from bridge.core.dice import Pool
from bridge.core.errors import Refused
from bridge.core.prompts import Decision
from bridge.core.records import Event
from bridge.core.terms import RESULTS

from .carry import carry_into_place
from .episode import BattleScene, SceneChange, SceneSpec
from .party import OfficerState, Party
from .protocol import SceneRules
from .wear import wear_after_battle, wear_of

# A finer outcome leads where the plainer one does, unless the scene names it.
PLAIN_OUTCOMES = {"surrender": "won", "withdrew": "lost"}


def _with_state_of(party: Party, ship: Ship, wear: Wear) -> Party:
    """Return the party with its ship's name, crew and fulfilled Natures, and with this wear."""
    for key, officer in ship.officers.items():
        party = party.with_member(key, nature_met=officer.nature_met)
    return evolve(party, name=ship.name, crew=ship.crew).with_wear(wear)


def party_of(ship: Ship) -> Party:
    """Return a party made of a battle's ship and crew as they stand."""
    members = {key: OfficerState(0, 0) for key in ship.officers}
    blank = Party(ship.id, ship.name, ship.side, ship.spec, ship.crew, 0, (), members)
    return _with_state_of(blank, ship, wear_of(ship))


def new_party(
    name: str, ship_class: ShipClass, ships_crew: Crew, side: str, rules: HouseRules
) -> Party:
    """Return an undamaged party with this ship and crew, with the Courage that the rules give."""
    setup = ShipSetup(name, ship_class, ships_crew, side, 1, "right")
    (ship,) = engine.start(Scenario("", (setup,), "", rules), at_desk=True)[0].ships.values()
    return party_of(ship)


def _with_change(ship: ShipSetup, change: SceneChange) -> ShipSetup:
    """Return a ship's setup as an earlier scene's outcome alters it."""
    boxes = {"structure": min(change.structure or 0, ship.ship_class.structure)}
    return evolve(
        ship,
        morale=change.morale or ship.morale,
        band=change.band or ship.band,
        hidden=ship.hidden and not change.revealed,
        arrives=None if change.revealed else ship.arrives,
        wear=evolve(ship.wear, boxes=ship.wear.boxes | boxes) if change.structure else ship.wear,
    )


def party_in_place(place: ShipSetup, party: Party) -> ShipSetup:
    """Return a scenario's entry with the party's ship, crew and wear put in its place."""
    # The dead stay out; anyone else who was out is back on their feet.
    health = {at: 0 if m.dead else max(1, m.health) for at, m in party.members.items()}
    wear = evolve(party.wear, health=health)
    own = evolve(place, ship_class=party.ship_class, crew=party.crew, wear=wear, intruders=())
    return carry_into_place(evolve(own, marks=party.marks), place)


def copy_fulfilled_natures(battle: Battle, party: Party) -> None:
    """Mark in a new battle the Natures that the party's officers have already fulfilled."""
    for station, officer in battle.ships[party.id].officers.items():
        officer.nature_met = party.members[station].nature_met


def spec_of(scene: SideScene) -> SceneSpec:
    """Return the spec from which a scene beside a battle is started."""
    return SceneSpec("", scene.kind, scene.title, scene.detail, scene.text)


def with_partys_crew(scene: Battle, party: Party) -> Battle:
    """Return a battle with the Courage, sheets and deaths that another scene has left the party.

    A ship always keeps one officer.
    """
    battle = scene.copy()
    ship = battle.ships[party.id]
    officers, was, ship.crew = ship.officers, ship.crew.sheets, party.crew
    for station, officer in officers.items():
        officer.courage = party.members[station].courage
        officer.nature_met |= party.members[station].nature_met
        officer.health = health_after(was[station], ship.crew.sheets[station], officer.health)
    if any(officers[station].health for station in party.living):
        for station in officers.keys() - party.living:
            officers[station].health = 0
            intruders.end_boarding(battle, ship, station)
    return battle


def resume_battle(
    scene: Battle, party: Party, outcomes: Sequence[str]
) -> tuple[Battle, list[Event]]:
    """Return the battle after another scene. One that was waiting goes on from the outcome."""
    battle = with_partys_crew(scene, party)
    if side_scenes.waiting_scene(battle) is None:
        return battle, []
    return battle, engine.apply(battle, side_scenes.ending_for(battle, outcomes))


def _outcome(battle: Battle, party: Party) -> str:
    """Return how a finished battle ended for the party, as an outcome that an episode can name."""
    assert battle.outcome is not None
    own, winners = battle.ships.get(party.id), battle.outcome.winners
    if (side := own.side if own else party.side) in winners:
        foes = (s.status for s in battle.present() if battle.opposed(side, s.side))
        return "surrender" if "surrendered" in foes else "won"
    if not winners:
        return "draw"
    return "withdrew" if own and own.status == "withdrawn" else "lost"


class BattleRules(SceneRules[Battle]):
    """The battle's rules behind the interface that every kind of scene has."""

    state = Battle
    holds_crews = True
    resume = staticmethod(resume_battle)
    prompt = staticmethod(engine.prompt)
    other_open_decisions = staticmethod(engine.other_open_decisions)
    apply = staticmethod(engine.apply)
    view = staticmethod(secrets.view)

    def start(
        self, spec: SceneSpec, party: Party, changes: Sequence[SceneChange], desk: bool
    ) -> tuple[Battle, list[Event]]:
        """Start the scene's battle, with the party in the place of the scenario's first ship."""
        assert isinstance(spec.detail, BattleScene)
        scenario = evolve(spec.detail.scenario, title=spec.title, briefing="")
        own, *others = scenario.ships
        ships = {ship.name: ship for ship in (party_in_place(own, party), *others)}
        for change in changes:
            if change.ship in ships:
                ships[change.ship] = _with_change(ships[change.ship], change)
        absent = {change.ship: "" for change in changes if change.absent}
        clues = tuple(clue for clue in scenario.clues if clue.reveals not in absent)
        scenario = scenario_with_names(
            evolve(scenario, ships=tuple(ships.values()), clues=clues), absent
        )
        battle, log = engine.start(scenario, at_desk=desk)
        if party.name != own.name:
            # The GM's name for the ship lasts, unless another in this battle has it.
            with suppress(Refused):
                log += engine.apply(battle, Rename(party.id, party.name))
        copy_fulfilled_natures(battle, party)
        battle.briefing = spec.text
        return battle, log

    def seats(self, scene: Battle) -> dict[str, str]:
        return {ship.id: ship.side for ship in scene.ships.values()}

    def roller(self, scene: Battle, pool: Pool, players: Mapping[str, str]) -> str:
        ship = scene.ships[pool.owner]
        if pool.kind == "initiative" or not pool.officer:
            return ship.name
        officer, player = crew.name(ship, pool.officer), players.get(pool.officer)
        if player and sum(players.get(key) == player for key in ship.officers) > 1:
            # The officer comes first, since a narrow screen cuts the label short.
            return f"{officer} ({player})"
        return player or officer

    def outcomes(self, scene: Battle, party: Party) -> list[str]:
        outcome = _outcome(scene, party)
        named = scene.outcome and scene.outcome.name not in RESULTS and scene.outcome.name
        return [each for each in (named, outcome, PLAIN_OUTCOMES.get(outcome)) if each]

    def conclude(self, scene: Battle, party: Party, events: Iterable[Event]) -> Party:
        """Return the party after the battle. Shield damage and Conditions do not carry over."""
        ship = scene.ships.get(party.id)
        if ship is None:
            return party
        # A lasting mark that is good for one use has had it, if it is gone.
        left = {mark.name for mark in ship.marks}
        marks = tuple(mark for mark in party.marks if not mark.once or mark.name in left)
        return _with_state_of(evolve(party, marks=marks), ship, wear_after_battle(ship, events))

    def ships_in_sight(self, scene: Battle, party: Party | None) -> Sequence[Ship]:
        return scene.present()

    def crews(self, scene: Battle, party: Party | None) -> dict[str, Crew]:
        crews = {key: ship.crew for key, ship in scene.ships.items() if not ship.is_object}
        return super().crews(scene, party) | crews

    def phase_key(self, scene: Battle) -> object:
        acting_ship = "" if scene.phase == "initiative" else scene.up
        return scene.phase, acting_ship, scene.outcome is None

    def is_ending_secret(self, scene: Battle) -> bool:
        return bool(secrets.hidden_enemies_of_winners(scene))

    def decision_as_known(self, decision: Decision) -> Decision:
        if isinstance(decision, engine.BattleDecision):
            return engine.as_known_to_side(decision)
        return decision

    def decision_over(self, decision: Decision, seen: Callable[[str], Battle]) -> Decision:
        if isinstance(decision, engine.BattleDecision):
            return evolve(decision, battle=seen(decision.side))
        return decision

    def why_not_interrupt(self, scene: Battle, seat: str) -> str | None:
        if (waiting := side_scenes.waiting_scene(scene)) and waiting.ship == seat:
            return None
        if not scene.desk:
            return super().why_not_interrupt(scene, seat)
        if scene.is_under_way:
            return "in a fight, a scene is begun by an action"
        ship = scene.ships.get(seat)
        return None if ship and ship in scene.present() else "there is no such ship"

    def party_at(self, scene: Battle, seat: str) -> Party:
        return party_of(scene.ships[seat])
