"""How far a game has come in its episode or tour, apart from the current scene's own state."""

from attrs import frozen

from bridge.scenes.episode import Episode
from bridge.scenes.party import Party
from bridge.tour.specs import Tour
from bridge.tour.state import TourState


@frozen
class Progress:
    """A game's place in its episode or tour, with the party as the current scene found it."""

    party: Party
    # None for a tour, and for a lone battle that has a party or a GM's own scene beside it.
    episode: Episode | None = None
    scene: str = ""
    # Counts the scenes played, and is part of each roll's identity.
    number: int = 0
    # Each finished scene's "scene.outcome".
    past: tuple[str, ...] = ()
    # During a GM's side scene: the step whose battle it returns to.
    back_to: int | None = None
    # Counts the GM's side scenes, and is part of the identity of their rolls.
    asides: int = 0
    # The party came from a file, or from an earlier game.
    lasting: bool = False
    tour: Tour | None = None
    voyage: TourState | None = None
