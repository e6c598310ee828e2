"""What the ship and crew are carrying through an episode, in sentences."""

from bridge.game.game import Game
from bridge.present.narration.line import count
from bridge.scenes.stage import StageDecision


def party_lines(game: Game) -> list[str]:
    if game.progress is None:
        return []
    party = game.progress.party
    structure = f"Structure {party.structure} of {party.ship_class.structure}"
    lines = [f"As the scene began, {party.name} had {structure}."]
    for station, member in party.members.items():
        sheet = party.crew.sheets[station]
        facts = [
            f"Health {member.health} of {sheet.health}",
            f"Courage {member.courage}",
            count(member.plot_points, "Plot Point"),
            *(f"{each.name} d{each.sides}" for each in member.complications),
            *(f"{value} challenged" for value in member.challenged),
        ]
        lines.append(f"{sheet.name}, {station}: {'dead' if member.dead else ', '.join(facts)}.")
    return lines


def caller(game: Game, decision: StageDecision) -> str:
    """The player whose decision it is, or else the officer."""
    if not decision.officer or game.progress is None:
        return "The opposition"
    if decision.shared:
        return "The crew"
    player = game.seating.of(decision.actor).players.get(decision.officer)
    officer = game.progress.party.crew.sheets[decision.officer].name
    return f"{player} · {officer}" if player else officer
