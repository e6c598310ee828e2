"""The questions that find a party an enemy of the difficulty that the GM wants."""

from bridge.analysis import encounters
from bridge.analysis.encounters import Encounter
from bridge.analysis.export.party import party_now
from bridge.content import library, user_folder
from bridge.core.errors import Refused
from bridge.core.memo import Memo, fingerprint
from bridge.core.seeded import fight_seed
from bridge.core.terms import DIFFICULTIES, ENCOUNTER_LEVELS
from bridge.game.game import Game
from bridge.present.questions import QuestionSequence, ask_which, report_progress
from bridge.scenes.party import Party

from .command import CommandResult, Export
from .next_fight import next_fight

FIGHT, SAVE = "fight", "save"
# Going back a question asks all the earlier ones again, and must not repeat their trial fights.
_FOUND: Memo[Encounter] = Memo(16)


def _level_text(level: str) -> str:
    least, most = DIFFICULTIES[level]
    return f"{level.title()}: they win {least:.0%} to {most:.0%} of fights"


def _encounter(party: Party, level: str, number: int) -> QuestionSequence[Encounter]:
    """Find the GM's encounter of this number, and report on its trial fights meanwhile."""
    # The seed is new for each scenario that the GM keeps, and the same if a question is repeated.
    kept = len(library.user_files("scenario").files)
    seed = fight_seed(int.from_bytes(fingerprint(party)[:4]), number, f"encounter/{level}/{kept}")
    if found := _FOUND.get(seed):
        return found
    searching = encounters.search(party, level, seed)
    try:
        while True:
            progress = next(searching)
            text = f"Trial fight {progress.fights}, to find one that is {level} for {party.name}."
            yield report_progress(text, progress.share)
    except StopIteration as finished:
        return _FOUND.keep(seed, finished.value)


def choose_encounter(party: Party, uses: dict[str, str]) -> QuestionSequence[tuple[Encounter, str]]:
    """Offer encounters until the GM takes one. Returns it, and the key of the use they chose."""
    level = yield ask_which(
        "How hard, if the AI played their ship?",
        {x: _level_text(x) for x in ENCOUNTER_LEVELS},
        "fair",
    )
    number = 0
    while True:
        found = yield from _encounter(party, level, number := number + 1)
        at = ENCOUNTER_LEVELS.index(level)
        others = {level: "Another like it"}
        others |= {x: f"A harder one: {x}" for x in ENCOUNTER_LEVELS[at + 1 : at + 2]}
        others |= {x: f"An easier one: {x}" for x in ENCOUNTER_LEVELS[:at][-1:]}
        chosen = yield ask_which(f"{found.summary} {found.verdict}", uses | others)
        if chosen in uses:
            return found, chosen
        level = chosen


def as_file(found: Encounter) -> Export:
    """An encounter as a scenario file for the user's folder."""
    return Export(found.file_text, user_folder.free_path("scenario", found.scenario.title))


def find_an_enemy(game: Game) -> QuestionSequence[CommandResult]:
    """Ask for an encounter for the players' ship as it stands, and start it or save it."""
    party = party_now(game)
    if not party.structure:
        raise Refused(f"{party.name} is out of action; save the party, and dock it first")
    uses = {FIGHT: "Start this fight", SAVE: "Save it as a scenario"}
    found, use = yield from choose_encounter(party, uses)
    if use == SAVE:
        return as_file(found)
    return (yield from next_fight(game, only=party.id, into=found.scenario))
