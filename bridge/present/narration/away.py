"""The words for an away mission."""

from bridge.core.dice import Part
from bridge.scenes.away import records as f
from bridge.scenes.away.checks import COST, MISS, SUCCESS, trait_name

from .line import Line, Span, line, listed
from .telling import Cast, Narration, add_sentence, narrates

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

add_sentence(f.OptionTaken, "{officer} takes cover.", option="cover")
add_sentence(f.OptionTaken, "{officer} presses the attack.", option="press")
add_sentence(f.OptionTaken, "{officer} thinks again, and rerolls.", option="reroll")
add_sentence(f.OptionTaken, "{officer} is not where the blow lands.", option="evade")
add_sentence(f.OptionTaken, "{officer} spends a second shot.", option="ammunition")
add_sentence(f.OptionTaken, "{officer} settles for a graze.", option="half")
add_sentence(f.OptionTaken, "{officer} steps into the open for the shot.", option="danger")
add_sentence(f.OptionTaken, "{officer} turns half of the blow.", option="halve")
add_sentence(f.OptionTaken, "{officer} steps in front of {other}.", option="step_in")
add_sentence(f.OptionTaken, "{officer} strikes back.", option="riposte")
add_sentence(f.OptionTaken, "{officer} makes an opening for {other}: +1.", option="opening")

add_sentence(f.GmMoved, "{danger}! {officer} is in the way.", "warn", move="danger")
add_sentence(f.GmMoved, "{officer} loses a shot in the scramble.", "warn", move="ammunition")
add_sentence(f.GmMoved, "The GM has something else in store for {officer}.", "warn", move="aloud")

add_sentence(f.Described, '{officer}: "{words}"', "speech")
add_sentence(f.WardHit, "{ward} is LOST.", "alarm", left=0)
add_sentence(f.WardHit, "{ward} has {left:hit point/hit points} left.", "bad")
add_sentence(f.Unseated, "{rider} is thrown from {mount}, and fights on foot.", "good")
add_sentence(f.AwayRoundBegan, "Round {number}", "title", "phase")
add_sentence(f.Aided, "{officer} is patched up: Health {health}.", "good")
add_sentence(f.TaskAdvanced, "{name}: {done} of {needed}.", "good")
add_sentence(f.Learned, "{officer} learns from it: experience {experience}.", "courage", "detail")
add_sentence(f.LevelGained, "{officer} reaches level {level}: {pips:pip/pips}.", "courage")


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


@narrates(f.CheckRolled)
def _tried(n: Cast, event: f.CheckRolled) -> Narration:
    items = line(itemised(len(event.faces), event.parts), "dim", "detail")
    return [Line(tried_spans(event)), items]


@narrates(f.FoeHit)
def _foe_hit(n: Cast, event: f.FoeHit) -> Narration:
    taken = " ".join(filter(None, (f"{event.foe} takes {event.damage}", _fell(event.faces))))
    return (
        line(f"{taken}: {event.left} left.") if event.left else line(f"{taken} and falls.", "good")
    )


@narrates(f.Threatened)
def _threatened(n: Cast, event: f.Threatened) -> Narration:
    verb = "hugs" if event.hug else "hits"
    return line(
        f"{event.source} {verb} {event.officer} for {event.damage} {_fell(event.faces)}.", "warn"
    )


@narrates(f.OfficerHit)
def _trooper_hit(n: Cast, event: f.OfficerHit) -> Narration:
    worn = f" (armour -{event.worn})" if event.worn else ""
    stopped = f"{event.stopped} stopped{worn}. " if event.stopped else ""
    if not event.left:
        return line(f"{stopped}{event.officer} is DOWN.", "alarm")
    if not event.lost:
        return line(f"{stopped}{event.officer} is unhurt.")
    return line(f"{stopped}{event.officer} loses {event.lost}: Health {event.left}.", "bad")


@narrates(f.MoraleRolled)
def _nerve(n: Cast, event: f.MoraleRolled) -> Narration:
    roll = f"Morale: {_fell(event.faces)} = {sum(event.faces)}."
    if not event.fled:
        return line(f"{roll} They stand their ground.")
    return line(f"{roll} {listed(list(event.fled))} {'run' if event.fled[1:] else 'runs'}.", "good")


@narrates(f.FightEnded)
def _fight_ended(n: Cast, event: f.FightEnded) -> Narration:
    earned = line(f"Each officer earns {event.experience} experience.", "courage")
    return [line(_ENDINGS[event.reason], "strong"), earned]


@narrates(f.Trained)
def _trained(n: Cast, event: f.Trained) -> Narration:
    return line(f"{event.officer} now has {trait_name(event.skill)} {event.level}.", "courage")
