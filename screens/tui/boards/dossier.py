"""All that is known of the battle and its ships, to read at leisure."""

from bridge.battle.specs import HouseRules, Sheet
from bridge.battle.state import Battle, Ship
from bridge.content.house_rules import rules_summary
from bridge.core.terms import STATION_SKILL, TRAIT_NAMES
from bridge.present.narration.line import Span, count
from bridge.present.narration.names import condition_effect, system_of, upper_first

from ..kit.dialogs import Reader
from ..kit.rows import Text, row
from ..menus import situation
from . import cards, labels


def _character(sheet: Sheet) -> str:
    skill = STATION_SKILL[sheet.station]
    facts = [f"{TRAIT_NAMES[skill]} {sheet.dots[skill]}", *[sheet.nature] * bool(sheet.nature)]
    for aspect in sheet.aspects:
        uses = [f"+{roll}" for roll in aspect.helps] + [f"-{roll}" for roll in aspect.hinders]
        facts.append(f'"{aspect.text}" {" ".join(uses)}')
    return " · ".join(facts)


def _ship(battle: Battle, ship: Ship) -> list[Text]:
    texts: list[Text] = [row(labels.name(battle, ship), Span(f" · {ship.spec.name}", "dim"))]
    texts.append(situation.ship_sentence(battle, ship))
    for system in ship.conditions:
        effect = f"{upper_first(system_of(ship, system))}: {condition_effect(system)}"
        texts.append(Span(f"  {effect}", "bad"))
    for weapon, salvos in zip(ship.spec.weapons, ship.salvos, strict=True):
        left = f", {count(salvos, 'salvo')} left" * (weapon.kind == "missile")
        texts.append(
            row(f"  {weapon.name}", Span(f": {situation.weapon_text(weapon)}{left}", "dim"))
        )
    if ship.crew.values:
        texts.append(row("  Values", Span(f": {', '.join(ship.crew.values)}", "dim")))
    for station, sheet in ship.crew.sheets.items():
        texts.append(f"  {situation.officer_sentence(ship, station)}")
        texts.append(Span(f"    {_character(sheet)}", "dim"))
    for intruder in ship.intruders:
        if intruder.health:
            figures = f"pool {intruder.pool}, Defence {intruder.defence}, Health {intruder.health}"
            texts.append(Span(f"  Intruder: {intruder.name}, {figures}", "warn"))
    return [*texts, ""]


def briefing(battle: Battle) -> list[Text]:
    texts: list[Text] = [*battle.briefing.expandtabs(4).splitlines()]
    texts += [Span(goal, "accent") for goal in situation.objective_sentences(battle)]
    if battle.rules != HouseRules():
        texts.append(Span(f"House rules: {rules_summary(battle.rules)}.", "warn"))
    if battle.turn_limit:
        texts.append(Span(f"It is a draw after turn {battle.turn_limit}.", "dim"))
    return texts


def dossier(battle: Battle, only: str = "") -> Reader:
    if only:
        return Reader("Ship", _ship(battle, battle.ships[only])[:-1])
    texts = briefing(battle)
    if battle.places:
        order = (f"{battle.ships[p.ship].name} {p.successes}" for p in battle.places)
        texts += ["", f"Initiative, lowest first: {', '.join(order)}."]
        texts += [Span(f"{tie}.", "dim") for tie in cards.ties(battle)]
    texts.append("")
    for ship in cards.in_turn_order(battle, labels.drawn(battle)):
        texts += _ship(battle, ship)
    return Reader(battle.title, texts[:-1])
