"""The debrief as lines of text."""

from collections.abc import Iterator

from bridge.analysis import debrief
from bridge.analysis import debrief_words as words
from bridge.game.game import Game
from bridge.present.narration.line import percent


def debrief_lines(game: Game) -> Iterator[str]:
    if game.last_battle is None:
        return
    side = debrief.own_side(game)
    moments = debrief.course(game, side)
    yield f"Debrief for {side}. The win chance began at {percent(moments[0].chance)}."
    if caveat := words.caveat(game.state):
        yield f"In a battle like this one it is {caveat}."
    for turn in range(1, moments[-1].turn + 1):
        if own := [moment for moment in moments if moment.turn == turn]:
            swings = ", ".join(
                f"{words.CAUSE_NAMES[cause].lower()} {words.points(change)}"
                for cause, change in debrief.swings(own).items()
                if cause != "gm" or game.state.desk
            )
            yield f"Turn {turn}: {swings}; then {percent(own[-1].chance)}."
    yield words.verdict(moments)
    for station, did in debrief.contributions(game, side).items():
        yield f"{station.title()}: {words.contribution(did)}."
    slips = debrief.slips(game, side)
    for slip in slips:
        given, better = words.slip_texts(game, slip)
        yield f"{given}. It cost {round(100 * slip.cost)} points. {better}."
    if not slips and side in game.human_sides:
        yield words.NO_SLIPS
