"""Whether encounters have their difficulty: python -m benchmarks.encounters [FIRST [COUNT]]"""

import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from attrs import evolve

from bridge.analysis import encounters, sim
from bridge.battle.specs import HouseRules
from bridge.content import library
from bridge.content.catalogue import Catalogue
from bridge.core.errors import GameError
from bridge.core.terms import DIFFICULTIES, ENCOUNTER_LEVELS
from bridge.scenes.battles import new_party
from bridge.scenes.party import Party

# No tuning has used the seeds from here on.
FIRST, COUNT, FIGHTS, SLACK = 5_000, 30, 200, 0.05
_CLASSES = ("cruiser", "destroyer", "raider", "monitor", "ram", "prowler", "cutter", "dreadnought")


def party_for(seed: int) -> Party:
    """A party of any armed class and any bundled crew, often with some damage."""
    rng, catalogue = Random(f"party/{seed}"), Catalogue()
    spec, crew = catalogue.ships[rng.choice(_CLASSES)], rng.choice([*catalogue.crews.values()])
    party = new_party("Petrel", spec, crew, "blue", HouseRules())
    return evolve(party, structure=round(spec.structure * min(1.0, rng.uniform(0.6, 1.4))))


def main(first: int = FIRST, count: int = COUNT) -> None:
    within, times = 0, []
    for seed in range(first, first + count):
        party, level, began = party_for(seed), ENCOUNTER_LEVELS[seed % 4], time.process_time()
        try:
            found = encounters.find(party, level, seed, lambda _: None)
        except GameError as error:
            print(f"{seed}: {error}", flush=True)
            continue
        times.append(time.process_time() - began)
        # The file is what a GM gets, so that is what is fought.
        with TemporaryDirectory() as folder:
            Path(folder, "fight.toml").write_text(found.file_text, "utf-8")
            scenario = library.load_scenario(Path(folder, "fight.toml"))
        share = sim.run(sim.Trial(scenario, seed), range(FIGHTS)).wins["blue"] / FIGHTS
        least, most = DIFFICULTIES[level]
        within += least - SLACK <= share <= most + SLACK
        whose = f"{party.ship_class.name}, {party.crew.name}"
        print(f"{seed}: {whose}, {level}: {share:.0%} in {times[-1]:.0f} s", flush=True)
    print(f"{within} of {count} within; median {median(times):.0f} s, most {max(times):.0f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
