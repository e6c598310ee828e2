"""The questions that set up a parley, a check or an away mission of the GM's own."""

from collections.abc import Callable
from functools import partial

from bridge.battle.rules import crew
from bridge.battle.rules.armed import nearest_enemy
from bridge.battle.rules.named_rolls import SheetRoll
from bridge.battle.state import Battle, Ship
from bridge.battle.triggers import SideScene
from bridge.content import away
from bridge.core.terms import ATTRIBUTES, SKILLS, STATION_SKILL, STATIONS, TRAIT_NAMES
from bridge.present.narration.descriptions import SIDE_SCENE_NAMES
from bridge.present.narration.line import count, listed
from bridge.present.narration.names import upper_first
from bridge.present.questions import QuestionSequence, ask_number, ask_text, ask_which
from bridge.scenes.away.specs import AwayScene, FoeKind
from bridge.scenes.check import CheckScene
from bridge.scenes.parley.scene import Opponent, ParleyScene
from bridge.scenes.parley.traits import TRAITS, ParleyProfile, Trait, stepped

_MOST_MODIFIER = 10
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
    """A parley's opponent, a person or a hazard, whose traits are dice with so many sides."""
    if person:
        dice = dict.fromkeys(TRAITS, sides) | dict.fromkeys(("medicine", "science"), 4)
        return Opponent(name, intent, ParleyProfile(dice))
    reserves = ParleyProfile(assets=(Trait("Worse to come", stepped(sides, 1)),))
    return Opponent(name, intent, reserves, (Trait("Force", sides), Trait("Reach", sides)))


def _captain(ship: Ship) -> str:
    """The name of whoever speaks for a ship."""
    return crew.name(ship, crew.holder(ship, "captain"))


def _parley(battle: Battle, ship: Ship | None) -> QuestionSequence[SideScene]:
    """Ask for an opponent, who is by default the nearest enemy's captain, and for both intents."""
    nearest = nearest_enemy(battle, ship) if ship else None
    name = yield ask_text("With whom, or what?", _captain(nearest) if nearest else "The envoy")
    sides, person = yield ask_which("What are they?", _OPPONENTS, (8, True))
    ours = yield ask_text(
        "What does the crew want?",
        f"Make {nearest.name} stand down" if nearest else "Win them over",
    )
    theirs = yield ask_text("What do they want?", "Fight on" if nearest else "Give nothing away")
    crew_attacks, weapons = yield ask_which("Who starts it?", _STARTS)
    scene = ParleyScene(ours, _opponent(name, theirs, sides, person), crew_attacks, "", weapons)
    return SideScene("parley", f"Parley: {name}", scene)


def _officers(ship: Ship | None) -> dict[str, str]:
    """A label for each officer who has a station, by their first. With no ship, the stations."""
    if ship is None:
        return {at: at for at in STATIONS}
    sheets = ship.crew.sheets
    return {at: sheets[at].name for at in STATIONS if at in sheets and ship.officers[at].health}


def _check(ship: Ship | None) -> QuestionSequence[SideScene]:
    """Ask what is at stake, who rolls, and with which dice."""
    title = yield ask_text("What are they trying to do?", "A check")
    officer = yield ask_which("Who rolls?", {"": "Whoever they choose", **_officers(ship)})
    attribute = yield ask_which("Attribute", {a: TRAIT_NAMES[a] for a in ATTRIBUTES}, "wits")
    skills = {each: TRAIT_NAMES[each] for each in SKILLS}
    skill = yield ask_which("Skill", skills, STATION_SKILL.get(officer))
    modifier = yield ask_number("Dice to add", -_MOST_MODIFIER, _MOST_MODIFIER, 0)
    return SideScene("check", title, CheckScene(SheetRoll((attribute, skill), modifier), officer))


def ask_who_goes(officers: dict[str, str]) -> QuestionSequence[tuple[str, ...]]:
    """Ask for one or more of these officers, who are given by key and name."""
    left, chosen = dict(officers), list[str]()
    while left:
        done = {"": "Nobody else"} if chosen else {}
        if not (key := (yield ask_which("Who else?" if chosen else "Who goes?", done | left))):
            break
        chosen.append(key)
        del left[key]
    return tuple(chosen)


def _team(ship: Ship | None) -> QuestionSequence[tuple[str, ...]]:
    """Ask who goes on a mission. Those who are off the bridge already are the likeliest."""
    able = _officers(ship)
    gone = tuple(at for at in able if ship and ship.officers[at].away)
    teams: dict[tuple[str, ...] | None, str] = {}
    if gone:
        teams[gone] = listed([able[at] for at in gone])
    chosen = yield ask_which("Which team?", teams | {(): "The whole crew", None: "Pick them"})
    return (yield from ask_who_goes(able)) if chosen is None else chosen


def _foe_text(foe: FoeKind) -> str:
    """A foe's name, with their figures and description on further lines."""
    figures = (
        f"{count(foe.hit_points, 'hit point')}; attacks for {listed([*map(str, foe.attacks)])}"
    )
    return "\n".join(filter(None, (foe.name, figures, foe.description)))


def _away_mission(ship: Ship | None) -> QuestionSequence[SideScene]:
    """Ask for a team, and for whom they meet."""
    handbook, kinds = away.bundled()
    title = yield ask_text("The mission's name", "Away mission")
    team = yield from _team(ship)
    foe = kinds[(yield ask_which("Against whom?", {k: _foe_text(x) for k, x in kinds.items()}))]
    number = yield ask_number("How many?", 1, away.MOST_FOES, min(len(team) or 3, 3))
    return SideScene("away", title, AwayScene(handbook, team, (foe,) * number))


def ask_for_scene(battle: Battle, ship: Ship | None, kind: str = "") -> QuestionSequence[SideScene]:
    """Ask for a scene of this kind, or of any. `ship` is the crew's, if that is known yet."""
    kinds: dict[str, Callable[[Ship | None], QuestionSequence[SideScene]]]
    kinds = {"parley": partial(_parley, battle), "check": _check, "away": _away_mission}
    names = {key: upper_first(SIDE_SCENE_NAMES[key]) for key in kinds}
    return (yield from kinds[kind or (yield ask_which("What kind of scene?", names))](ship))
