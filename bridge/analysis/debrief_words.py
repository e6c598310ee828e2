"""The debrief in words."""

from collections import Counter

from bridge.battle.state import Battle
from bridge.game.game import Game
from bridge.present.battle.wording import full_text, order_text
from bridge.present.narration.line import count, dice_count, speech_dice_count

from .debrief import Moment, Slip, swings

CAUSE_NAMES = {"dice": "Dice", "ours": "Your orders", "theirs": "Their orders", "gm": "The GM"}
NO_SLIPS = "No order of yours cost enough to name."
_CLEAR_LEAD = 0.1


def points(change: float) -> str:
    return f"{round(100 * change) + 0:+}"


def caveat(battle: Battle) -> str:
    """A warning for any battle but a plain duel, to which the win chance is fitted."""
    plain = len(battle.present()) == 2 and not (battle.objectives or battle.terrain)
    plain &= not battle.rules.full_bridge and not any(s.spec.own_systems for s in battle.present())
    return "" if plain else "a rough estimate"


def verdict(moments: list[Moment]) -> str:
    swing = swings(moments)
    luck, play = swing["dice"], swing["ours"] + swing["theirs"]
    dice = (
        "were kind" if luck > _CLEAR_LEAD else "were unkind" if luck < -_CLEAR_LEAD else "were fair"
    )
    if abs(play) <= _CLEAR_LEAD:
        return f"The dice {dice}, and the orders about even."
    return f"The dice {dice}, and {'your' if play > 0 else 'their'} orders were the better."


def contribution(did: Counter[str]) -> str:
    phrases = {
        "traded": f"traded {dice_count(did['traded'])}",
        "maneuvers": f"{count(did['maneuvers'], 'move')}",
        "shots": f"{count(did['shots'], 'shot')} for {did['damage']} damage",
        "conditions": f"dealt {count(did['conditions'], 'Condition')}",
        "repaired": f"repaired {did['repaired']}",
        "cleared": f"cleared {count(did['cleared'], 'Condition')}",
        "scanned": f"Scans +{did['scanned']}",
        "rattled": f"Hails -{did['rattled']}",
        "power": f"rerouted power {did['power']}x",
        "jam": count(did["jam"], "Jam"),
        "predict": count(did["predict"], "prediction"),
        "cut_in": f"cut off {speech_dice_count(did['cut_in'])}",
        "taunt": count(did["taunt"], "Taunt"),
        "coordinate": f"coordinated {did['coordinate']}x",
        "system": f"used a system {did['system']}x",
        "morale": f"broke {did['morale']} Morale",
        "healed": f"healed {did['healed']}",
        "fought": f"dealt intruders {did['fought']}",
        "covered": f"{count(did['covered'], 'cover')}",
        "speech": f"{speech_dice_count(did['speech'])}, {did['speech_used']} used",
    }
    return "; ".join(text for key, text in phrases.items() if did[key]) or "nothing of note"


def slip_texts(game: Game, slip: Slip) -> tuple[str, str]:
    battle = game.steps[slip.at].state
    same = order_text(battle, slip.given)
    better = full_text(battle, slip.better)
    if order_text(battle, slip.better) == same:
        extras = better.removeprefix(same)
        other = f", by {slip.better.officer}" if slip.better.officer != slip.given.officer else ""
        better = f"the same{other}{extras}" if other or extras else "the same, with no extra dice"
    return f"Turn {battle.turn}: {full_text(battle, slip.given)}", f"Better: {better}"
