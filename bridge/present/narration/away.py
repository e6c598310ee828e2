"""The words for an away mission."""

from bridge.core.dice import Part
from bridge.scenes.away import records as f
from bridge.scenes.away.checks import COST, MISS, SUCCESS, trait_name

from .line import Line, Span, line, listed
from .telling import Cast, Told, says, tells

_DEEDS = {
    "melee": "closes with {}",
    "volley": "fires at {}",
    "mind": "reaches for the mind of {}",
    "defend": "stands guard",
    "notice": "looks about",
    "aid": "gives first aid to {}",
    "task": "sets to work",
    "retreat": "looks for a way out",
    "save": "makes a saving throw",
}
_RESULTS = {SUCCESS: "a success", COST: "a success, at a cost", MISS: "a failure"}
_OWN_RESULTS = {
    ("notice", SUCCESS): "sees it coming",
    ("notice", COST): "may move, but not attack",
    ("notice", MISS): "caught flat",
    ("defend", SUCCESS): "three options",
    ("defend", COST): "one option",
    ("save", SUCCESS): "unharmed",
    ("save", COST): "half damage",
    ("save", MISS): "full damage",
}
_TONES = {SUCCESS: "good", COST: "warn", MISS: "bad"}
_ENDINGS = {
    "task": "The work is done, and the fight goes out of them.",
    "beaten": "The ground is clear.",
    "down": "The last of the team falls.",
    "retreat": "The team gets away, carrying its wounded.",
    "ward": "There is nothing left to guard, and the team is called back.",
    "time": "Time is up, and the team is called back.",
}

says(f.OptionTaken, "{officer} takes cover.", option="cover")
says(f.OptionTaken, "{officer} presses the attack.", option="press")
says(f.OptionTaken, "{officer} thinks again, and rerolls.", option="reroll")
says(f.OptionTaken, "{officer} is not where the blow lands.", option="evade")
says(f.OptionTaken, "{officer} spends a second shot.", option="ammunition")
says(f.OptionTaken, "{officer} settles for a graze.", option="half")
says(f.OptionTaken, "{officer} steps into the open for the shot.", option="danger")
says(f.OptionTaken, "{officer} turns half of the blow.", option="halve")
says(f.OptionTaken, "{officer} steps in front of {other}.", option="step_in")
says(f.OptionTaken, "{officer} strikes back.", option="riposte")
says(f.OptionTaken, "{officer} makes an opening for {other}: +1.", option="opening")

says(f.GmMoved, "{danger}! {officer} is in the way.", "warn", move="danger")
says(f.GmMoved, "{officer} loses a shot in the scramble.", "warn", move="ammunition")
says(f.GmMoved, "The GM has something else in store for {officer}.", "warn", move="aloud")

says(f.Described, '{officer}: "{words}"', "speech")
says(f.WardHit, "{ward} is LOST.", "alarm", left=0)
says(f.WardHit, "{ward} has {left:hit point/hit points} left.", "bad")
says(f.Unseated, "{rider} is thrown from {mount}, and fights on foot.", "good")
says(f.AwayRoundBegan, "Round {number}", "title", "phase")
says(f.Aided, "{officer} is patched up: Health {health}.", "good")
says(f.TaskAdvanced, "{name}: {done} of {needed}.", "good")
says(f.Learned, "{officer} learns from it: experience {experience}.", "courage", "detail")
says(f.LevelGained, "{officer} reaches level {level}: {pips:pip/pips}.", "courage")


def _fell(faces: tuple[int, ...]) -> str:
    return "".join(f"[{face}]" for face in faces)


def itemised(dice: int, parts: tuple[Part, ...]) -> str:
    items = "".join(f" {'+-'[n < 0]} {label} {abs(n)}" for label, n in parts if n)
    return ("d20" if dice == 1 else "2d6") + items


def tried_spans(event: f.CheckRolled) -> tuple[Span, ...]:
    bonus = event.total - sum(event.faces)
    result = _OWN_RESULTS.get((event.deed, event.result), _RESULTS[event.result])
    deed = "guards {}" if event.deed == "defend" and event.target else _DEEDS[event.deed]
    return (
        Span(f"{event.officer} {deed.format(event.target)}: "),
        Span(_fell(event.faces), "strong"),
        Span(f"{bonus:+} = {event.total}, "),
        Span(f"{result}.", _TONES[event.result]),
    )


@tells(f.CheckRolled)
def _tried(n: Cast, event: f.CheckRolled) -> Told:
    items = line(itemised(len(event.faces), event.parts), "dim", "detail")
    return [Line(tried_spans(event)), items]


@tells(f.FoeHit)
def _foe_hit(n: Cast, event: f.FoeHit) -> Told:
    taken = " ".join(filter(None, (f"{event.foe} takes {event.damage}", _fell(event.faces))))
    return (
        line(f"{taken}: {event.left} left.") if event.left else line(f"{taken} and falls.", "good")
    )


@tells(f.Threatened)
def _threatened(n: Cast, event: f.Threatened) -> Told:
    verb = "hugs" if event.hug else "hits"
    return line(
        f"{event.source} {verb} {event.officer} for {event.damage} {_fell(event.faces)}.", "warn"
    )


@tells(f.OfficerHit)
def _trooper_hit(n: Cast, event: f.OfficerHit) -> Told:
    worn = f" (armour -{event.worn})" if event.worn else ""
    stopped = f"{event.stopped} stopped{worn}. " if event.stopped else ""
    if not event.left:
        return line(f"{stopped}{event.officer} is DOWN.", "alarm")
    if not event.lost:
        return line(f"{stopped}{event.officer} is unhurt.")
    return line(f"{stopped}{event.officer} loses {event.lost}: Health {event.left}.", "bad")


@tells(f.MoraleRolled)
def _nerve(n: Cast, event: f.MoraleRolled) -> Told:
    roll = f"Morale: {_fell(event.faces)} = {sum(event.faces)}."
    if not event.fled:
        return line(f"{roll} They stand their ground.")
    return line(f"{roll} {listed(list(event.fled))} {'run' if event.fled[1:] else 'runs'}.", "good")


@tells(f.FightEnded)
def _fight_ended(n: Cast, event: f.FightEnded) -> Told:
    earned = line(f"Each officer earns {event.experience} experience.", "courage")
    return [line(_ENDINGS[event.reason], "strong"), earned]


@tells(f.Trained)
def _trained(n: Cast, event: f.Trained) -> Told:
    return line(f"{event.officer} now has {trait_name(event.skill)} {event.level}.", "courage")
