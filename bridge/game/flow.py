"""Moving a game from scene to scene: what it is waiting for, and what an answer leads to."""

from collections.abc import Iterator, Sequence

from attrs import define, evolve

from bridge.battle.edit_events import Rewritten
from bridge.battle.edits import Award, ChangeCrew, Edit, NamedRoll, Rewrite
from bridge.battle.rules import named_rolls
from bridge.battle.rules.advancement import why_not_rewrite
from bridge.battle.specs import HouseRules
from bridge.content.scene_kinds import KINDS, rules_of
from bridge.core.errors import Refused
from bridge.core.prompts import Decision, Over, Prompt
from bridge.core.records import Answer, Event, record
from bridge.scenes import battles
from bridge.scenes.episode import ANY_OUTCOME, Episode, SceneSpec
from bridge.scenes.party import Party
from bridge.scenes.protocol import Scene
from bridge.scenes.stage import SceneBegan
from bridge.tour.menu import TourMenu

from . import awards, party_edits, tour_flow
from .history import Step
from .progress import Progress

Transition = tuple[Scene, Progress | None, list[Event]]


@record("go_on")
class GoOn(Answer):
    """The answer that leaves a finished scene for the next."""


@record("open_scene")
class OpenScene(Edit):
    """The edit that opens a side scene for a ship's crew, until the battle resumes.

    The GM gives it between fights, and the program when a battle waits for a scene.
    """

    ship: str
    spec: SceneSpec


@define(eq=False)
class NextSceneDecision(Decision):
    """The decision to go on, once a scene is over and another follows.

    Until it is made, the finished scene can still be looked at and undone.
    """

    actor: str
    side: str
    kind: str = "interlude"

    @property
    def key(self) -> str:
        return self.kind

    def legal(self) -> Iterator[Answer]:
        yield GoOn()

    def why_not(self, order: Answer) -> str | None:
        return None if isinstance(order, GoOn) else "the scene is over"


def _start_scene(spec: SceneSpec, progress: Progress, at_desk: bool) -> Transition:
    """Start a scene, with the changes that earlier outcomes make to it."""
    changes = [change for change in spec.changes if change.after in progress.past]
    text = "\n".join(filter(None, (spec.text, *(change.text for change in changes))))
    scene, log = KINDS[spec.kind].rules.start(
        evolve(spec, text=text), progress.party, changes, at_desk
    )
    return scene, progress, [SceneBegan(spec.id, spec.kind, spec.title, text), *log]


def _next_scene_id(scene: Scene, progress: Progress) -> str | None:
    """Return the id of the episode's scene that this finished one leads to, or None."""
    if progress.episode is None:
        return None
    leads = progress.episode.scene(progress.scene).next
    outcomes = rules_of(scene).outcomes(scene, progress.party)
    return next(filter(None, map(leads.get, (*outcomes, ANY_OUTCOME))), None)


def prompt(step: Step) -> Prompt:
    """Return what the game is waiting for at a step: the scene's prompt, or to go on."""
    waiting, progress = rules_of(step.scene).prompt(step.scene), step.progress
    if not isinstance(waiting, Over) or progress is None:
        return waiting
    goes_on = tour_flow.is_under_way(progress) or progress.back_to is not None
    if not (goes_on or _next_scene_id(step.scene, progress)):
        return waiting
    return NextSceneDecision(progress.party.id, progress.party.side)


def start_episode(episode: Episode, at_desk: bool, party: Party | None = None) -> Transition:
    """Start an episode's first scene, with a `party` from earlier games or else a fresh one."""
    rules = next((scenario.rules for scenario in episode.scenarios), HouseRules())
    new = battles.new_party(
        episode.ship_name, episode.ship_class, episode.crew, episode.side, rules
    )
    first = episode.scenes[0]
    own = evolve(party, id=new.id, side=new.side) if party else new
    progress = Progress(own, episode, first.id, lasting=party is not None)
    first = evolve(first, text="\n".join(filter(None, (episode.briefing, first.text))))
    return _start_scene(first, progress, at_desk)


def party_now(steps: Sequence[Step]) -> Party:
    """Return the party as the last step's scene would leave it if it ended now."""
    scene, progress = steps[-1].scene, steps[-1].progress
    assert progress is not None
    return rules_of(scene).conclude(scene, progress.party, scene_events(steps))


def scene_events(steps: Sequence[Step]) -> Iterator[Event]:
    """Yield the events of the scene that the last step is in, the latest steps first."""
    last = steps[-1].progress
    for step in reversed(steps):
        if last and step.progress and step.progress.number != last.number:
            return
        yield from step.events


def end_of_scene(steps: Sequence[Step], at: int) -> int:
    """Return the number of the last step in the same scene as step `at`."""
    numbers = [step.progress.number if step.progress else 0 for step in steps[at:]]
    return at + numbers.count(numbers[0]) - 1


def _age_complications(before: Party, after: Party) -> Party:
    """Count off a scene from the timed Complications that were there when it began."""
    for station, member in after.members.items():
        kept = list(member.complications)
        # One at a time, since an officer who was Dazed may have been Dazed anew.
        for old in before.members[station].complications:
            if old.scenes and old in kept:
                kept[kept.index(old)] = evolve(old, scenes=old.scenes - 1)
        after = after.with_member(station, complications=tuple(c for c in kept if c.scenes != 0))
    return after


