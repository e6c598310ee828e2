"""The words for the events of effects, terrain, systems and the full bridge."""

from bridge.battle import events as e

from .effects import bands_text, mark_text, terrain_text
from .line import line
from .telling import Cast, Told, says, tells

says(e.MarkEnded, "{ship}: {name} ends.", "dim")
says(e.Soaked, "{cause} takes {points} off the hit on {ship}.", "good")
says(e.Spared, "{cause} saves {ship} from a Condition.", "good")
says(e.HeldFast, "{cause} keeps {ship} from being moved.", "good")
says(e.Drained, "{cause} drains {boxes:box/boxes} from both of {ship}'s shields.", "warn")
says(e.ActionLost, "{cause} costs {ship} its Action.", "alarm")
says(e.Cloaked, "{ship} FADES FROM SIGHT.", "alarm")
says(e.Sighted, "{ship} is SIGHTED in band {band}, facing {facing}.", "alarm")
says(e.Mended, "{officer} puts an end to {name}.", "good", needed=0)
says(e.Mended, "{officer} works on {name}: {needed:success/successes} to go.")
says(e.SpeechCut, "The voice on the channel costs {ship} {dice} of them.", "warn")
says(e.StationExploded, "{officer}'s station explodes: Health {health}.", "alarm")
says(e.CameBack, "{officer} is beamed back to {ship}.")

says(e.Attempted, "{officer} finds no power to spare.", "dim", task="power", worked=False)
says(e.Attempted, "{officer} reroutes power.", task="power")
says(
    e.Attempted, "{officer} overloads the grid, for nothing.", "dim", task="overload", worked=False
)
says(e.Attempted, "{officer} overloads the grid.", "warn", task="overload")
says(e.Attempted, "{officer} cannot {task} {target}.", "dim", task="jam", worked=False)
says(
    e.Attempted,
    "{officer} jams {target}: its next Action will knock nothing out.",
    "good",
    task="jam",
)
says(
    e.Attempted, "{officer} cannot tell what {target} will do.", "dim", task="predict", worked=False
)
says(
    e.Attempted, "{officer} reads {target}'s plan for the next Initiative.", "good", task="predict"
)
says(e.Attempted, "{officer} cannot get through to {target}.", "dim", worked=False)
says(e.Attempted, "{officer} coordinates with {target}: its next shot is not crowded.", "good")

says(e.Signalled, "{ship} signals {ally}: attack {quarry}.", "accent", message="attack")
says(e.Signalled, "{ship} signals {ally}: withdraw.", "accent", message="withdraw")
says(e.Signalled, "{ship} signals {ally}: be {message}.", "accent")


@tells(e.Unseen)
def _unseen(n: Cast, event: e.Unseen) -> Told:
    return None


@tells(e.MarkBegan)
def _began(n: Cast, event: e.MarkBegan) -> Told:
    return line(f"{n.names[event.ship]}, {event.mark.name}: {mark_text(event.mark)}.", "accent")


@tells(e.TerrainPlaced)
def _placed(n: Cast, event: e.TerrainPlaced) -> Told:
    return line(terrain_text(event.terrain), "warn")


@tells(e.TerrainGone)
def _gone(n: Cast, event: e.TerrainGone) -> Told:
    return line(f"{event.terrain.name} {bands_text(event.terrain)}: gone.", "dim")


@tells(e.SystemUsed)
def _used(n: Cast, event: e.SystemUsed) -> Told:
    who, system = n.officer(event.ship, event.officer), n.system(event.ship, event.system)
    on = "" if event.target == event.ship else f" on {n.names[event.target]}"
    if event.worked:
        return line(f"{who} uses the {system}{on}.", "strong")
    return line(f"{who} tries the {system}{on}, and fails.", "dim")
