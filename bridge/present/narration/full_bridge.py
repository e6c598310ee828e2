"""The words for the events of effects, terrain, systems and the full bridge."""

from bridge.battle import events as e

from .effects import bands_text, mark_text, terrain_text
from .line import line
from .telling import Cast, Narration, add_sentence, narrates

add_sentence(e.MarkEnded, "{ship}: {name} ends.", "dim")
add_sentence(e.Soaked, "{cause} takes {points} off the hit on {ship}.", "good")
add_sentence(e.Spared, "{cause} saves {ship} from a Condition.", "good")
add_sentence(e.HeldFast, "{cause} keeps {ship} from being moved.", "good")
add_sentence(e.Drained, "{cause} drains {boxes:box/boxes} from both of {ship}'s shields.", "warn")
add_sentence(e.ActionLost, "{cause} costs {ship} its Action.", "alarm")
add_sentence(e.Cloaked, "{ship} FADES FROM SIGHT.", "alarm")
add_sentence(e.Sighted, "{ship} is SIGHTED in band {band}, facing {facing}.", "alarm")
add_sentence(e.Mended, "{officer} puts an end to {name}.", "good", needed=0)
add_sentence(e.Mended, "{officer} works on {name}: {needed:success/successes} to go.")
add_sentence(e.SpeechCut, "The voice on the channel costs {ship} {dice} of them.", "warn")
add_sentence(e.StationExploded, "{officer}'s station explodes: Health {health}.", "alarm")
add_sentence(e.CameBack, "{officer} is beamed back to {ship}.")

add_sentence(e.Attempted, "{officer} finds no power to spare.", "dim", task="power", worked=False)
add_sentence(e.Attempted, "{officer} reroutes power.", task="power")
add_sentence(
    e.Attempted, "{officer} overloads the grid, for nothing.", "dim", task="overload", worked=False
)
add_sentence(e.Attempted, "{officer} overloads the grid.", "warn", task="overload")
add_sentence(e.Attempted, "{officer} cannot {task} {target}.", "dim", task="jam", worked=False)
add_sentence(
    e.Attempted,
    "{officer} jams {target}: its next Action will knock nothing out.",
    "good",
    task="jam",
)
add_sentence(
    e.Attempted, "{officer} cannot tell what {target} will do.", "dim", task="predict", worked=False
)
add_sentence(
    e.Attempted, "{officer} reads {target}'s plan for the next Initiative.", "good", task="predict"
)
add_sentence(e.Attempted, "{officer} cannot get through to {target}.", "dim", worked=False)
add_sentence(
    e.Attempted, "{officer} coordinates with {target}: its next shot is not crowded.", "good"
)

add_sentence(e.Signalled, "{ship} signals {ally}: attack {quarry}.", "accent", message="attack")
add_sentence(e.Signalled, "{ship} signals {ally}: withdraw.", "accent", message="withdraw")
add_sentence(e.Signalled, "{ship} signals {ally}: be {message}.", "accent")


@narrates(e.Unseen)
def _unseen(n: Cast, event: e.Unseen) -> Narration:
    return None


@narrates(e.MarkBegan)
def _began(n: Cast, event: e.MarkBegan) -> Narration:
    return line(f"{n.names[event.ship]}, {event.mark.name}: {mark_text(event.mark)}.", "accent")


@narrates(e.TerrainPlaced)
def _placed(n: Cast, event: e.TerrainPlaced) -> Narration:
    return line(terrain_text(event.terrain), "warn")


@narrates(e.TerrainGone)
def _gone(n: Cast, event: e.TerrainGone) -> Narration:
    return line(f"{event.terrain.name} {bands_text(event.terrain)}: gone.", "dim")


@narrates(e.SystemUsed)
def _used(n: Cast, event: e.SystemUsed) -> Narration:
    who, system = n.officer(event.ship, event.officer), n.system(event.ship, event.system)
    on = "" if event.target == event.ship else f" on {n.names[event.target]}"
    if event.worked:
        return line(f"{who} uses the {system}{on}.", "strong")
    return line(f"{who} tries the {system}{on}, and fails.", "dim")
