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


def _repair_items(update: Cruise) -> Iterator[MenuItem]:
    """Yield the menu items that restore things: repairs, missiles and shore leave."""
    party, most = update.party, update.tour.rules.courage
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


def _upgrade_items(update: Cruise) -> Iterator[MenuItem]:
    """Yield the menu items for training one officer and buying one of two refits, until bought."""
    bought = update.voyage.bought
    for key in officers.promotion_candidates(update, "dock")[:1] if DRILL not in bought else ():
        sheet = update.party.crew.sheets[key]
        yield MenuItem(
            f"{DRILL}/{key}", f"Train {sheet.name} to {officers.next_rating_text(sheet)}"
        )
    for key in refits.offered_refits(update, "dock")[:2] if REFIT not in bought else ():
        refit = update.tour.pack.refits[key]
        yield MenuItem(f"{REFIT}/{key}", f"Buy: {refit.name}", note=refit.text, refit=refit)


def menu_items(update: Cruise) -> Iterator[MenuItem]:
    """Yield a dock's whole menu, with prices. The last item is to leave."""
    for item in (*_repair_items(update), *_upgrade_items(update)):
        yield item.with_price(PRICES[item.key.partition("/")[0]], update.voyage.prize)
    yield MenuItem(SAIL, "Leave the dock")


def buy(update: Cruise, key: str) -> None:
    """Pay for the dock's menu item with this key, and apply it."""
    service, _, which = key.partition("/")
    if not update.voyage.bought:
        update.count("docked")
    update.change(
        prize=update.voyage.prize - PRICES[service], bought=(*update.voyage.bought, service)
    )
    if service == REFIT:
        refits.install_refit(update, which)
    elif service == DRILL:
        officers.promote(update, which)
    elif service == LEAVE:
        rested = update.party.docked().for_a_new_episode()
        update.party = evolve(update.party, members=rested.members)
        gains.apply_gains(update, Gains(courage=limits.BOXES))
    else:
        gains.apply_gains(
            update, Gains(structure=MENDED) if service == MEND else Gains(salvos=limits.BOXES)
        )
