"""The debrief in words."""

from collections import Counter

from bridge.present.battle.differences import differences, line_text
from bridge.present.narration.line import count, dice_count, speech_dice_count

from .debrief import Slip, SwingCause

CAUSE_NAMES: dict[SwingCause, str] = {
    "dice": "Dice",
    "openings": "Your openings",
    "ours": "Your orders",
    "theirs": "Their orders",
    "arrivals": "Arrivals",
    "gm": "The GM",
}
NO_SLIPS = "No order of yours cost enough to name."
_CLEAR_LEAD = 0.1
# A change with less of the first one's gain than this is left to the better line to show.
_WORTH_TELLING = 0.25
_MOST_TOLD = 3


def points(change: float) -> str:
    return f"{round(100 * change) + 0:+}"


def verdict(swings: dict[SwingCause, float]) -> str:
    luck, lost = swings["dice"], -swings["ours"]
    dice = "kind" if luck > _CLEAR_LEAD else "unkind" if luck < -_CLEAR_LEAD else "fair"
    if lost <= _CLEAR_LEAD:
        return f"The dice were {dice}, and your orders sound."
    return f"The dice were {dice}, and your orders cost {round(100 * lost)} points."


def contribution(did: Counter[str]) -> str:
    phrases = {
        "traded": f"traded {dice_count(did['traded'])}",
        "maneuvers": count(did["maneuvers"], "move"),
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
        "covered": count(did["covered"], "cover"),
        "speech": f"{speech_dice_count(did['speech'])}, {did['speech_used']} used",
    }
    return "; ".join(text for key, text in phrases.items() if did[key]) or "nothing of note"


def slip_title(slip: Slip) -> str:
    decision = slip.decision
    battle = decision.battle
    return f"Turn {battle.turn}, {battle.ships[decision.actor].name}'s {battle.phase.title()}"


def slip_advice(slip: Slip) -> str:
    """What was to be done otherwise, the greatest gain first."""
    first, *others = slip.better.changes
    told = [first, *(change for change in others if change.gain >= _WORTH_TELLING * first.gain)]
    texts = dict.fromkeys(text for change in told for text in differences(change))
    return "; ".join([*texts][:_MOST_TOLD])


def better_line(slip: Slip) -> list[str]:
    return line_text(slip.decision.battle, slip.better.line)
