"""The GM's own parley, between battles."""

from bridge.core.errors import Refused
from bridge.game import flow
from bridge.game.game import Game
from bridge.present.questions import Asking, which, words
from bridge.scenes.episode import SceneSpec
from bridge.scenes.parley.scene import Opponent, ParleyScene
from bridge.scenes.parley.traits import TRAITS, Profile, Trait, stepped

from .command import Done

_OPPONENTS = {
    (6, True): "an ordinary person, d6",
    (8, True): "a capable person, d8",
    (10, True): "a formidable person, d10",
    (6, False): "a hazard, not a person, d6",
    (8, False): "a danger, not a person, d8",
    (10, False): "a catastrophe, not a person, d10",
}
_STARTS = {
    (True, False): "the crew, from afar",
    (True, True): "the crew, within weapons' reach",
    (False, False): "the opposition, from afar",
    (False, True): "the opposition, within weapons' reach",
}


def _opponent(name: str, intent: str, sides: int, person: bool) -> Opponent:
    if person:
        dice = dict.fromkeys(TRAITS, sides) | dict.fromkeys(("medicine", "science"), 4)
        return Opponent(name, intent, Profile(dice))
    reserves = Profile(assets=(Trait("Worse to come", stepped(sides, 1)),))
    return Opponent(name, intent, reserves, (Trait("Force", sides), Trait("Reach", sides)))


def open_parley(game: Game) -> Asking[Done]:
    ships = {ship.id: ship.name for ship in game.state.present()}
    if game.progress and game.episode:
        ships = {game.progress.party.id: game.progress.party.name}
    ships = {k: n for k, n in ships.items() if game.seating.of(k).control == "human"} or ships
    ship = next(iter(ships), "")
    if reason := flow.why_no_aside(game.scene, ship) if ships else "add a ship first":
        raise Refused(reason)
    if len(ships) > 1:
        ship = yield which("Whose crew?", ships)
    name = yield words("With whom, or what?", "The envoy")
    sides, person = yield which("What are they?", _OPPONENTS, (8, True))
    ours = yield words("The crew's intent", "Have our way")
    theirs = yield words("Their intent", "Refuse")
    crew_attacks, weapons = yield which("Who starts it?", _STARTS)
    scene = ParleyScene(ours, _opponent(name, theirs, sides, person), crew_attacks, "", weapons)
    return flow.OpenScene(ship, SceneSpec("", "parley", f"Parley: {name}", scene))
