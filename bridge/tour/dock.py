"""What a dock sells for prize money."""

from collections.abc import Iterator

from attrs import evolve

from bridge.core import limits

from . import builds, gains, officers
from .menu import MenuItem
from .specs import Gains
from .state import TourUpdate

REPAIR, RESTOCK, SHORE_LEAVE, TRAIN, REFIT, DEPART = (
    "mend",
    "rearm",
    "leave",
    "drill",
    "refit",
    "sail",
)
PRICES = {REPAIR: 1, RESTOCK: 1, SHORE_LEAVE: 2, TRAIN: 2, REFIT: 4}
STRUCTURE_PER_REPAIR = 3


def _repair_items(update: TourUpdate) -> Iterator[MenuItem]:
    """Yield the menu items that restore things: repairs, missiles and shore leave."""
    party, most = update.party, update.tour.rules.courage
    ship, sheets = party.ship_class, party.crew.sheets
    missing = min(STRUCTURE_PER_REPAIR, ship.structure - party.structure)
    loaded = party.salvos == tuple(weapon.salvos for weapon in ship.weapons)
    rested = all(
        each.courage >= most and each.health == sheets[key].health
        for key, each in party.members.items()
    )
    yield MenuItem(
        REPAIR,
        f"Repair {missing or STRUCTURE_PER_REPAIR} Structure",
        why_not="" if missing else "the ship is undamaged",
    )
    yield MenuItem(
        RESTOCK,
        "Restock missiles",
        note="Every missile weapon gets all its salvos back.",
        why_not="no salvos are missing" if loaded else "",
    )
    note = "Wounds are healed, Courage is full, and each Nature can be fulfilled again."
    yield MenuItem(
        SHORE_LEAVE, "Give shore leave", note=note, why_not="nobody needs it" if rested else ""
    )


def _refits_for_sale(update: TourUpdate) -> list[str]:
    """List the ids of the two refits that the dock sells, until one has been bought."""
    return [] if REFIT in update.state.bought else builds.offered_refits(update, "dock")[:2]


def _upgrade_items(update: TourUpdate) -> Iterator[MenuItem]:
    """Yield the menu items for training one officer and buying one of two refits, until bought."""
    bought = update.state.bought
    for key in officers.promotion_candidates(update, "dock")[:1] if TRAIN not in bought else ():
        sheet = update.party.crew.sheets[key]
        yield MenuItem(
            f"{TRAIN}/{key}",
            f"Train {sheet.name} to {officers.next_rating_text(sheet)}",
            note=officers.dot_text(sheet),
        )
    for key in _refits_for_sale(update):
        refit = update.tour.pack.refits[key]
        family = builds.progress_with(update, refit)
        label = f"Buy: {refit.name}"
        yield MenuItem(f"{REFIT}/{key}", label, note=refit.text, refit=refit, family=family)


def menu_items(update: TourUpdate) -> Iterator[MenuItem]:
    """Yield a dock's whole menu, with prices. The last item is to leave."""
    for item in (*_repair_items(update), *_upgrade_items(update)):
        yield item.with_price(PRICES[item.key.partition("/")[0]], update.state.prize)
    yield MenuItem(DEPART, "Leave the dock")


def _pass_over_refits(update: TourUpdate, but: str = "") -> None:
    """Count the refits that are still for sale as refused, but for the one with this id."""
    builds.refuse(update, (each for each in _refits_for_sale(update) if each != but))


def depart(update: TourUpdate) -> None:
    """Leave the dock, and with it the refits that were not bought."""
    _pass_over_refits(update)


def buy(update: TourUpdate, key: str) -> None:
    """Pay for the dock's menu item with this key, and apply it."""
    service, _, which = key.partition("/")
    if service == REFIT:
        _pass_over_refits(update, but=which)
    if not update.state.bought:
        update.count("docked")
    update.change(
        prize=update.state.prize - PRICES[service], bought=(*update.state.bought, service)
    )
    if service == REFIT:
        builds.install_refit(update, which)
    elif service == TRAIN:
        officers.promote(update, which)
    elif service == SHORE_LEAVE:
        rested = update.party.docked().for_a_new_episode()
        update.party = evolve(update.party, members=rested.members)
        gains.apply_gains(update, Gains(courage=limits.BOXES))
    else:
        gains.apply_gains(
            update,
            Gains(structure=STRUCTURE_PER_REPAIR)
            if service == REPAIR
            else Gains(salvos=limits.BOXES),
        )
