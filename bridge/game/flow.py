"""The one loop, over any scene: what is waited for, and what an answer leads to."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import define, evolve, frozen

from bridge.battle.edits import Edit, FreeRoll, Note
from bridge.battle.rules import desk, engine
from bridge.battle.specs import HouseRules, Scenario, ShipSetup
from bridge.battle.state import Battle
from bridge.core.errors import Refused
from bridge.core.prompts import Decision, Over, Prompt
from bridge.core.records import Answer, Event, tagged
from bridge.core.seeded import Stream
from bridge.scenes import battles
from bridge.scenes.episode import ANY_OUTCOME, BattleScene, Episode, Progress, SceneSpec
from bridge.scenes.party import Party
from bridge.scenes.stage import SceneBegan, Stage
from bridge.scenes.story import Choose, Story

from .history import Scene, Step
from .kinds import KINDS

Moved = tuple[Scene, Progress | None, list[Event]]


@tagged("go_on")
@frozen
class GoOn(Answer):
    """Leave a scene that is over for the next."""


@tagged("open_scene")
@frozen
class OpenScene(Edit):
    """A GM's own scene for a ship's crew, after which the game is back where it was."""

    ship: str
    spec: SceneSpec


@define(eq=False)
class Interlude(Decision):
    """A scene is over and another follows. Until then it can still be looked at and undone."""

    actor: str
    side: str
    ended: Over
    kind: str = "interlude"

    @property
    def key(self) -> str:
        return self.kind

    def legal(self) -> Iterator[Answer]:
        yield GoOn()

    def why_not(self, order: Answer) -> str | None:
        return None if isinstance(order, GoOn) else "the scene is over"


def scene_prompt(scene: Scene) -> Prompt:
    return engine.prompt(scene) if isinstance(scene, Battle) else scene.prompt()


def view(scene: Scene, viewer: str) -> Scene:
    return engine.view(scene, viewer) if isinstance(scene, Battle) else scene.copy()


def _outcomes(scene: Scene, party: Party) -> list[str]:
    """How it ended: in the finer word first, if there is one."""
    if not isinstance(scene, Battle):
        return list(filter(None, (scene.finer_outcome(), scene.outcome)))
    outcome = battles.outcome(scene, party)
    return list(filter(None, (outcome, battles.PLAINER.get(outcome))))


def _following(scene: Scene, progress: Progress) -> str | None:
    if progress.episode is None:
        return None
    leads, outcomes = progress.episode.scene(progress.scene).next, _outcomes(scene, progress.party)
    return next(filter(None, map(leads.get, (*outcomes, ANY_OUTCOME))), None)


def prompt(step: Step) -> Prompt:
    waiting, progress = scene_prompt(step.scene), step.progress
    if not isinstance(waiting, Over) or progress is None:
        return waiting
    if progress.back_to is None and not _following(step.scene, progress):
        return waiting
    return Interlude(progress.party.id, progress.party.side, waiting)


def suggestion(step: Step, stream: Stream) -> Answer:
    """In a story, the choice least taken so far, or the AI would never leave a loop."""
    stage, progress = step.scene, step.progress
    assert isinstance(stage, Stage)
    if isinstance(stage, Story) and progress:
        taken = {key: progress.past.count(f"{progress.scene}.{key}") for key in stage.choices}
        return Choose(min(taken, key=taken.__getitem__))
    return KINDS[stage.KIND].choose(stage, stream)


def _start(spec: SceneSpec, progress: Progress, at_desk: bool) -> Moved:
    party = progress.party
    changes = [change for change in spec.changes if change.after in progress.past]
    text = "\n".join(filter(None, (spec.text, *(change.text for change in changes))))
    log: list[Event] = [SceneBegan(spec.id, spec.kind, spec.title, text)]
    if isinstance(spec.detail, BattleScene):
        scenario = evolve(spec.detail.scenario, title=spec.title, briefing="")
        battle, opening = battles.begin(scenario, party, changes, at_desk)
        battle.briefing = text
        return battle, progress, log + opening
    setting: dict[str, Any] = {"title": spec.title, "briefing": text, "desk": at_desk}
    setting |= {"seat": party.id, "side": party.side}
    stage = KINDS[spec.kind].start(spec.detail, party, **setting)
    stage.settle(log)
    return stage, progress, log


def start(episode: Episode, at_desk: bool) -> Moved:
    setup = ShipSetup(episode.ship_name, episode.ship_class, episode.crew, episode.side, 1, "right")
    rules = next((scenario.rules for scenario in episode.scenarios), HouseRules())
    mustered, _ = engine.start(Scenario("", (setup,), "", rules), at_desk=True)
    (ship,) = mustered.ships.values()
    first = episode.scenes[0]
    progress = Progress(battles.party_of(ship), episode, first.id)
    first = evolve(first, text="\n".join(filter(None, (episode.briefing, first.text))))
    return _start(first, progress, at_desk)


def party_now(steps: Sequence[Step]) -> Party | None:
    """The party as the last step's scene would leave it."""
    scene, progress = steps[-1].scene, steps[-1].progress
    if progress is None:
        return None
    if not isinstance(scene, Battle):
        return scene.conclude(progress.party)
    return battles.conclude(scene, progress.party, _events_of(steps, progress.number))


