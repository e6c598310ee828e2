"""What the taps on the trade's control and on the helm's map come to."""

from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import BANDS
from bridge.present.battle.course import Course, ShipMove
from bridge.present.battle.selection import Selection, key_of
from bridge.present.battle.view import BattleView


def with_next_trade(selection: Selection, *, more: bool) -> Selection:
    """The selection with a trade of one die more, or one fewer, as far as there is one."""
    trades = [key_of(each) for each in selection.offers if each.kind == "trade"]
    if not trades:
        raise Refused("there is no trade to make just now")
    at = trades.index(selection.key) + (1 if more else -1) if selection.key in trades else 0
    return selection.select(trades[min(max(at, 0), len(trades) - 1)])


def steered(selection: Selection, held: str, way: str, value: str) -> tuple[Course, str]:
    """The course after one of the helm's taps, and the ship that is then picked up.

    The first tap on a ship picks it up, and each further one turns it. A tap on a band moves the
    ship that is `held`, or else the helm's own. Any other `way` than these holds position.
    """
    if not selection.is_at_helm or not isinstance(battle := selection.scene, BattleView):
        raise Refused("you are not at the helm just now")
    course, own = selection.plotted, selection.ship
    match way:
        case "ship" if value not in (own.id, *own.pushable):
            raise Refused("your helm cannot move that")
        case "ship":
            return course.turned(value) if value == held else course, value
        case "band":
            key = held if held in own.pushable else own.id
            start = battle.ships[key].band + course.legs.get(key, ShipMove()).bands
            return course.moved(key, limits.whole_number(value, 1, BANDS) - start), key
        case "spool":
            return course.spooled(), held
    return Course(own.id), ""
