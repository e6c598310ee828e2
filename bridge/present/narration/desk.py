"""The log's words for what a GM does."""

from attrs import evolve

from bridge.battle import edit_events
from bridge.core.dice import Rolled

from .edits import stat_name, stat_value_text
from .line import Line, Span, faces, is_bare, line, pool_name, pool_parts_text, success_count
from .registry import Narration, NarrationContext, add_sentence, narrates

add_sentence(edit_events.Joined, "{ship} acts at once.", "warn")


def _by_the_gm(text: str) -> Line:
    """Return a line of the log that is marked as the GM's doing."""
    return Line((Span("GM: ", "accent"), Span(text)))


@narrates(edit_events.ShipAdded)
def _narrate_ship_added(context: NarrationContext, event: edit_events.ShipAdded) -> Narration:
    ship = event.entry
    context.ships[ship.ship], context.names[ship.ship] = ship, ship.name
    where = f"{'hidden ' if event.hidden else ''}in band {ship.band}"
    return _by_the_gm(f"{ship.name} ({ship.side}, {ship.class_name}) is {where}.")


@narrates(edit_events.Edited)
def _narrate_edited(context: NarrationContext, event: edit_events.Edited) -> Narration:
    ship, what = context.ships[event.ship], event.what
    intruder = context.intruders[event.ship, int(event.key)] if what == "intruder" else ""
    name = stat_name(what, event.key, ship, intruder)
    if what == "status":
        context.statuses[event.ship] = stat_value_text(what, event.new)
    was = "" if what == "modifier" else f" (was {stat_value_text(what, event.old)})"
    return _by_the_gm(
        f"{context.names[event.ship]}, {name}: {stat_value_text(what, event.new)}{was}."
    )


@narrates(edit_events.Vanished)
def _narrate_vanished(context: NarrationContext, event: edit_events.Vanished) -> Narration:
    context.statuses.pop(event.ship, None)
    return line(f"{context.names[event.ship]} is gone from the map.", "warn")


@narrates(edit_events.Restored)
def _narrate_restored(context: NarrationContext, event: edit_events.Restored) -> Narration:
    context.statuses[event.ship] = "active"
    return line(f"{context.names[event.ship]} is no longer a wreck.", "warn")


@narrates(edit_events.Renamed)
def _narrate_renamed(context: NarrationContext, event: edit_events.Renamed) -> Narration:
    was, context.names[event.ship] = context.names[event.ship], event.name
    return _by_the_gm(f"{was} is now called {event.name}.")


@narrates(edit_events.SideChanged)
def _narrate_side_changed(context: NarrationContext, event: edit_events.SideChanged) -> Narration:
    context.ships[event.ship] = evolve(context.ships[event.ship], side=event.side)
    return line(f"{context.names[event.ship]} goes over to {event.side}.", "warn")


@narrates(edit_events.Rewritten)
def _narrate_rewritten(context: NarrationContext, event: edit_events.Rewritten) -> Narration:
    if ship := context.ships.get(event.ship):
        context.ships[event.ship] = evolve(
            ship, officers=ship.officers | {event.officer: event.name}
        )
    return _by_the_gm(f"{event.name}: {event.text}.")


@narrates(edit_events.CrewChanged)
def _narrate_crew_changed(context: NarrationContext, event: edit_events.CrewChanged) -> Narration:
    if ship := context.ships.get(event.ship):
        # An order that was given before the change may still be told after it.
        context.ships[event.ship] = evolve(ship, officers=ship.officers | event.officers)
    return _by_the_gm(event.text) if event.text else None


def _roll_line(name: str, rolled: Rolled) -> Line:
    """Return the line on one roll from a sheet: its pool, its faces and its successes."""
    how = ", exceptional" if rolled.exceptional else ""
    how = ", a dramatic failure" if rolled.dramatic_failure else how
    parts = "" if is_bare(rolled.pool) else f"{pool_parts_text(rolled.pool.parts)}, "
    what = Span(f"{name} rolls {parts}{pool_name(rolled.pool)}: ")
    total = Span(f"{' = ' * bool(rolled.faces)}{success_count(rolled.successes)}{how}", "strong")
    return Line((what, *faces(rolled), total))


def _contest_line(name: str, rolled: Rolled, against: edit_events.Opposed) -> Line:
    """Return the line that says who has won a contested roll."""
    ours, theirs = rolled.successes, against.rolled.successes
    if ours == theirs:
        return line(f"It is a tie, at {success_count(ours)} each.", "strong")
    winner = name if ours > theirs else against.name
    return line(f"{winner} wins the contest, {max(ours, theirs)} to {min(ours, theirs)}.", "strong")


def _stunt_line(event: edit_events.RolledByName) -> Line:
    """Return the line that says whether a stunt has worked."""
    score = success_count(event.rolled.successes)
    if event.against:
        score += f" against {event.against.rolled.successes}"
    elif event.needs > 1:
        score += f" of {event.needs} needed"
    verdict, tone = ("It works", "good") if event.has_worked else ("It fails", "warn")
    return line(f'{event.name} tries "{event.stunt}": {score}. {verdict}.', tone)


@narrates(edit_events.RolledByName)
def _narrate_rolled_by_name(
    context: NarrationContext, event: edit_events.RolledByName
) -> Narration:
    name, against = event.name, event.against
    aspect = [line(f'{name} calls on the Aspect "{event.aspect}".', "courage")] * bool(event.aspect)
    rolls = [_roll_line(name, event.rolled)]
    if against:
        rolls.append(_roll_line(against.name, against.rolled))
    if event.stunt:
        verdict = _stunt_line(event)
    elif against:
        verdict = _contest_line(name, event.rolled, against)
    else:
        return [*aspect, *rolls]
    return [*(each._replace(level="detail") for each in (*aspect, *rolls)), verdict]


@narrates(edit_events.Revealed)
def _narrate_revealed(context: NarrationContext, event: edit_events.Revealed) -> Narration:
    return _by_the_gm(f"{context.names[event.ship]} is no longer hidden.")


@narrates(edit_events.BoarderPlanted)
def _narrate_boarder_planted(
    context: NarrationContext, event: edit_events.BoarderPlanted
) -> Narration:
    return _by_the_gm(f"{event.name} lies in wait aboard {context.names[event.ship]}.")


@narrates(edit_events.MarkPlanted)
def _narrate_mark_planted(context: NarrationContext, event: edit_events.MarkPlanted) -> Narration:
    has = "no longer has" if event.lifted else "will arrive with"
    return _by_the_gm(f"{context.names[event.ship]} {has} {event.name}.")


@narrates(edit_events.PhaseTaken)
def _narrate_phase_taken(context: NarrationContext, event: edit_events.PhaseTaken) -> Narration:
    text = f"{context.names[event.ship]}'s suggested {event.phase.title()}."
    return _by_the_gm(text)._replace(level="detail")


@narrates(edit_events.Noted)
def _narrate_noted(context: NarrationContext, event: edit_events.Noted) -> Narration:
    return line(f"Note: {' '.join(event.text.split())}", "speech")


@narrates(edit_events.RolledFreely)
def _narrate_rolled_freely(context: NarrationContext, event: edit_events.RolledFreely) -> Narration:
    rolled = event.rolled
    total = Span(f" = {success_count(rolled.successes)}", "strong")
    own = Line((Span(f"The GM rolls {pool_name(rolled.pool)}: ", "accent"), *faces(rolled), total))
    if (against := event.against) is None:
        return own
    return [own, _roll_line(against.name, against.rolled), _contest_line("The GM", rolled, against)]