def _leave_scene(steps: Sequence[Step]) -> Transition:
    """Leave a finished scene for the next of the episode or tour, or for the one it paused."""
    scene, progress, party = steps[-1].scene, steps[-1].progress, party_now(steps)
    assert progress is not None
    if rules_of(scene).has_dice:
        party = _age_complications(progress.party, party)
    if progress.tour:
        return tour_flow.go_on(scene, progress, party)
    if progress.back_to is not None:
        interrupted = steps[progress.back_to].scene
        outcomes = rules_of(scene).outcomes(scene, party)
        resumed, events = rules_of(interrupted).resume(interrupted, party, outcomes)
        return resumed, evolve(progress, party=party, back_to=None), events
    following = _next_scene_id(scene, progress)
    assert progress.episode is not None
    assert following is not None
    spec = progress.episode.scene(following)
    done = [f"{progress.scene}.{each}" for each in rules_of(scene).outcomes(scene, party)]
    progress = evolve(
        progress,
        party=party,
        scene=following,
        number=progress.number + 1,
        past=(*progress.past, *done),
    )
    return _start_scene(spec, progress, scene.desk)


def why_not_open_scene(scene: Scene, ship: str) -> str | None:
    """Return why the GM cannot open a side scene for this ship's crew now, or None."""
    return rules_of(scene).why_not_interrupt(scene, ship)


def may_have_a_scene(progress: Progress | None, ship: str) -> bool:
    """Whether a ship's crew can play a side scene. In a game that has a party, no other can."""
    if progress is None:
        return True
    has_a_party = progress.episode or progress.lasting
    return not progress.tour and (not has_a_party or progress.party.id == ship)


def _open_side_scene(steps: Sequence[Step], edit: OpenScene) -> Transition:
    """Start a side scene for a ship's crew, remembering the step to return to."""
    scene, progress = steps[-1].scene, steps[-1].progress
    if reason := why_not_open_scene(scene, edit.ship):
        raise Refused(reason)
    if progress and not may_have_a_scene(progress, edit.ship):
        raise Refused(f"in this game only {progress.party.name}'s crew can have a scene")
    if progress is None or progress.party.id != edit.ship:
        asides = progress.asides if progress else 0
        progress = Progress(rules_of(scene).party_at(scene, edit.ship), asides=asides)
    party = rules_of(scene).conclude(scene, progress.party, scene_events(steps))
    progress = evolve(progress, party=party, back_to=len(steps) - 1, asides=progress.asides + 1)
    return _start_scene(edit.spec, progress, scene.desk)


def why_not_edit_party(step: Step, edit: NamedRoll | Rewrite) -> str | None:
    """Return why a GM's roll or change of a sheet is refused outside a battle, or None."""
    party = step.progress.party if step.progress else None
    if not step.scene.desk or party is None or edit.ship != party.id:
        return "in this scene only the GM can do that, and only for the players' crew"
    if isinstance(edit, Rewrite):
        return why_not_rewrite(party.crew, edit.sheet)
    if (officer := edit.pool.officer) not in party.members:
        return "there is no such officer"
    if edit.boost.speech or edit.stunt:
        return "there are no Speech dice and no stunts outside a battle"
    return named_rolls.why_not_for_sheet(
        party.crew.sheets[officer], party.members[officer].courage, edit
    )


def _edit_party(last: Step, edit: NamedRoll | Rewrite) -> Transition:
    """Apply a GM's roll or change of a sheet to the party, outside a battle."""
    if reason := why_not_edit_party(last, edit):
        raise Refused(reason)
    assert last.progress is not None
    party = last.progress.party
    if isinstance(edit, Rewrite):
        event: Event = Rewritten(party.id, edit.sheet.station, edit.sheet.name, edit.text)
        party = party.with_sheet(edit.sheet)
    else:
        officer = edit.pool.officer
        event = named_rolls.roll_event(party.crew.sheets[officer], edit)
        left = party.members[officer].courage - edit.boost.costs_courage
        party = party.with_member(officer, courage=left)
    return last.scene.copy(), evolve(last.progress, party=party), [event]


def apply(steps: Sequence[Step], answer: Answer) -> Transition:
    """Return the scene, progress and events that follow from an answer. No step is changed."""
    last = steps[-1]
    if isinstance(answer, OpenScene):
        return _open_side_scene(steps, answer)
    if isinstance(answer, GoOn):
        if not isinstance(prompt(last), NextSceneDecision):
            raise Refused("no scene is waiting to begin")
        return _leave_scene(steps)
    if isinstance(answer, NamedRoll | Rewrite) and not rules_of(last.scene).holds_crews:
        return _edit_party(last, answer)
    if isinstance(answer, party_edits.SetLasting | party_edits.ShowPreviously):
        return party_edits.apply(last, answer)
    if isinstance(answer, Award) and not rules_of(last.scene).holds_crews:
        return awards.award(steps, party_now(steps), answer)
    scene = last.scene.copy()
    events = rules_of(scene).apply(scene, answer)
    if isinstance(scene, TourMenu) and last.progress:
        # There is nothing to look back on, so a choice leads straight to what follows.
        following, onward, more = tour_flow.go_on(scene, last.progress, last.progress.party)
        return following, onward, [*events, *more]
    progress = last.progress
    if isinstance(answer, ChangeCrew) and progress and progress.party.id == answer.ship:
        progress = evolve(progress, party=progress.party.with_crew(answer.crew, answer.new_keys))
    return scene, progress, events
