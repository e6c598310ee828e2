"""The battle as one kind of scene among others: its status line, its recap and its conclusion."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from bridge.battle.events import BattleBegan
from bridge.battle.rules import crew, secrets
from bridge.battle.state import Battle, Ship
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.game.visibility import is_ending_hidden
from bridge.present.battle.objectives import goal_view
from bridge.present.battle.presenter import BattlePresenter
from bridge.present.battle.recap import Recap, recap
from bridge.present.beat import Beat
from bridge.present.narration import story_lines
from bridge.present.narration.line import listed
from bridge.present.narration.names import objective_text
from bridge.present.narration.narrator import Narrator
from bridge.present.narration.outcome import ship_names, status_line
from bridge.present.presenter import Conclusion, CreditedCrew, LoggedEvent

_VERDICTS = {"won": "VICTORY", "lost": "DEFEAT", "draw": "DRAW"}


def begins_a_battle(step: Step) -> bool:
    """Whether a battle's opening is among this step's events."""
    return any(isinstance(event, BattleBegan) for event in step.events)


def _kind_of_ending(battle: Battle, ship: Ship, outcome: str) -> str:
    """Return how a ship's battle ended, as the key of a story, such as "surrendered"."""
    assert battle.outcome is not None
    reason = battle.outcome.reason
    beaten = [s for s in battle.present() if battle.opposed(ship.side, s.side)]
    fates = {s.status for s in (beaten if outcome == "won" else [ship])}
    if outcome == "draw":
        return "fought" if reason == "none_left" else "turn_limit"
    if outcome == "won" and ship.status not in ("active", "withdrawn"):
        return "ship_lost"
    if len(fates) == 1 and fates <= {"surrendered", "withdrawn"}:
        return fates.pop()
    return "objectives" if "active" in fates or not fates else "fought"


def _outcome(battle: Battle, side: str) -> str:
    """Return "won", "lost" or "draw" for a side in a finished battle."""
    assert battle.outcome is not None
    winners = battle.outcome.winners
    return "draw" if not winners else "won" if side in winners else "lost"


def _verdict(battle: Battle, ships: Sequence[Ship]) -> str:
    """Return the word for how it ended for some ships that share a result."""
    outcome = _outcome(battle, ships[0].side)
    has_withdrawn = outcome == "lost" and all(ship.status == "withdrawn" for ship in ships)
    return "WITHDRAWAL" if has_withdrawn else _VERDICTS[outcome]


def _story(battle: Battle, ship: Ship, dead: Collection[str]) -> str:
    """Return the story of how it ended for one ship, naming whoever replaced a fallen captain."""
    outcome, written = _outcome(battle, ship.side), battle.epilogue
    texts = written.texts if written and written.side == ship.side else {}
    own = texts.get(battle.outcome.name if battle.outcome else "") or texts.get(outcome, "")
    captain, acting = ship.crew.posts["captain"], crew.holder(ship, "captain")
    names = {"ship": ship.name, "captain": crew.name(ship, acting)}
    if not ship.officers[acting].health and (not own or "{captain}" in own):
        return story_lines.epilogue_story("", outcome, "no_officers", **names)
    story = story_lines.epilogue_story(
        own, outcome, _kind_of_ending(battle, ship, outcome), **names
    )
    if acting == captain or captain in dead:
        return story
    fallen = crew.name(ship, captain)
    return f"{story_lines.epilogue_story('', 'captain', 'out', fallen=fallen, **names)} {story}"


def _optional_objectives(battle: Battle, side: str) -> Iterator[str]:
    """Yield a sentence on whether each of a side's known optional objectives was met."""
    seen = secrets.view(battle, side)
    for goal in seen.objectives:
        if goal.optional and goal.side == side:
            met = "met" if goal_view(seen, goal).state == "met" else "not met"
            yield f"Optional objective {met}: {objective_text(goal, ship_names(seen))}."


def _already_dead(game: Game, ship: Ship) -> set[str]:
    """Return the officers who died before this battle, and so had no part in it."""
    party = game.progress.party if game.progress else None
    members = party.members if party and party.id == ship.id else {}
    return {at for at, member in members.items() if member.dead}


def _each_sides_story(game: Game, battle: Battle, ships: Sequence[Ship]) -> Iterator[str]:
    """Yield each side's result and story, for a screen that they share."""
    for side in dict.fromkeys(ship.side for ship in ships):
        own = [ship for ship in ships if ship.side == side]
        ship, result = own[0], _verdict(battle, own).capitalize()
        yield f"{result} for {ship.name}. {_story(battle, ship, _already_dead(game, ship))}"


def _credited(game: Game, ship: Ship) -> CreditedCrew:
    """Return a ship's crew as the epilogue names it, without those who were already dead."""
    fallen = {at: "was carried below" for at, one in ship.officers.items() if not one.health}
    return CreditedCrew(ship.id, ship.name, ship.crew, fallen, _already_dead(game, ship))


class BattleScenePresenter(BattlePresenter):
    """The battle's presenter, with its answers to what a host asks of every kind of scene."""

    def status(self, game: Game, scene: Battle) -> str:
        is_one_of_several = game.episode or game.tour
        return f"{scene.title}: {status_line(scene)}" if is_one_of_several else status_line(scene)

    def recap(
        self,
        seen: Battle,
        narrator: Narrator,
        beats: Sequence[Beat],
        events: Iterable[LoggedEvent],
        side: str,
        own: Collection[str],
    ) -> Recap | None:
        return recap(seen, narrator, beats, events, side, own)

    def conclusion(self, game: Game, own: Collection[str]) -> Conclusion | None:
        """Return how the battle ended for the reader of the ships in `own`, or else for all.

        A screen that both winners and losers share names the winners, and tells each side's story.
        """
        battle = game.state
        if battle.outcome is None or is_ending_hidden(battle):
            return None
        winners, present = battle.outcome.winners, battle.present()
        played = [ship for ship in present if game.seating.of(ship.id).control == "human"]
        ships = sorted(played or present, key=lambda ship: ship.side not in winners)
        if not ships:
            return Conclusion((), verdict=_VERDICTS["draw"])
        credited = ships if played else ships[:1]
        readers = [ship for ship in ships if ship.id in own and played] or credited
        verdict = _verdict(battle, readers)
        story = _story(battle, readers[0], _already_dead(game, readers[0]))
        if len({_outcome(battle, ship.side) for ship in readers}) > 1:
            verdict = f"{listed([*winners])} {'win' if winners[1:] else 'wins'}".upper()
            story = "\n".join(_each_sides_story(game, battle, readers))
        sides = dict.fromkeys(ship.side for ship in readers)
        story = "\n".join(
            [story, *(s for side in sides for s in _optional_objectives(battle, side))]
        )
        began = next((at for at in range(game.head, 0, -1) if begins_a_battle(game.steps[at])), 0)
        return Conclusion([_credited(game, ship) for ship in credited], began, verdict, story)
