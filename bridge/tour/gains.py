"""Gains and losses: putting them into effect, and into words."""

from collections.abc import Iterator

from attrs import evolve

from . import officers
from .specs import Gains
from .voyage import Cruise, TourTask

_FIGHTS = {
    "even": "a battle",
    "surprise": "a battle with the enemy surprised",
    "ambush": "a battle with your shields down",
}


def figures(gains: Gains) -> Iterator[str]:
    """Those that are only numbers."""
    numbers = {
        "prize money": gains.prize,
        "Structure": gains.structure,
        "salvos for each launcher": gains.salvos,
        "Courage for all": gains.courage,
        "Health for all": gains.health,
        "Structure for the flagship": gains.flagship,
    }
    return (f"{amount:+} {what}" for what, amount in numbers.items() if amount)


def in_words(gains: Gains) -> str:
    others = {
        "a wound" if gains.wounds == 1 else f"{gains.wounds} wounds": gains.wounds,
        "a refit": gains.refit,
        "a promotion": gains.promotion,
        _FIGHTS.get(gains.fight, ""): gains.fight,
    }
    return (
        ", ".join([*figures(gains), *(words for words, due in others.items() if due)]) or "nothing"
    )


def _stranger(cruise: Cruise) -> str:
    """A captain for a fight that is not on the chart: if possible, one who is nowhere else."""
    voyage, captains = cruise.voyage, cruise.tour.pack.captains
    charted = {stop.subject for leg in voyage.chart for stop in leg if stop.kind != "event"}
    keys = voyage.stream("stranger").shuffled(
        sorted(k for k in captains if not captains[k].flagship)
    )
    return min(keys, key=lambda key: (key in voyage.met, key in charted))


def take(cruise: Cruise, gains: Gains) -> None:
    """Nothing but a battle takes the last of the Structure, and nothing but a wound kills."""
    party, voyage, ship = cruise.party, cruise.voyage, cruise.party.ship_class
    racks = zip(ship.weapons, party.salvos, strict=True)
    party = evolve(
        party,
        structure=max(1, min(ship.structure, party.structure + gains.structure)),
        salvos=tuple(max(0, min(each.salvos, left + gains.salvos)) for each, left in racks),
    )
    for key, was in party.members.items():
        party = party.with_member(
            key,
            courage=max(0, min(cruise.tour.rules.courage, was.courage + gains.courage)),
            health=max(1, min(party.crew.sheets[key].health, was.health + gains.health)),
        )
    cruise.party = party
    cruise.change(
        prize=max(0, voyage.prize + gains.prize), flagship=voyage.flagship + gains.flagship
    )
    officers.wound(cruise, gains.wounds, "gains")
    if gains.fight:
        cruise.next_up(TourTask("battle", _stranger(cruise), gains.fight))
    if gains.promotion:
        cruise.next_up(TourTask("promotion", "gained"))
    if gains.refit:
        cruise.next_up(TourTask("refit", "gained"))


def announce(cruise: Cruise, text: str, gains: Gains) -> None:
    """Take them, with the words that go with them."""
    told = ", ".join(figures(gains))
    cruise.news.append(f"{text} ({told})" if told else text)
    take(cruise, gains)