def _events_of(steps: Sequence[Step], number: int) -> Iterator[Event]:
    for step in reversed(steps):
        if step.progress and step.progress.number != number:
            return
        yield from step.events


def end_of_scene(steps: Sequence[Step], at: int) -> int:
    """The last step before an episode moves on from the scene that this step is in."""
    numbers = [step.progress.number if step.progress else 0 for step in steps[at:]]
    return at + numbers.count(numbers[0]) - 1


def _aged(before: Party, after: Party) -> Party:
    """A scene has passed for the Complications that were there when it began."""
    for station, member in after.members.items():
        kept = list(member.complications)
        # One at a time, since an officer who was Dazed may have been Dazed anew.
        for old in before.members[station].complications:
            if old.scenes and old in kept:
                kept[kept.index(old)] = evolve(old, scenes=old.scenes - 1)
        after = after.with_member(station, complications=tuple(c for c in kept if c.scenes != 0))
    return after


def _go_on(steps: Sequence[Step]) -> Moved:
    scene, progress, party = steps[-1].scene, steps[-1].progress, party_now(steps)
    assert progress is not None
    assert party is not None
    if isinstance(scene, Battle) or KINDS[scene.KIND].has_dice:
        party = _aged(progress.party, party)
    if progress.back_to is not None:
        battle = battles.resume(steps[progress.back_to].state, party)
        return battle, evolve(progress, party=party, back_to=None), []
    following = _following(scene, progress)
    assert progress.episode is not None
    assert following is not None
    done = [f"{progress.scene}.{each}" for each in _outcomes(scene, party)]
    progress = evolve(
        progress,
        party=party,
        scene=following,
        number=progress.number + 1,
        past=(*progress.past, *done),
    )
    assert progress.episode is not None
    return _start(progress.episode.scene(following), progress, scene.desk)


def why_no_aside(scene: Scene, ship: str) -> str | None:
    if not isinstance(scene, Battle) or not scene.desk:
        return "a GM opens a scene from a battle's map"
    if scene.phase != "muster" and scene.outcome is None:
        return "that is for between battles; end this one first"
    aboard = scene.ships.get(ship)
    return None if aboard and aboard in scene.present() else "there is no such ship"


def _aside(steps: Sequence[Step], edit: OpenScene) -> Moved:
    battle, progress = steps[-1].scene, steps[-1].progress
    if reason := why_no_aside(battle, edit.ship):
        raise Refused(reason)
    assert isinstance(battle, Battle)
    if progress and progress.episode and progress.party.id != edit.ship:
        raise Refused(f"in this episode the scenes are {progress.party.name}'s")
    if progress is None or progress.party.id != edit.ship:
        asides = progress.asides if progress else 0
        progress = Progress(battles.party_of(battle.ships[edit.ship]), asides=asides)
    progress = evolve(progress, back_to=len(steps) - 1, asides=progress.asides + 1)
    return _start(edit.spec, progress, at_desk=True)


def apply(steps: Sequence[Step], answer: Answer) -> Moved:
    """What follows the last of these steps. None of them is changed."""
    last = steps[-1]
    if isinstance(answer, OpenScene):
        return _aside(steps, answer)
    if isinstance(answer, GoOn):
        if not isinstance(prompt(last), Interlude):
            raise Refused("no scene is waiting to begin")
        return _go_on(steps)
    scene = last.scene.copy()
    if isinstance(scene, Battle):
        return scene, last.progress, engine.apply(scene, answer)
    if scene.desk and isinstance(answer, Note | FreeRoll):
        return scene, last.progress, [desk.remark(answer)]
    return scene, last.progress, scene.apply(answer)
