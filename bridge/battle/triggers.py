"""Triggers as data: when something happens, do something (section 18).

Ships appear by name in a scenario, and by id in a battle. `rules/moments.py` has the table of what
a trigger can wait for, and `rules/actions.py` the table of what it can do.
"""

from __future__ import annotations

from typing import Literal

from attrs import field, frozen

from bridge.core.records import Answer, SceneDetail, record

# The lowest and the highest of some bands, ranges or turns.
Span = tuple[int, int]
# Ships by their part in a firing: the trigger's own ship, the other ship, or a group around them.
Role = Literal["", "self", "other", "enemies", "allies", "all"]
# Whose doings a ship's trigger waits for. With "", it waits for its own ship's.
Watched = Literal["", "enemy", "ally", "any"]


def within(span: Span | None, value: int) -> bool:
    """Whether a value lies in a span. Every value does if there is none."""
    return span is None or span[0] <= value <= span[1]


def span_text(span: Span, noun: str = "") -> str:
    """Return a span in words, such as "0-1", or with its noun "band 3" or "bands 1-4"."""
    one = span[0] == span[1]
    figures = str(span[0]) if one else f"{span[0]}-{span[1]}"
    return f"{noun}{'' if one else 's'} {figures}" if noun else figures


@record("side_scene")
class SideScene(Answer):
    """A parley, a check or an away mission, as an action holds it to interrupt a battle."""

    kind: str
    title: str
    # A scene's setup may hold tables, which have no hash.
    detail: SceneDetail = field(hash=False)
    text: str = ""


@record("scene_over")
class SceneOver(Answer):
    """The answer that tells a battle how the scene that it waits for has ended."""

    outcome: str


@frozen(cache_hash=True)
class Action:
    """One thing that a trigger or the GM does. Its `kind` says which of its values it uses."""

    kind: str
    amount: int = 0
    text: str = ""
    # A mark, terrain, an intruder or an objective, inside the GM's edit that would put it in play;
    # or a scene.
    edit: Answer | None = None
    # A choice's options, or one for each outcome of a scene.
    options: tuple[Option, ...] = ()
    # The further keys of its kind, such as the arc that damage falls on.
    details: tuple[tuple[str, str], ...] = ()
    # The ships that it is done to. With none of these, it is done to the trigger's own.
    ship: str = ""
    role: Role = ""
    side: str = ""
    bands: Span | None = None
    range: Span | None = None
    # The turns until it lands, and what is shown until then.
    delay: int = 0
    warning: str = ""
    # It falls on the band that its ship is in now, and not on the ship.
    aimed: bool = False
    # A delayed action is called off if this ship goes out, or if this system of it does.
    by: str = ""
    using: str = ""
    # A warning or a choice does not say that this will follow.
    secret: bool = False

    def detail(self, key: str) -> str:
        """Return the value of one of the further keys, or ""."""
        return dict(self.details).get(key, "")

    @property
    def picks_ships(self) -> bool:
        """Whether it says which ships it is done to, or leaves that to its trigger."""
        return bool(self.ship or self.role or self.side or self.bands or self.range)

    @property
    def is_for_one_ship(self) -> bool:
        """Whether it is done to one ship, which it names or its trigger gives."""
        return bool(self.ship) or self.role in ("self", "other") or not self.picks_ships


@frozen
class OptionRoll:
    """The roll that an option calls for: who makes it, with which dice, and what it needs."""

    station: str
    attribute: str
    skill: str
    successes: int = 1


@frozen(cache_hash=True)
class Option:
    """One answer to a choice. With a roll, `do` follows a success and `fail` a failure."""

    label: str
    do: tuple[Action, ...] = ()
    roll: OptionRoll | None = None
    fail: tuple[Action, ...] = ()


@frozen
class WarningAnswer:
    """A crew action that calls a warning off. Its roll has the successes that are still needed."""

    name: str
    roll: OptionRoll
    # How far the ship must be from the one that the warning comes from.
    range: Span | None = None
    # It takes a ship action too.
    ship_action: bool = False
    # It only halves the warning's figures.
    halves: bool = False


