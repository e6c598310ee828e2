"""The words for each figure of an order's odds, which every front end uses."""

from collections.abc import Mapping

from bridge.present.narration.line import dice_count

# By the name that the rules give a figure: its phrase, and a shorter one for a crowded row.
_PHRASES = {
    "works": ("{} chance", "{}"),
    "through": ("{} to get through", "{} through"),
    "Condition": ("{} for a Condition", "{} Condition"),
    "Rocked": ("{} to Rock them", "{} Rocked"),
    "kill": ("{} to finish them", "{} to finish"),
    "moves last": ("{} to move last", "{} to move last"),
    "boxes": ("restores {} boxes", "+{} boxes"),
    "Health": ("restores {} Health", "+{} Health"),
    "extra dice": ("adds {} dice", "+{} dice"),
    "extra Maneuvers": ("adds {} Maneuvers", "+{} Maneuvers"),
    "soaked": ("blocks {} damage", "blocks {}"),
    "risk": ("{} risk of a Condition", "{} risk"),
    "dice off": ("they lose {} dice", "they lose {} dice"),
    "Morale": ("they lose {} Morale", "they lose {} Morale"),
    "Speech dice": ("they lose {} Speech dice", "they lose {} dice"),
    "successes": ("adds {} successes", "+{} successes"),
    "to finish it": ("{} to finish it", "{} to finish"),
    "damage if it is there": ("{} damage if it is there", "{} damage"),
    "points": ("earns {} Speech dice", "earns {} dice"),
}


def figure_text(name: str, value: str, *, brief: bool = False) -> str:
    """One figure as a phrase, such as "45% to get through" or "restores 1.4 boxes"."""
    if name == "dice":
        return dice_count(int(value)) if value.isdigit() else "a chance die"
    return _PHRASES[name][brief].format(value) if name in _PHRASES else f"{value} {name}"


def odds_text(figures: Mapping[str, str], *, brief: bool = False) -> str:
    """All of an order's figures as phrases on one line."""
    return " · ".join(figure_text(*figure, brief=brief) for figure in figures.items())
