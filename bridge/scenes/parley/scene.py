"""A parley as an episode's file, or the GM, sets it up."""

from attrs import field, frozen

from bridge.core.records import SceneDetail, record

from .traits import ParleyProfile, Trait

# Finer outcomes, which an episode may tell apart from a plain win or loss.
FORCE, GAVE_IN = "force", "gave_in"
FINER = {FORCE: "won", GAVE_IN: "lost"}


@frozen
class Opponent:
    """Whoever or whatever opposes the crew in a parley, as a file describes them."""

    name: str
    intent: str
    # A Value or an Attribute that is left out is d6. A Department that is left out is lacking.
    profile: ParleyProfile = field(factory=ParleyProfile)
    # The two traits of something that is not a person.
    threat: tuple[Trait, ...] = ()
    complications: tuple[Trait, ...] = ()
    plot_points: int = 1
    # The AI has no qualms about stunning or killing.
    ruthless: bool = False
    # What they say, by the occasion.
    lines: dict[str, tuple[str, ...]] = field(factory=dict)


@record("parley_scene")
class ParleyScene(SceneDetail):
    """A parley's setup: the crew's intent, the opponent, and who attacks and speaks."""

    intent: str
    opponent: Opponent
    crew_attacks: bool = True
    # The station that must speak, while its officer lives.
    speaker: str = ""
    weapons: bool = True
    # Officers escalate with Persuasion and Leadership, in place of their Departments.
    negotiation: bool = False
