"""The log's words for the events of an away mission."""

from bridge.core.dice import Part
from bridge.scenes.away import records as f
from bridge.scenes.away.checks import COST, MISS, SUCCESS, trait_name

from .line import Line, Span, count, line, listed
from .registry import Narration, NarrationContext, add_sentence, narrates

_DEEDS = {
    "melee": "strikes at {}",
    "volley": "fires at {}",
    "mind": "strikes at the mind of {}",
    "defend": "stands guard",
    "notice": "watches for an ambush",
    "aid": "gives first aid to {}",
    "task": "works on the task",
    "retreat": "tries to lead a retreat",
    "save": "makes a saving throw",
}
_RESULTS = {SUCCESS: "a success", COST: "a success, at a cost", MISS: "a failure"}
_OWN_RESULTS = {
    ("notice", SUCCESS): "and sees it coming",
    ("notice", COST): "and is too surprised to attack this round",
    ("notice", MISS): "and is so surprised as to lose the first round",
    ("defend", SUCCESS): "and can react to three attacks",
    ("defend", COST): "and can react to one attack",
    ("save", SUCCESS): "and is unharmed",
    ("save", COST): "and takes half damage",
    ("save", MISS): "and takes full damage",
}
# The parts of a roll whose names in the rules' code are too short for a player.
_PART_NAMES = {
    "AC": "Armor Class",
    "attack": "attack bonus",
    "save": "saving throw bonus",
    "foe's save": "the foe's save",
    "foes' move": "the foes' speed",
    "mounted": "mounted foe",
}
_TONES = {SUCCESS: "good", COST: "warn", MISS: "bad"}
_ENDINGS = {
    "task": "The task is done, and the foes stop fighting.",
    "beaten": "No foe is left standing.",
    "down": "The last of the team falls.",
    "retreat": "The team gets away, carrying its wounded.",
    "ward": "A ward has been lost, so the team is called back.",
    "time": "Time is up, and the team is called back.",
}

add_sentence(f.OptionTaken, "{officer} takes cover.", option="cover")
add_sentence(f.OptionTaken, "{officer} presses the attack.", option="press")
add_sentence(f.OptionTaken, "{officer} rerolls the check.", option="reroll")
add_sentence(f.OptionTaken, "{officer} evades the hit.", option="evade")
add_sentence(f.OptionTaken, "{officer} spends a second shot.", option="ammunition")
add_sentence(f.OptionTaken, "{officer} deals half damage.", option="half")
add_sentence(f.OptionTaken, "{officer} moves into danger for the shot.", option="danger")
add_sentence(f.OptionTaken, "{officer} halves the damage.", option="halve")
add_sentence(f.OptionTaken, "{officer} takes the hit for {other}.", option="step_in")
add_sentence(f.OptionTaken, "{officer} strikes back.", option="riposte")
add_sentence(
    f.OptionTaken,
    "{officer} makes an opening for {other}, who gets +1 against that foe.",
    option="opening",
)

add_sentence(f.GmMoved, "{danger}! {officer} is in danger.", "warn", move="danger")
add_sentence(f.GmMoved, "{officer} loses one shot of ammunition.", "warn", move="ammunition")
add_sentence(f.GmMoved, "The GM says what happens to {officer}.", "warn", move="aloud")

add_sentence(f.Described, '{officer}: "{words}"', "speech")
add_sentence(f.WardHit, "{ward} is LOST.", "alarm", left=0)
add_sentence(f.WardHit, "{ward} has {left:hit point/hit points} left.", "bad")
add_sentence(f.Unseated, "{rider} is thrown from {mount}, and fights on foot.", "good")
add_sentence(f.AwayRoundBegan, "Round {number}", "title", "phase")
add_sentence(f.Aided, "{officer} is treated, and now has {health} Health.", "good")
add_sentence(f.TaskAdvanced, "{name}: {done} of the {needed} successes needed.", "good")
add_sentence(
    f.Learned,
    "{officer} learns from the failure, and now has {experience} experience.",
    "courage",
    "detail",
)
add_sentence(
    f.LevelGained, "{officer} reaches level {level}, with {pips:pip/pips} to spend.", "courage"
)