@frozen(cache_hash=True)
class Trigger:
    """Some actions, with the moment at which they are done and how often that may happen."""

    when: str
    do: tuple[Action, ...]
    name: str = ""
    # Each of these, if it is given, narrows the moments that count.
    ship: str = ""
    watches: Watched = ""
    side: str = ""
    other: str = ""
    weapon: str = ""
    system: str = ""
    task: str = ""
    # How the moment went: a ship's fate, a shield's arc, or whether a Hail was won.
    how: str = ""
    range: Span | None = None
    bands: Span | None = None
    turns: Span | None = None
    every: int = 1
    # The figures to which Structure, Morale or a shield must have fallen.
    level: Span | None = None
    flag: str = ""
    unless: str = ""
    # What is shown for `notice` turns before the actions land.
    warning: str = ""
    notice: int = 1
    # The times that it may fire in a battle, or None for every time.
    uses: int | None = None
    once_a_turn: bool = False
    # At the desk, the GM is asked before it fires.
    asks_gm: bool = False
    armed: bool = True
    # What a crew can do about its warning.
    answers: tuple[WarningAnswer, ...] = ()
    # The Structure that its ship must have.
    structure: Span | None = None
    # The fewest Maneuvers that an Evade or a Line up must have spent.
    maneuvers: int = 0

    @property
    def asks_how_a_ship_stands(self) -> bool:
        """Whether it fires only for a ship in some bands, at some range or with some Structure."""
        return bool(self.bands or self.range or self.structure)

    def fired_by_hand(self) -> Trigger:
        """Return the trigger as one that waits for nothing but the GM."""
        return Trigger(
            "gm", self.do, self.name, warning=self.warning, notice=self.notice, answers=self.answers
        )

    def is_for_turn(self, turn: int) -> bool:
        """Whether the trigger may fire in this turn."""
        first = self.turns[0] if self.turns else 1
        return within(self.turns, turn) and (turn - first) % self.every == 0


@frozen
class TriggerUse:
    """How a trigger has been used so far in a battle."""

    times: int = 0
    # The turn of its last firing, and the times that it fired in that turn.
    turn: int = 0
    times_that_turn: int = 0
    # The ships for which it has fired on a fall, and whose figure has yet to rise again.
    fallen: tuple[str, ...] = ()


@frozen
class Firing:
    """The circumstances in which some actions are done."""

    # What the log calls the firing.
    name: str = ""
    # The ships for the roles "self" and "other".
    own: str = ""
    other: str = ""
    # The ship that holds the trigger, and the system of it that does.
    holder: str = ""
    system: str = ""
    # The keys of the triggers that led to this, none of which it can set off.
    chain: tuple[str, ...] = ()
    # What its damage is said to come from: a held trigger's name, or that of whatever holds it.
    source: str = ""


@frozen
class Delayed:
    """Actions that will land at the end of a turn, or at its start. With no warning, a secret."""

    do: tuple[Action, ...]
    firing: Firing
    turn: int
    at_start: bool = False
    warning: str = ""
    # It is called off if this flag is set, if this ship goes out, or if this system of it does.
    unless: str = ""
    by: str = ""
    using: str = ""
    answers: tuple[WarningAnswer, ...] = ()

    @property
    def bands(self) -> tuple[int, ...]:
        """The bands on which its actions will fall, for those that are no secret."""
        spans = [each.bands for each in self.do if each.bands and not each.secret]
        return tuple(sorted({band for low, high in spans for band in range(low, high + 1)}))


def every_action(actions: tuple[Action, ...]) -> list[Action]:
    """List some actions, with those of the options of every choice among them."""
    found = []
    for action in actions:
        found.append(action)
        for option in action.options:
            found += every_action((*option.do, *option.fail))
    return found
