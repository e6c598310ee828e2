"""Putting the events that the players saw into sentences that a GM could read aloud.

What was typed at the table is quoted, since its grammar cannot be known.
"""

from collections.abc import Sequence

from bridge.battle import edit_events, events, trigger_events
from bridge.core.records import Event
from bridge.core.terms import NO_SIDE
from bridge.present.narration.line import Line, as_sentence, listed
from bridge.present.narration.names import objective_text, upper_first
from bridge.present.narration.narrator import Narrator
from bridge.scenes import check, stage, story
from bridge.scenes.parley import events as parley
from bridge.scenes.party import Party

# A line, and its weight: where there are too many, the lightest and then the earliest go.
Told = tuple[int, str]
RESULT, _FATE, _TURNING_POINT, _WORDS, _DETAIL = 4, 3, 2, 1, 0
_FATES = {"withdrawn": "got away", "surrendered": "surrendered", "active": "was back in the fight"}
_WENT = {"won": "well", "lost": "badly", check.SUCCESS: "well", check.FAILURE: "badly"}
_PARLEY_WITH = "Parley: "


def _quoted(text: str) -> str:
    """Return some words in quotes, for the middle of a sentence."""
    return f'"{text.strip().removesuffix(".")}"'


def _quoted_last(text: str) -> str:
    """Return some words in quotes, as the end of a sentence."""
    text = text.strip()
    return f'"{text}"' if text.endswith((".", "!", "?", "…")) else f'"{text}."'


def _whether(worked: bool | None) -> str:
    """Return the end of a sentence on something that was tried. None is for no roll."""
    return {True: ", and it worked.", False: ", but it failed.", None: "."}[worked]


