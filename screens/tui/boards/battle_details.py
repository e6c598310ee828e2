"""All that is known of the battle and its ships, to read at leisure."""

from bridge.present.battle.objectives import expected_text
from bridge.present.battle.sentences import officer_sentence, ship_sentence, weapon_text
from bridge.present.battle.view import BattleView, ShipView
from bridge.present.narration.line import Span, count
from bridge.present.sheets import sheet_lines

from ..kit.dialogs import Reader
from ..kit.rows import Text, row
from . import cards, labels, mission


def _ship_paragraphs(battle: BattleView, ship: ShipView) -> list[Text]:
    """The paragraphs on one ship: its state, weapons, systems, officers and intruders."""
    texts: list[Text] = [row(labels.name(battle, ship), Span(f" · {ship.class_name}", "dim"))]
    if (known := ship.exact) is None:
        return [*texts, ""]
    texts += [ship_sentence(ship), *(Span(f"  {fault.effect}", "bad") for fault in ship.conditions)]
    for weapon, salvos in zip(known.spec.weapons, known.salvos, strict=True):
        left = f", {count(salvos, 'salvo')} left" if weapon.kind == "missile" else ""
        texts.append(row(f"  {weapon.name}", Span(f": {weapon_text(weapon)}{left}", "dim")))
    texts += [
        *(f"  {text}" for text in known.systems),
        *(Span(f"  {text}", "warn") for text in ship.marks),
    ]
    if known.crew.values:
        texts.append(row("  Values", Span(f": {', '.join(known.crew.values)}", "dim")))
    for station in known.crew.sheets:
        texts.append(f"  {officer_sentence(ship, station)}")
        texts += [Span(f"    {text}", "dim") for text in sheet_lines(known.crew, station)]
    return [*texts, *(Span(f"  Intruder: {each}", "warn") for each in known.intruders), ""]


def briefing(battle: BattleView) -> list[Text]:
    """The paragraphs that open a battle: its story, objectives, arrivals, terrain and rules.

    The ships' moves come last, as the longest, and stand for any warning of them.
    """
    texts: list[Text] = [*battle.passages, *(Span(goal, "accent") for goal in battle.objectives)]
    texts += mission.task_paragraphs(battle)
    texts += [Span(each.text, "alarm") for each in battle.warnings if not each.is_a_move]
    texts += [Span(expected_text(ship), "accent") for ship in battle.expected]
    texts += [Span(piece.text, "warn") for piece in battle.terrain]
    texts += [Span(text, "warn") for text in battle.hazards]
    if battle.house_rules:
        texts.append(Span(f"House rules: {battle.house_rules}.", "warn"))
    if battle.turn_limit:
        texts.append(Span(f"It is a draw after turn {battle.turn_limit}.", "dim"))
    return [*texts, *(Span(move, "warn") for move in battle.moves)]


def details_window(battle: BattleView, only: str) -> Reader:
    """A window with the briefing and every ship's details, or with `only` one ship's."""
    if only:
        return Reader("Ship", _ship_paragraphs(battle, battle.ships[only])[:-1])
    texts = briefing(battle)
    texts += [Span(each.text, "alarm") for each in battle.warnings if each.is_a_move]
    # The ships' own are with each ship too, but that is pages further down.
    ships = (ship for ship in battle.present if ship.active and not ship.is_object)
    held = [row(labels.name(battle, s), f" · {text}.") for s in ships for text in s.triggers]
    if held or battle.triggers:
        texts += ["", Span("Triggers", "title"), *held, *battle.triggers]
    if battle.places:
        order = (
            f"{battle.ships[key].name} rolled {rolled}" for key, rolled in battle.places.items()
        )
        texts += ["", f"Initiative, lowest first: {', '.join(order)}."]
        texts += [Span(f"{tie}.", "dim") for tie in battle.ties]
    texts.append("")
    for ship in cards.in_turn_order(battle, list(battle.ships.values())):
        texts += _ship_paragraphs(battle, ship)
    return Reader(battle.title, texts[:-1])
