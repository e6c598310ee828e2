"""The debrief in words."""

from collections import Counter

from bridge.ai.search.hindsight import Correction
from bridge.present.battle.differences import differences, line_text, weapons_fired
from bridge.present.narration.line import count, dice_count, listed, speech_dice_count
from bridge.present.narration.names import ships_system_name

from .debrief import Mistake, SwingCause

CAUSE_NAMES: dict[SwingCause, str] = {
    "dice": "Dice",
    "openings": "Opportunities",
    "ours": "Your orders",
    "theirs": "Enemy orders",
    "arrivals": "Arrivals",
    "scenes": "Other scenes",
    "gm": "GM's edits",
    "other": "Other",
}
SECRETS_NOTE = "It counts things that the crew could not know."
NO_MISTAKES = "None of your orders cost much win chance."
_NOTABLE_CHANGE = 0.1
# A change with less of the first one's gain than this is left to the better line to show.
_LEAST_SHARE_OF_GAIN = 0.25
_MOST_CORRECTIONS = 3


def signed_points(change: float) -> str:
    """Format a change in the win chance as percentage points with a sign, such as "+12"."""
    return f"{round(100 * change) + 0:+}"


def verdict(swings: dict[SwingCause, float], *, is_checking: bool) -> str:
    """Return one line on how lucky the dice were, and how much the orders cost.

    While trial fights are checking the chances, the luck may yet come out otherwise.
    """
    luck, lost = swings["dice"], -swings["ours"]
    dice = "good" if luck > _NOTABLE_CHANGE else "bad" if luck < -_NOTABLE_CHANGE else "average"
    points = f"{round(100 * lost)} points" if lost > _NOTABLE_CHANGE else ""
    if is_checking:
        return f"Checking: luck seems {dice}. Your orders cost {points or 'little'}."
    return f"Luck was {dice}. Your orders cost {f'{points} of' if points else 'little'} win chance."


def how_often(times: int) -> str:
    """Return "once", "twice", "3 times" and so on."""
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def contribution_text(did: Counter[str]) -> str:
    """Describe one officer's deeds, such as "traded 6 dice; cleared 1 Condition"."""
    phrases = {
        "answered": f"answered {count(did['answered'], 'warning')}",
        "task": f"made {count(did['task'], 'success', 'successes')} at tasks",
        "traded": f"traded {dice_count(did['traded'])}",
        "maneuvers": f"made {count(did['maneuvers'], 'move')}",
        "evaded": f"evaded for {dice_count(did['evaded'])}",
        "lined_up": f"added {dice_count(did['lined_up'])} by lining up",
        "shots": f"fired {count(did['shots'], 'shot')} for {did['damage']} damage",
        "conditions": f"inflicted {count(did['conditions'], 'Condition')}",
        "repaired": f"repaired {count(did['repaired'], 'box', 'boxes')}",
        "cleared": f"cleared {count(did['cleared'], 'Condition')}",
        "scanned": f"added {dice_count(did['scanned'])} with Scans",
        "rattled": f"cost the enemy {dice_count(did['rattled'])} with Hails",
        "power": f"rerouted power {how_often(did['power'])}",
        "jam": f"jammed an enemy {how_often(did['jam'])}",
        "predict": f"predicted {count(did['predict'], 'trade')}",
        "cut_in": f"cost the enemy {speech_dice_count(did['cut_in'])}",
        "taunt": f"taunted an enemy {how_often(did['taunt'])}",
        "coordinate": f"coordinated with an ally {how_often(did['coordinate'])}",
        "system": f"used a system {how_often(did['system'])}",
        "morale": f"cost the enemy {did['morale']} Morale",
        "healed": f"restored {did['healed']} Health",
        "fought": f"dealt {did['fought']} damage to intruders",
        "covered": f"covered a station {how_often(did['covered'])}",
        "speech": f"earned {speech_dice_count(did['speech'])} ({did['speech_used']} used)",
    }
    return "; ".join(text for key, text in phrases.items() if did[key]) or "nothing of note"


def mistake_title(mistake: Mistake) -> str:
    """Return a mistake's turn, ship and phase as a heading."""
    decision = mistake.decision
    battle = decision.battle
    return f"Turn {battle.turn}, {battle.ships[decision.actor].name}'s {battle.phase.title()}"


def _advice(mistake: Mistake, change: Correction) -> list[str]:
    """Return one change as advice. It says so if it needs a weapon that was out at first."""
    key = mistake.decision.actor
    was, now = mistake.decision.battle.ships[key], change.battle.ships[key]
    fired = dict.fromkeys(weapons_fired(change.better))
    mended = [each for each in fired if each in was.conditions and each not in now.conditions]
    texts = differences(change)
    if mended and texts:
        names = listed([ships_system_name(now, each) for each in mended])
        texts[0] = f"with the {names} repaired, {texts[0]}"
    return texts


def mistake_advice(mistake: Mistake) -> str:
    """Return what should have been done differently, the greatest gain first."""
    first, *others = mistake.better.changes
    shown = [
        first,
        *(change for change in others if change.gain >= _LEAST_SHARE_OF_GAIN * first.gain),
    ]
    texts = dict.fromkeys(text for change in shown for text in _advice(mistake, change))
    return "; ".join([*texts][:_MOST_CORRECTIONS])


def better_orders(mistake: Mistake) -> list[str]:
    """Describe each order of the phase as it should have been played."""
    return line_text(mistake.decision.battle, mistake.better.line)
