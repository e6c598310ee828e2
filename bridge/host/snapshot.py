"""What one player may see of a game and do in it, as plain data."""

from itertools import takewhile
from math import ceil
from typing import Literal, NamedTuple

from attrs import frozen

from bridge.battle.specs import Crew
from bridge.core.seating import Seat
from bridge.game.game import RetryAdvice
from bridge.host.epilogue import Epilogue
from bridge.host.tutorial.lessons import Coaching
from bridge.present.battle.recap import Recap
from bridge.present.beat import Beat, deciding_beat
from bridge.present.narration.line import Line, listed
from bridge.present.offers import DecisionView
from bridge.present.player.officers import OfficerCard
from bridge.present.presenter import BeatView, Frame, SceneView
from bridge.present.questions import DiceQuestion

# "program" wants `Host.advance`, and "search" wants `Host.think` before it, which takes a while.
Waiting = Literal["decision", "dice", "called", "program", "search", "others", "over"]


class SeatView(NamedTuple):
    """A ship whose stations can be given to players or left to their officers, with its seat."""

    ship: str
    name: str
    crew: Crew
    seat: Seat


class PublicOption(NamedTuple):
    """One option of a `PublicDecision`, with its odds and a note on what it does."""

    label: str
    odds: str
    note: str


class PublicDecision(NamedTuple):
    """A decision outside battle, as an onlooker is shown it. The opposition's has no options."""

    caller: str
    question: str = ""
    options: tuple[PublicOption, ...] = ()


OFF_THE_BRIDGE = "off the bridge"


class StationStatus(NamedTuple):
    """Who has a station in a shared game. `guest` is their number, or 0 if no guest has it."""

    station: str
    officer: str
    player: str
    guest: int
    # A guest is "here", "away", or has "lent" it to its officer.
    state: Literal["here", "away", "lent", "keyboard", "officer"]
    # What its player is at: "choosing", "2 shots left", "writing a Speech", "throwing dice",
    # "done", "off the bridge", or "" if nothing is asked of them.
    doing: str = ""

    @property
    def text(self) -> str:
        """Who plays it, as the lobby says that."""
        return {
            "here": self.player,
            "away": f"{self.player} (away)",
            "lent": f"{self.officer}, for {self.player}",
            "keyboard": "the host's keyboard",
            "officer": "left to its officer",
        }[self.state]


class JoinableShip(NamedTuple):
    """A ship that guests can join, with who has each of its stations."""

    ship: str
    name: str
    side: str
    stations: tuple[StationStatus, ...]
    # The chair of each station, since an officer can hold several.
    posts: dict[str, str]


class AwaitedPlayer(NamedTuple):
    """A player whom a shared game is waiting for, and the stations that have yet to answer."""

    name: str
    stations: tuple[str, ...]
    away: bool

    @property
    def text(self) -> str:
        """Their name and stations, as in "Ana (helm, away)"."""
        notes = ", ".join([*self.stations, *(["away"] if self.away else [])])
        return f"{self.name} ({notes})" if notes else self.name


class ClockStatus(NamedTuple):
    """A turn clock that is running: the seconds that it gives a phase, and those that are left."""

    seconds: int
    left: float

    @property
    def text(self) -> str:
        """The time that is left, such as "0:42"."""
        return "{}:{:02}".format(*divmod(max(0, ceil(self.left)), 60))


@frozen(kw_only=True)
class LobbyStatus:
    """Who is in a shared game, and whom it waits for."""

    begun: bool
    ships: tuple[JoinableShip, ...]
    awaited: tuple[AwaitedPlayer, ...]
    # It waits for this viewer. A decision that comes without that is theirs to take or leave.
    yours: bool
    # It changes with the phase or the ship, when a selection is no longer worth keeping.
    phase: int
    # Why nothing is happening, if it waits for no player.
    idle: str = ""
    # A guest's link is down.
    lost: bool = False
    # The turn clock as it stood when this was made, if it is running.
    clock: ClockStatus | None = None
    # News for everybody, such as that the clock ran out. It stands until somebody's next order.
    notice: str = ""
    # The name of the guest who gave the last answer, or "" if the keyboard did.
    last_to_answer: str = ""

    @property
    def text(self) -> str:
        """A sentence on whom the game is waiting for, or on why it stands still."""
        names = listed([each.text for each in self.awaited])
        return f"Waiting for {names}." if names else self.idle


@frozen(kw_only=True)
class Snapshot:
    """All that one player may see of a game and do in it, at one revision."""

    revision: int
    title: str
    # The turn and phase, or the result.
    status: str
    kind: Literal["battle", "episode", "tour"]
    desk: bool
    # It rises when a host goes on to another game. The key changes then, and with each scene.
    game_number: int
    scene_key: str
    scene: SceneView
    # What the scene began with, while nothing else has happened in it.
    opening: tuple[Line, ...]
    party: tuple[str, ...]
    # A guest's own officers, in a scene that does not show them itself.
    officers: tuple[OfficerCard, ...]
    waiting: Waiting
    decision: DecisionView | None
    dice: tuple[DiceQuestion, ...]
    # The whole log, and the playback of its end; None if the game has gone back meanwhile.
    log: tuple[Line, ...]
    frames: tuple[Frame, ...] | None
    # What has happened since their last order, and what is told at the end.
    recap: Recap | None
    epilogue: Epilogue | None
    # The latest beats with their pictures, oldest first.
    beats: tuple[BeatView, ...]
    seats: tuple[SeatView, ...]
    # The AI runs every ship in the fight.
    unattended: bool
    coached: bool
    paused: bool
    # The paused AI has an order to give.
    ai_waits: bool
    can_undo: bool
    can_redo: bool
    coaching: Coaching | None
    better_line: RetryAdvice | None
    save_problem: str | None
    # Why the result is not in the service record.
    record_problem: str | None
    # The party's recap, for a lobby; and whether the GM has put it before the players now.
    previously: tuple[str, ...] = ()
    shows_previously: bool = False
    lobby: LobbyStatus | None = None
    # For an onlooker, who has no `decision`.
    public_decision: PublicDecision | None = None
    # For the GM: the orders that are suggested for the whole phase of a ship that they run.
    suggested_phase: tuple[str, ...] = ()
    # The called rolls that this player can deal with, in words: a guest's own, or the GM's all.
    called: tuple[str, ...] = ()
    # For a guest: the last thing that they have heard the GM say since their own last order.
    heard: str = ""

    @property
    def deciding_beat(self) -> Beat | None:
        """The beat that a screen comes to rest on, once it has told the latest ones."""
        return deciding_beat([each.beat for each in self.beats])

    @property
    def story_beats(self) -> tuple[Beat, ...]:
        """The spoken lines, warnings and firings of this turn and the one before."""
        latest = takewhile(lambda beat: beat.kind != "opening", (b.beat for b in self.beats[::-1]))
        recent = (beat for beat in latest if beat.turn >= self.scene.turn - 1)
        return tuple(beat for beat in recent if beat.kind == "story" and beat.weight)[::-1]
