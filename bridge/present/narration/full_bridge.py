"""The log's words for the events of effects, terrain, systems and the full bridge."""

from bridge.battle import events as e

from .descriptions import mark_text, terrain_text
from .effects import bands_text
from .line import line
from .registry import Narration, NarrationContext, add_sentence, narrates

add_sentence(e.MarkEnded, "{ship} is no longer affected by {name}.", "dim")
add_sentence(e.Soaked, "The hit on {ship} does {points} less damage ({cause}).", "good")
add_sentence(e.Spared, "{ship} is spared a Condition ({cause}).", "good")
add_sentence(e.HeldFast, "{ship} cannot be moved ({cause}).", "good")
add_sentence(e.Drained, "{ship} loses {boxes:box/boxes} from both shields ({cause}).", "warn")
add_sentence(e.ActionLost, "{ship} loses its Action ({cause}).", "alarm")
add_sentence(e.Cloaked, "{ship} FADES FROM SIGHT.", "alarm")
add_sentence(e.Sighted, "{ship} is SIGHTED in band {band}, facing {facing}.", "alarm")
add_sentence(e.Mended, "{officer} puts an end to {name}.", "good", needed=0)
add_sentence(e.Mended, "{officer} works on {name}, with {needed:success/successes} still needed.")
add_sentence(e.SpeechCut, "An enemy has cut in, so {ship} loses {dice} of those dice.", "warn")
add_sentence(
    e.StationExploded, "{officer}'s station explodes, leaving them {health} Health.", "alarm"
)
add_sentence(e.CameBack, "{officer} is beamed back to {ship}.")
add_sentence(e.LeftBridge, "{officer} leaves the bridge, and takes a shuttle.", "warn", place="")
add_sentence(e.LeftBridge, "{officer} leaves the bridge, and goes aboard {place}.", "warn")
add_sentence(e.ReturnedToBridge, "{officer} is back on the bridge.", "good")

add_sentence(e.Attempted, "{officer} finds no power to spare.", "dim", task="power", worked=False)
add_sentence(e.Attempted, "{officer} reroutes power.", task="power")
add_sentence(
    e.Attempted,
    "{officer} overloads the power, but gains nothing.",
    "dim",
    task="overload",
    worked=False,
)
add_sentence(e.Attempted, "{officer} overloads the power.", "warn", task="overload")
add_sentence(e.Attempted, "{officer} fails to jam {target}.", "dim", task="jam", worked=False)
add_sentence(
    e.Attempted,
    "{officer} jams {target}, whose hits in its next Action inflict no Condition.",
    "good",
    task="jam",
)
add_sentence(
    e.Attempted,
    "{officer} fails to predict what {target} will do.",
    "dim",
    task="predict",
    worked=False,
)
add_sentence(
    e.Attempted,
    "{officer} predicts {target}'s trade for the next Initiative.",
    "good",
    task="predict",
)
add_sentence(e.Attempted, "{officer} cannot get through to {target}.", "dim", worked=False)
add_sentence(
    e.Attempted,
    "{officer} coordinates with {target}, whose next shot ignores crowded fire.",
    "good",
)

add_sentence(e.Evaded, "{officer} tries to Evade, and fails.", "dim", dice=0)
add_sentence(
    e.Evaded,
    "{officer} Evades: attacks on {ship} lose {dice:die/dice} until its next Action.",
    "good",
)
add_sentence(e.LinedUp, "{officer} fails to Line up on {target}.", "dim", dice=0)
add_sentence(
    e.LinedUp, "{officer} Lines up on {target}: the next shot at it gains {dice:die/dice}.", "good"
)
add_sentence(
    e.SpeechDiceLost, "With its comms out, {ship} loses {dice:Speech die/Speech dice}.", "bad"
)

add_sentence(e.Signalled, "{ship} signals {ally} to attack {quarry}.", "accent", message="attack")
add_sentence(e.Signalled, "{ship} signals {ally} to withdraw.", "accent", message="withdraw")
add_sentence(e.Signalled, "{ship} signals {ally} to be {message}.", "accent")


@narrates(e.Unseen)
def _narrate_unseen(context: NarrationContext, event: e.Unseen) -> Narration:
    """Say nothing. The event only marks a cloaked ship's doings as its own side's secret."""
    return None


@narrates(e.MarkBegan)
def _narrate_mark_began(context: NarrationContext, event: e.MarkBegan) -> Narration:
    ship, mark = context.names[event.ship], event.mark
    return line(f"{ship} is affected by {mark.name}: {mark_text(mark)}.", "accent")


@narrates(e.TerrainPlaced)
def _narrate_terrain_placed(context: NarrationContext, event: e.TerrainPlaced) -> Narration:
    return line(terrain_text(event.terrain), "warn")


@narrates(e.TerrainGone)
def _narrate_terrain_gone(context: NarrationContext, event: e.TerrainGone) -> Narration:
    return line(f"No more {event.terrain.name} {bands_text(event.terrain)}.", "dim")


@narrates(e.SystemUsed)
def _narrate_system_used(context: NarrationContext, event: e.SystemUsed) -> Narration:
    who, system = (
        context.officer(event.ship, event.officer),
        context.system(event.ship, event.system),
    )
    on = "" if event.target == event.ship else f" on {context.names[event.target]}"
    if event.worked:
        return line(f"{who} uses the {system}{on}.", "strong")
    return line(f"{who} tries the {system}{on}, and fails.", "dim")
