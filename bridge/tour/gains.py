"""Applying a tour's gains and losses to the ship and crew, and putting them into words."""

from collections.abc import Iterator

from attrs import evolve

from . import officers
from .specs import Gains
from .state import TourTask, TourUpdate

_FIGHTS = {
    "even": "a battle begins",
    "surprise": "a battle begins with the enemy surprised",
    "ambush": "a battle begins with your shields lowered",
}


def _amounts(gains: Gains) -> list[tuple[int, str, str]]:
    """List each number that is not 0, with what it counts and who gains or loses it."""
    salvos = "salvo" if abs(gains.salvos) == 1 else "salvos"
    amounts = (
        (gains.prize, "prize money", "you"),
        (gains.structure, "Structure", "you"),
        (gains.salvos, salvos, "each missile weapon"),
        (gains.courage, "Courage", "each officer"),
        (gains.health, "Health", "each officer"),
        (gains.flagship, "Structure", "the enemy flagship"),
    )
    return [each for each in amounts if each[0]]


def signed_amounts(gains: Gains) -> Iterator[str]:
    """Yield a short text for each gain that is a number, such as "+2 prize money"."""
    for amount, what, who in _amounts(gains):
        yield f"{amount:+} {what}" + ("" if who == "you" else f" for {who}")


def describe_gains(gains: Gains) -> str:
    """Say what would happen, as a clause: "you gain 2 prize money and an officer is wounded"."""
    changes: dict[str, list[str]] = {}
    for amount, what, who in _amounts(gains):
        verb = ("gain" if amount > 0 else "lose") + ("" if who == "you" else "s")
        changes.setdefault(f"{who} {verb}", []).append(f"{abs(amount)} {what}")
    if gains.refit:
        changes.setdefault("you gain", []).append("a refit")
    clauses = [f"{change} {_listed(things)}" for change, things in changes.items()]
    if gains.wounds:
        who = "an officer is" if gains.wounds == 1 else f"{gains.wounds} officers are"
        clauses.append(f"{who} wounded")
    if gains.promotion:
        clauses.append("an officer is promoted")
    if gains.fight:
        clauses.append(_FIGHTS[gains.fight])
    return _listed(clauses) if clauses else "you gain nothing"


def _listed(texts: list[str]) -> str:
    """Join texts as "a, b and c"."""
    return " and ".join(filter(None, (", ".join(texts[:-1]), texts[-1])))


def _pick_uncharted_captain(update: TourUpdate) -> str:
    """Pick the captain for an event's battle, preferring one who is met nowhere else."""
    state, captains = update.state, update.tour.pack.captains
    charted = {stop.subject for leg in state.chart for stop in leg if stop.kind != "event"}
    keys = state.stream("stranger").shuffled(
        sorted(k for k in captains if not captains[k].flagship)
    )
    return min(keys, key=lambda key: (key in state.met, key in charted))


def apply_gains(update: TourUpdate, gains: Gains) -> None:
    """Apply gains and losses to the tour, and queue any battle, promotion or refit among them.

    They never take the last of the Structure, and only a wound can kill.
    """
    party, state, ship = update.party, update.state, update.party.ship_class
    weapons = zip(ship.weapons, party.salvos, strict=True)
    party = evolve(
        party,
        structure=max(1, min(ship.structure, party.structure + gains.structure)),
        salvos=tuple(max(0, min(each.salvos, left + gains.salvos)) for each, left in weapons),
    )
    for key, was in party.members.items():
        party = party.with_member(
            key,
            courage=max(0, min(update.tour.rules.courage, was.courage + gains.courage)),
            health=max(1, min(party.crew.sheets[key].health, was.health + gains.health)),
        )
    update.party = party
    update.change(prize=max(0, state.prize + gains.prize), flagship=state.flagship + gains.flagship)
    officers.wound_officers(update, gains.wounds, "gains")
    if gains.fight:
        update.queue_tasks(TourTask("battle", _pick_uncharted_captain(update), gains.fight))
    if gains.promotion:
        update.queue_tasks(TourTask("promotion", "gained"))
    if gains.refit:
        update.queue_tasks(TourTask("refit", "gained"))


def announce_and_apply(update: TourUpdate, text: str, gains: Gains) -> None:
    """Add a text to the tour's news, with the figures of these gains, and apply them."""
    amounts = ", ".join(signed_amounts(gains))
    update.news.append(f"{text} ({amounts})" if amounts else text)
    apply_gains(update, gains)
