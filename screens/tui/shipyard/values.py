"""A field for a Value or a Nature: one that the game rewards, or the player's own words."""

from collections.abc import Callable, Mapping
from functools import partial

from ..kit.dialogs import Pick
from ..kit.fields import Field
from ..kit.form import FormPage
from ..kit.listing import Item
from .editor import name_field

_DEEDS = {
    "scan": "a Scan that succeeds",
    "cover": "covering a station",
    "clear": "clearing a Condition",
    "surrender": "forcing a surrender",
    "hail": "winning a Hail",
    "treat": "treating an officer",
    "exceptional": "an exceptional success",
    "stand": "keeping one's feet when Rocked",
}


def value_or_nature_field(
    form: FormPage,
    label: str,
    now: str,
    deeds: Mapping[str, str],
    put: Callable[[str], object],
    optional: bool = False,
) -> Field:
    """A row for a Value or a Nature, which can be typed or chosen from those that `deeds`
    fulfil.
    """
    at_table = "One in your own words is claimed at the table."
    field = name_field(label, now, put, at_table)
    choices = [
        Item(name.title(), partial(put, name.title()), _DEEDS.get(deed, deed))
        for name, deed in deeds.items()
    ]
    choices.append(
        Item(
            "In your own words",
            partial(form.show_news, "type it, and press Enter"),
            "claimed at the table",
        )
    )
    if optional:
        choices.append(Item("None", partial(put, "")))
    deed = deeds.get(now.casefold())
    at = list(deeds).index(now.casefold()) if deed else len(deeds) if now else 0
    return field._replace(
        enter=lambda: form.app.push_screen(
            Pick(label, choices, ["Fulfilling it restores Courage."], at=at)
        ),
        help=f"Fulfilled by {_DEEDS.get(deed, deed)}." if deed else at_table,
    )
