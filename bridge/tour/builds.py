"""Building up a tour's ship: which refits are offered, and the families that they make up."""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from .menu import FamilyProgress
from .refits import can_fit, with_refit
from .specs import Refit
from .state import TourUpdate

OFFERED = 3
# The refits of one family that bring its bonus.
FAMILY_SIZE = 3
# So many refits must be refused after one before it is offered again.
_REFUSALS_KEPT = 8


def family_counts(update: TourUpdate) -> Counter[str]:
    """Count the ship's refits by the id of their family."""
    families = (update.tour.pack.refits[key].family for key in update.state.refits)
    return Counter(filter(None, families))


def progress_with(update: TourUpdate, refit: Refit) -> FamilyProgress | None:
    """Return how far the ship would be with a refit's family if it took it, or None for none."""
    family = update.tour.pack.families.get(refit.family)
    return FamilyProgress(family, family_counts(update)[refit.family] + 1) if family else None


def _one_of_each_family(update: TourUpdate, keys: Iterable[str]) -> list[str]:
    """Return the first refit of each family among these."""
    firsts: dict[str, str] = {}
    for key in keys:
        firsts.setdefault(update.tour.pack.refits[key].family, key)
    return [key for family, key in firsts.items() if family]


def offered_refits(update: TourUpdate, purpose: str) -> list[str]:
    """Pick the ids of up to three refits that the ship can fit and does not have yet.

    The first is of the family that the ship has most of. With no family begun, each is of a
    different one. Those refused lately are offered only for want of any other.
    """
    refits, state = update.tour.pack.refits, update.state
    keys = state.stream(purpose).shuffled(sorted(refits))
    brought = update.party.memory.refitting
    owned = (*state.refits, *(brought.refits if brought else ()))
    new = [k for k in keys if k not in owned and can_fit(update.party.ship_class, refits[k])]
    fresh = [key for key in new if key not in state.refused]
    leads, counts = _one_of_each_family(update, fresh), family_counts(update)
    if counts:
        leads = sorted(leads, key=lambda key: -counts[refits[key].family])[:1]
    return list(dict.fromkeys((*leads, *fresh, *new)))[:OFFERED]


def refuse(update: TourUpdate, keys: Iterable[str]) -> None:
    """Note that these refits were offered and not taken."""
    update.change(refused=(*update.state.refused, *keys)[-_REFUSALS_KEPT:])


def install_refit(update: TourUpdate, key: str) -> None:
    """Fit the refit with this id to the tour's ship, with any bonus that it earns, and say so."""
    refit = update.tour.pack.refits[key]
    progress = progress_with(update, refit)
    update.party = with_refit(update.party, refit)
    update.change(refits=(*update.state.refits, key))
    update.news.append(f"The ship has a new refit: {refit.name}.")
    update.add_to_story(f"Fitted: {refit.name}.")
    if progress and progress.fitted == FAMILY_SIZE:
        family = progress.family
        update.party = with_refit(update.party, family.bonus)
        update.news.append(
            f"With {FAMILY_SIZE} {family.name} refits, it gains {family.bonus.name}."
        )
        update.add_to_story(f"Gained: {family.bonus.name}.")


def trial_with(update: TourUpdate, key: str) -> TourUpdate:
    """Return a copy of the tour in which the refit with this id has been fitted."""
    trial = evolve(update, news=[])
    install_refit(trial, key)
    return trial


def fitted_names(update: TourUpdate) -> tuple[str, ...]:
    """List the names of the ship's refits, and then of the bonuses that they have earned."""
    pack, counts = update.tour.pack, family_counts(update)
    earned = (each.bonus for key, each in pack.families.items() if counts[key] >= FAMILY_SIZE)
    return tuple(
        each.name for each in (*map(pack.refits.__getitem__, update.state.refits), *earned)
    )
