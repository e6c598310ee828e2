"""The debrief in words."""

from collections import Counter

from bridge.present.battle.differences import differences, line_text
from bridge.present.narration.line import count, dice_count, speech_dice_count

from .debrief import Mistake, SwingCause

CAUSE_NAMES: dict[SwingCause, str] = {
    "dice": "Dice",
    "openings": "Your openings",
    "ours": "Your orders",
    "theirs": "Their orders",
    "arrivals": "Arrivals",
    "gm": "The GM",
}
NO_SLIPS = "No order of yours cost enough to name."
_NOTABLE_CHANGE = 0.1
# A change with less of the first one's gain than this is left to the better line to show.
_LEAST_SHARE_OF_GAIN = 0.25
_MOST_CORRECTIONS = 3


def points(change: float) -> str:
    """Format a change in the win chance as percentage points with a sign, such as "+12"."""
    return f"{round(100 * change) + 0:+}"


def verdict(swings: dict[SwingCause, float]) -> str:
    """Return one line on how lucky the dice were, and how much the orders cost."""
    luck, lost = swings["dice"], -swings["ours"]
    dice = "kind" if luck > _NOTABLE_CHANGE else "unkind" if luck < -_NOTABLE_CHANGE else "fair"
    if lost <= _NOTABLE_CHANGE:
        return f"The dice were {dice}, and your orders sound."
    return f"The dice were {dice}, and your orders cost {round(100 * lost)} points."


def contribution_text(did: Counter[str]) -> str:
    """Describe one officer's deeds, such as "2 shots for 7 damage; caused 1 Condition"."""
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


def mistake_title(mistake: Mistake) -> str:
    """Return a mistake's turn, ship and phase as a heading."""
    decision = mistake.decision
    battle = decision.battle
    return f"Turn {battle.turn}, {battle.ships[decision.actor].name}'s {battle.phase.title()}"


def mistake_advice(mistake: Mistake) -> str:
    """Return what should have been done differently, the greatest gain first."""
    first, *others = mistake.better.changes
    shown = [
        first,
        *(change for change in others if change.gain >= _LEAST_SHARE_OF_GAIN * first.gain),
    ]
    texts = dict.fromkeys(text for change in shown for text in differences(change))
    return "; ".join([*texts][:_MOST_CORRECTIONS])


def better_orders(mistake: Mistake) -> list[str]:
    """Describe each order of the phase as it should have been played."""
    return line_text(mistake.decision.battle, mistake.better.line)
