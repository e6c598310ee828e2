"""What a dock sells for prize money."""

from collections.abc import Iterator

from attrs import evolve

from bridge.core import limits

from . import gains, officers, refits
from .menu import MenuItem
from .specs import Gains
from .voyage import Cruise

MEND, REARM, LEAVE, DRILL, REFIT, SAIL = "mend", "rearm", "leave", "drill", "refit", "sail"
PRICES = {MEND: 1, REARM: 1, LEAVE: 2, DRILL: 2, REFIT: 4}
MENDED = 3


def _upkeep(cruise: Cruise) -> Iterator[MenuItem]:
    """Yield the menu items that restore things: repairs, missiles and shore leave."""
    party, most = cruise.party, cruise.tour.rules.courage
    ship, sheets = party.ship_class, party.crew.sheets
    missing = min(MENDED, ship.structure - party.structure)
    loaded = party.salvos == tuple(weapon.salvos for weapon in ship.weapons)
    rested = all(
        each.courage >= most and each.health == sheets[key].health
        for key, each in party.members.items()
    )
    yield MenuItem(
        MEND,
        f"Repair {missing or MENDED} Structure",
        why_not="" if missing else "the ship is undamaged",
    )
    yield MenuItem(
        REARM,
        "Restock missiles",
        note="Every missile weapon gets all its salvos back.",
        why_not="no salvos are missing" if loaded else "",
    )
    note = "Wounds are healed, Courage is full, and each Nature can be fulfilled again."
    yield MenuItem(
        LEAVE, "Give shore leave", note=note, why_not="nobody needs it" if rested else ""
    )


def _improvements(cruise: Cruise) -> Iterator[MenuItem]:
    """Yield the menu items for training one officer and buying one of two refits, until bought."""
    bought = cruise.voyage.bought
    for key in officers.candidates(cruise, "dock")[:1] if DRILL not in bought else ():
        sheet = cruise.party.crew.sheets[key]
        yield MenuItem(f"{DRILL}/{key}", f"Train {sheet.name} to {officers.next_rating(sheet)}")
    for key in refits.on_offer(cruise, "dock")[:2] if REFIT not in bought else ():
        refit = cruise.tour.pack.refits[key]
        yield MenuItem(f"{REFIT}/{key}", f"Buy a refit: {refit.name}", note=refit.text, refit=refit)


def items(cruise: Cruise) -> Iterator[MenuItem]:
    """Yield a dock's whole menu, with prices. The last item is to leave."""
    for item in (*_upkeep(cruise), *_improvements(cruise)):
        yield item.costing(PRICES[item.key.partition("/")[0]], cruise.voyage.prize)
    yield MenuItem(SAIL, "Leave the dock")


def buy(cruise: Cruise, key: str) -> None:
    """Pay for the dock's menu item with this key, and apply it."""
    service, _, which = key.partition("/")
    if not cruise.voyage.bought:
        cruise.count("docked")
    cruise.change(
        prize=cruise.voyage.prize - PRICES[service], bought=(*cruise.voyage.bought, service)
    )
    if service == REFIT:
        refits.fit(cruise, which)
    elif service == DRILL:
        officers.promote(cruise, which)
    elif service == LEAVE:
        rested = cruise.party.docked().for_a_new_episode()
        cruise.party = evolve(cruise.party, members=rested.members)
        gains.take(cruise, Gains(courage=limits.BOXES))
    else:
        gains.take(
            cruise, Gains(structure=MENDED) if service == MEND else Gains(salvos=limits.BOXES)
        )