class Retelling:
    """A game's story so far, as `told`. It is given the players' events in their order."""

    def __init__(self, party: Party, *, is_a_tour: bool) -> None:
        self.told: list[Told] = []
        self._party, self._is_a_tour = party, is_a_tour
        self._cast = Narrator()
        self._scene = stage.SceneBegan("", "", "", "")
        self._is_fighting = False
        self._prevailed: parley.Prevailed | None = None
        # The party's systems that have had a Condition in this battle, and where that is told.
        self._broken: list[str] = []
        self._broken_at = 0
        self._gone_aboard: set[str] = set()
        # What the last line is about, and whom it names, if more names may still join it.
        self._group: tuple[str, list[str]] = ("", [])

    def add(self, event: Event) -> None:
        """Tell the next event, if it belongs in a recap."""
        lines = self._cast.narrate(event)
        if isinstance(event, events.ShipEntered):
            self._tell_of_meeting(event)
        elif isinstance(event, events.ConditionBegan) and event.ship == self._party.id:
            self._tell_of_damage(self._cast.system(event.ship, event.system))
        elif isinstance(event, events.LeftBridge):
            self._tell_of_leaving(event)
        elif (
            told := self._of_a_fight(event)
            or self._of_deeds(event, lines)
            or self._of_a_scene(event)
        ):
            self._group = ("", [])
            self.told += [told] * (told not in self.told[-1:])

    def unfinished(self) -> Told:
        """The line that ends the story of a game which is not over."""
        if self._is_fighting:
            return RESULT, f"The fight{self._against(self._own_side)} was not over."
        return RESULT, f"The {'tour' if self._is_a_tour else 'story'} was not over."

    @property
    def _own_name(self) -> str:
        return self._cast.names.get(self._party.id, self._party.name)

    @property
    def _own_side(self) -> str:
        own = self._cast.ships.get(self._party.id)
        return own.side if own else self._party.side

    def _ships_of(self, *sides: str) -> list[str]:
        """List the names of these sides' ships."""
        return [self._cast.names[k] for k, ship in self._cast.ships.items() if ship.side in sides]

    def _against(self, *friends: str) -> str:
        """Return " against" and the ships of every other side, or "" if none has been seen."""
        sides = {ship.side for ship in self._cast.ships.values()} - {NO_SIDE, *friends}
        return f" against {listed(self._ships_of(*sides))}" if sides else ""

    def _joined(self, subject: str, name: str) -> list[str]:
        """Return the names for a line, and take back the last line if it has the same subject."""
        names = self._group[1] if self._group[0] == subject else []
        if names:
            self.told.pop()
        self._group = subject, [*names, name]
        return self._group[1]

    def _tell_of_meeting(self, event: events.ShipEntered) -> None:
        """Tell of a ship that has appeared, in one line with those that came with it."""
        if event.ship == self._party.id:
            return
        is_late = self._is_fighting
        names = self._joined(f"met/{is_late}", event.name)
        friends = [name for name in names if name in self._ships_of(self._own_side)]
        others = [name for name in names if name not in friends]
        if is_late:
            text = f"Then {listed(names)} appeared."
        elif others:
            text = f"{listed([self._own_name, *friends])} met {listed(others)}."
        else:
            text = f"{self._own_name} was joined by {listed(friends)}."
        self.told.append((_TURNING_POINT, text))

    def _tell_of_leaving(self, event: events.LeftBridge) -> None:
        """Tell of an officer who has left the bridge, in one line with those who went too."""
        self._gone_aboard.add(self._cast.ships[event.ship].officers[event.officer])
        names = self._joined(f"left/{event.place}", self._who(event))
        went = f"went aboard {event.place}" if event.place else "took a shuttle"
        self.told.append((_FATE, f"{listed(names)} left the bridge and {went}."))

    def _tell_of_damage(self, system: str) -> None:
        """Tell of a Condition on the party's ship, in one line with the battle's others."""
        if not self._broken:
            self._broken_at, self._group = len(self.told), ("", [])
        self._broken = [*dict.fromkeys((*self._broken, system))]
        text = f"{self._own_name} took damage to its {listed(self._broken)}."
        self.told[self._broken_at : self._broken_at + 1] = [(_DETAIL, text)]

    def _who(self, event: events.OfficerEvent) -> str:
        """Return the name of an event's officer, with the ship's unless that is the party's."""
        if event.ship == self._party.id:
            return self._cast.ships[event.ship].officers[event.officer]
        return self._cast.officer_of_ship(event.ship, event.officer)

    def _of_a_fight(self, event: Event) -> Told | None:
        """Return the line for what befell a ship, or for how a battle ended."""
        names = self._cast.names
        match event:
            case events.BattleBegan():
                self._broken, self._gone_aboard = [], set()
            case events.TurnBegan():
                self._is_fighting = True
            case events.Boarded() if event.name not in self._gone_aboard:
                return _TURNING_POINT, f"{upper_first(event.name)} boarded {names[event.ship]}."
            case events.ShipOut():
                fate = _FATES.get(event.status, f"was {event.status}")
                return _FATE, f"{names[event.ship]} {fate}."
            case edit_events.SideChanged():
                friends = [x for x in self._ships_of(event.side) if x != names[event.ship]]
                went = f"went over to {friends[0]}'s side" if friends else "changed sides"
                return _FATE, f"{names[event.ship]} {went}."
            case events.BattleEnded():
                self._is_fighting = False
                return RESULT, self._result(event)
        return None

    def _result(self, ending: events.BattleEnded) -> str:
        """Return a sentence on how a battle ended for the party."""
        own, goal = self._own_side, ending.objective
        if not ending.winners:
            return f"The fight{self._against(own)} ended with no winner."
        if own in ending.winners:
            return f"{self._own_name} won the fight{self._against(*ending.winners)}."
        lost = f"{self._own_name} lost the fight{self._against(own)}"
        if goal and goal.side == own:
            return f"{lost}, having failed to {objective_text(goal, self._cast.names)}."
        return f"{lost}."

    def _of_deeds(self, event: Event, lines: Sequence[Line]) -> Told | None:
        """Return the line for what somebody did or said."""
        match event:
            case edit_events.RolledByName() if event.stunt:
                tried = f"{event.name} tried a stunt, {_quoted(event.stunt)}"
                return _FATE, tried + _whether(event.has_worked)
            case events.Improvised():
                tried = f"{self._who(event)} tried something new, {_quoted(event.text)}"
                return _TURNING_POINT, f"{tried}{'.' if event.successes else _whether(False)}"
            case trigger_events.Decided():
                chose = f"{self._who(event)} made the call, {_quoted(event.label)}"
                return _TURNING_POINT, chose + _whether(event.worked)
            case events.ClueFound():
                return _TURNING_POINT, f"{self._who(event)} found a clue: {event.text}"
            case trigger_events.TaskEnded() if event.side:
                who = self._cast.names.get(event.ship) or listed(self._ships_of(event.side))
                task = _quoted(event.task)
                return _TURNING_POINT, f"{who or 'Somebody'} finished the task {task}."
            case trigger_events.TaskEnded() if not event.removed:
                return _TURNING_POINT, f"The task {_quoted(event.task)} was never finished."
            case events.ReturnedToBridge() | events.CameBack() if event.ship == self._party.id:
                return _WORDS, f"{self._who(event)} came back to the bridge."
            case events.OfficerOut() if event.ship == self._party.id:
                return _WORDS, f"{self._who(event)} was too badly hurt to go on."
            case trigger_events.Said() if event.ship or event.speaker:
                speaker = lines[0].spans[0].text.removesuffix(": ")
                return _WORDS, f"{speaker} said, {_quoted_last(event.text)}"
            case trigger_events.Said():
                return _WORDS, event.text
        return None

    def _of_a_scene(self, event: Event) -> Told | None:
        """Return the line for an event of a scene other than a battle."""
        match event:
            case stage.SceneBegan():
                self._scene, self._prevailed = event, None
                if event.scene:
                    self._group = ("", [])
            case parley.Prevailed():
                self._prevailed = event
            case parley.Died():
                return _FATE, f"{event.name} died."
            # A tour has too many choices to tell.
            case story.Chose() if not self._is_a_tour and event.text != story.GO_ON:
                return _TURNING_POINT, f"The crew made up their minds: {_quoted_last(event.text)}"
            case stage.SceneEnded() if text := self._scene_result(event.outcome):
                when = "in the middle of the fight, " if self._is_fighting else ""
                return RESULT, upper_first(when + text)
        return None

    def _scene_result(self, outcome: str) -> str:
        """Return a sentence, less its capital, on how a scene went; or "" if it had no result."""
        scene, went, winner = self._scene, _WENT.get(outcome), self._prevailed
        if scene.kind == "ending":
            return f"the story ended {went or 'with no winner'}."
        if not went or scene.kind == "story":
            return ""
        if scene.kind == "check":
            return f"the crew tried {_quoted(scene.title)}{_whether(went == 'well')}"
        if scene.kind != "parley":
            return f"things went {went} for the crew in {_quoted(scene.title)}."
        if scene.scene and winner:
            aim = winner.intent[:1].lower() + winner.intent[1:]
            return as_sentence(f"in {_quoted(scene.title)}, {winner.name} managed to {aim}")
        if scene.title.startswith(_PARLEY_WITH):
            talks = f"the crew parleyed with {scene.title.removeprefix(_PARLEY_WITH)}"
        else:
            talks = f"the crew made their case in {_quoted(scene.title)}"
        text = f"{talks}, {'and won' if went == 'well' else 'but lost'}."
        if winner:
            text += f" {winner.name}'s aim was {_quoted_last(winner.intent)}"
        return text