def _faces_text(faces: tuple[int, ...]) -> str:
    """Return the faces of some dice, each in square brackets."""
    return "".join(f"[{face}]" for face in faces)


def roll_formula(dice: int, parts: tuple[Part, ...]) -> str:
    """Return a d20 or 2d6 roll with its modifiers, such as "2d6, +1 for Medicine"."""
    items = "".join(f", {n:+} for {_PART_NAMES.get(label, label)}" for label, n in parts if n)
    return ("d20" if dice == 1 else "2d6") + items


def _check_spans(event: f.CheckRolled) -> tuple[Span, ...]:
    """Return the sentence on an officer's roll: what they tried, the dice, and the result."""
    bonus = event.total - sum(event.faces)
    result = _OWN_RESULTS.get((event.deed, event.result), _RESULTS[event.result])
    deed = "guards {}" if event.deed == "defend" and event.target else _DEEDS[event.deed]
    if event.deed == "aid" and event.target == event.officer:
        deed = "treats their own wounds"
    return (
        Span(f"{event.officer} {deed.format(event.target)}: "),
        Span(_faces_text(event.faces), "strong"),
        Span(f"{bonus:+} = {event.total}, "),
        Span(f"{result}.", _TONES[event.result]),
    )


@narrates(f.CheckRolled)
def _narrate_check_rolled(context: NarrationContext, event: f.CheckRolled) -> Narration:
    items = line(f"The roll was {roll_formula(len(event.faces), event.parts)}.", "dim", "detail")
    return [Line(_check_spans(event)), *([items] if any(n for _, n in event.parts) else [])]


def _damage_text(damage: int, faces: tuple[int, ...]) -> str:
    """Return an amount of damage, with the dice that were rolled for it if there were any."""
    return f"{damage} damage (rolled {_faces_text(faces)})" if faces else f"{damage} damage"


@narrates(f.FoeHit)
def _narrate_foe_hit(context: NarrationContext, event: f.FoeHit) -> Narration:
    taken = f"{event.foe} takes {_damage_text(event.damage, event.faces)}"
    if not event.left:
        return line(f"{taken} and falls.", "good")
    return line(f"{taken}, leaving {count(event.left, 'hit point')}.")


@narrates(f.Threatened)
def _narrate_threatened(context: NarrationContext, event: f.Threatened) -> Narration:
    verb, damage = "hugs" if event.hug else "hits", _damage_text(event.damage, event.faces)
    return line(f"{event.source} {verb} {event.officer} for {damage}.", "warn")


@narrates(f.OfficerHit)
def _narrate_officer_hit(context: NarrationContext, event: f.OfficerHit) -> Narration:
    worn = f", which costs {event.worn} Armour" if event.worn else ""
    stopped = f"{event.stopped} damage is stopped{worn}. " if event.stopped else ""
    if not event.left:
        return line(f"{stopped}{event.officer} is DOWN.", "alarm")
    if not event.lost:
        return line(f"{stopped}{event.officer} is unhurt.")
    return line(f"{stopped}{event.officer} loses {event.lost} Health, leaving {event.left}.", "bad")


@narrates(f.MoraleRolled)
def _narrate_morale_rolled(context: NarrationContext, event: f.MoraleRolled) -> Narration:
    roll = f"The foes roll {_faces_text(event.faces)} = {sum(event.faces)} against their Morale"
    if not event.fled:
        return line(f"{roll}, and stand their ground.")
    runs = "run" if event.fled[1:] else "runs"
    return line(f"{roll}, and {listed(list(event.fled))} {runs} away.", "good")


@narrates(f.FightEnded)
def _narrate_fight_ended(context: NarrationContext, event: f.FightEnded) -> Narration:
    earned = line(f"Each officer earns {event.experience} experience.", "courage")
    return [line(_ENDINGS[event.reason], "strong"), earned]


@narrates(f.Trained)
def _narrate_trained(context: NarrationContext, event: f.Trained) -> Narration:
    return line(
        f"{event.officer} now has {trait_name(event.skill)} at level {event.level}.", "courage"
    )
