"""The foot of a station's panel: the keys that add Speech dice and Courage to the selected roll."""

from typing import NamedTuple

from bridge.present.battle.odds_text import figure_text
from bridge.present.narration.line import Span

from ..kit.keymap import key_name
from ..kit.rows import Row, clickable, clip, first_that_fits, joined, row, width
from .order_panel import OrderPanel

# From the fullest wording, 0, to the shortest.
_BREVITIES = range(5)


class _Controls(NamedTuple):
    """The controls in one wording. Any that does not apply is empty."""

    speech: Row
    courage: Row
    stand_up: Row
    hinder: Row


def _key(id: str) -> Span:
    """The name of the key with this id, as it goes before a control."""
    return Span(f"{key_name(id)} ", "key")


def _speech_control(panel: OrderPanel, brevity: int) -> Row:
    """The Speech dice on this roll, out of those that the ship holds."""
    choice, held, speaker = (
        panel.offer.choice("speech"),
        panel.ship.speech_dice,
        panel.decision.speaker,
    )
    if not choice or not held or panel.offer.kind == "speak":
        return []
    less = Span(f"[{key_name('battle.fewer_dice')}]", "key", "hand_out(-1)")
    more = Span(f"[{key_name('battle.more_dice')}]", "key", "hand_out(1)")
    given = f"{choice.picked}/{held}" if brevity > 1 else f" {choice.picked} of {held} "
    # The speaker hands out the dice: a player is named, and an officer goes by their station.
    post = panel.decision.posts.get(speaker)
    who = clip(Span(post.who if post and post.named else speaker.title(), "dim"), 12)
    whose = [] if brevity else row(who, Span("'s ", "dim"))
    name = Span("Speech dice " if brevity < 3 else "Speech ", "dim")
    return row(whose, name, less, Span(given, "strong"), more)


def _courage_control(panel: OrderPanel, brevity: int) -> Row:
    """The Courage that is being spent, or else what one press of its key would gain."""
    offer, key, braver = panel.offer, _key("battle.courage"), panel.with_courage
    if (at := panel.courage_row) is not None:
        return row(key, Span(panel.offers[at].label, "courage"))
    if (choice := offer.choice("courage")) and choice.picked:
        has_more = choice.option != choice.options[-1] and brevity < 2
        more = Span(", or again for more" if has_more else "", "dim")
        return row(key, Span(choice.option.label, "courage strong"), more)
    if braver is None:
        return []
    if not (name := offer.main_figure) or brevity > 3:
        return row(key, Span("Courage", "dim"))
    change = f"{offer.figures[name]} → {braver.figures[name]}"
    gain = change if brevity > 1 else figure_text(name, change)
    return row(
        key, Span("Courage: " if brevity else "Spend Courage: ", "dim"), Span(gain, "courage")
    )


def _stand_up_control(panel: OrderPanel, brevity: int) -> Row:
    """The key that stands a prone officer up. Where room is short, only this station's officer."""
    prone = [offer.station for offer in panel.allowed("stand_up")]
    is_wanted = panel.station in prone if brevity > 2 else bool(prone)
    if not is_wanted or panel.courage_row is not None or panel.offer.spends_courage:
        return []
    return row(_key("battle.other"), Span("Stand up", "courage"))


def _hinder_control(panel: OrderPanel, brevity: int) -> Row:
    """The key that turns an Aspect against this roll, or the notice that one is."""
    choice = panel.offer.choice("hinder")
    if not choice or len(choice.options) == 1:
        return []
    if choice.picked:
        words = Span("Hindered" if brevity > 1 else "Hindered: 2 fewer dice", "bad")
    else:
        words = Span("Hinder" if brevity > 1 else "Let an Aspect hinder", "dim")
    return row(_key("battle.hinder"), words)


def _controls(panel: OrderPanel, brevity: int) -> _Controls:
    """All four controls at this brevity, each of which can be clicked."""
    return _Controls(
        _speech_control(panel, brevity),
        clickable(_courage_control(panel, brevity), "courage"),
        clickable(_stand_up_control(panel, brevity), "other"),
        clickable(_hinder_control(panel, brevity), "hinder"),
    )


def extra_dice_rows(panel: OrderPanel, cells: int, room: int) -> list[Row]:
    """The controls in the fullest wording that fits: on one row, or on two if there is `room`."""
    if panel.ship.minor:
        return [[]]
    for brevity in _BREVITIES:
        speech, courage, stand_up, hinder = controls = _controls(panel, brevity)
        if width(line := joined(controls)) <= cells:
            return [line]
        two = [joined([speech, hinder]), joined([courage, stand_up])]
        if room > 1 and all(0 < width(each) <= cells for each in two):
            return two
    # What the roll is given comes first, since the end of the row is cut off.
    choice = panel.offer.choice("hinder")
    order = (hinder, speech, courage) if choice and choice.picked else (speech, courage, hinder)
    if room > 1 and (speech or hinder) and courage:
        return [clip(each, cells) for each in two]
    return [first_that_fits(cells, joined(order))]
