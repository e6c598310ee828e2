"""What the set-up screen shows of a battle: its map, its ships and its briefing."""

from bridge.present.battle.sentences import weapon_text
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span

from ..boards import labels
from ..boards.battle_details import briefing
from ..boards.map import MapFocus, range_map
from ..kit.rows import Row, Text, beside, block, clip, joined, paragraphs, row

_SMALL_MAP, _LARGE_MAP = 5, 9
_SIDE_BY_SIDE = 110


def _ship(battle: BattleView, ship: ShipView, *, in_full: bool) -> list[Text]:
    """A ship's line in the preview, with its weapons too if it is shown `in_full`."""
    spec, most = ship.known.spec, ship.most
    boxes = f"shields {most['fore']} fore and {most['aft']} aft, Structure {ship.structure}"
    boxes = f"Structure {ship.structure}" if ship.is_object else boxes
    boxes += " · neutral" if ship.neutral else ""
    texts: list[Text] = [
        row(labels.name(battle, ship), f" · {spec.name}", Span(f" · {boxes}", "dim"))
    ]
    if in_full:
        texts += [Span(f"  {gun.name}: {weapon_text(gun)}", "dim") for gun in spec.weapons]
    return texts


def _ships(battle: BattleView, cells: int, room: int) -> list[Row]:
    """The preview's list of ships, with their weapons if there is room."""
    for in_full in (True, False):
        texts = [text for ship in battle.present for text in _ship(battle, ship, in_full=in_full)]
        if len(texts) <= room:
            break
    return [clip(text, cells) for text in texts[:room]]


def preview_rows(battle: BattleView, cells: int, height: int) -> list[Row]:
    """A battle's map, briefing and ships in exactly `height` rows, so the fields above hold
    still.
    """
    tall = _LARGE_MAP if height >= _LARGE_MAP + 8 else _SMALL_MAP
    tall = max(tall, min(height - 14, 2 * _LARGE_MAP - 3))
    rows, room = range_map(battle, cells, tall, MapFocus()), height - tall
    if cells >= _SIDE_BY_SIDE:
        half = cells // 2
        told = block(paragraphs(briefing(battle), half - 3), half, room)
        return rows + beside(told, block(_ships(battle, cells - half, room), cells - half, room))
    goals = [labels.goal(battle, goal) for goal in battle.goals]
    told = paragraphs([*battle.passages, *([joined(goals, " · ")] if goals else [])], cells)
    # The form names the ships too, so these lines are for all of them or none.
    spare = room - len(told)
    ships = _ships(battle, cells, spare) if spare >= len(battle.present) else []
    return rows + block([*told, *ships], cells, room)
