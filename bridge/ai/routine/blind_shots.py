"""Firing blind: guessing a cloaked enemy's band, and whether a shot at the guess is worth it."""

from collections.abc import Iterator

from bridge.battle.orders import FireBlind
from bridge.battle.rules import blind_fire, engine, geometry, marks
from bridge.battle.state import Battle, Ship

from . import firepower
from .objectives import Intent
from .places import ALL_BANDS

# Each band from where a ship was last seen makes it this much less likely to be there.
_LESS_A_BAND = 0.6
# What a cloaked ship gives up by firing, for each enemy that could then answer in this turn.
_EXPOSURE_COST = 3.0


def likely_bands(battle: Battle, target: Ship) -> list[tuple[float, int]]:
    """Return each band in which a cloaked ship could be, after its chance, likeliest first."""
    seen = (target.last_seen or target).band
    # A side's view lacks the marks of a ship that it cannot see, so a cloak may hide it anywhere.
    covered = [band for band in ALL_BANDS if marks.find(battle, target, "hides", band)]
    bands = covered if seen in covered else ALL_BANDS
    weights = [(_LESS_A_BAND ** abs(band - seen), band) for band in bands]
    whole = sum([weight for weight, _ in weights])
    return sorted([(weight / whole, band) for weight, band in weights], reverse=True)


def rated_shots(
    battle: Battle, ship: Ship, officer: str, intent: Intent
) -> Iterator[tuple[float, FireBlind]]:
    """Yield each allowed blind shot with its value. A second shot tries other bands."""
    enemies = battle.enemies(ship)
    exposure = _EXPOSURE_COST * bool(ship.last_seen) * sum([e.id in battle.queue for e in enemies])
    for target in (enemy for enemy in enemies if enemy.last_seen):
        # A hit would have brought it into sight, so the likeliest bands have been tried.
        for chance, band in likely_bands(battle, target)[len(ship.tally.weapons_fired) :]:
            for index, weapon in enumerate(ship.spec.weapons):
                order = FireBlind(ship.id, officer, target.id, index, band)
                if blind_fire.why_not(battle, ship, order):
                    continue
                shield = target.boxes[
                    geometry.arc_hit(ship, blind_fire.supposed_target(battle, order))
                ]
                boxes = shield, firepower.capped_structure(target), battle.rules.hits
                shot = firepower.rate_shot(weapon, engine.pool_size(battle, order), *boxes)
                cost = exposure + firepower.SALVO_COST * (weapon.kind == "missile")
                yield intent.priority(target) * chance * shot.value - cost, order
