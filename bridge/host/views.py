"""The parts of a snapshot, each made only from what its viewer may see."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from bridge.battle.edits import AllowFiring, EndBattle, Reveal, Voice
from bridge.battle.events import BattleBegan
from bridge.battle.orders import Order
from bridge.battle.rules import crew
from bridge.battle.rules.engine import BattleDecision, GmDecision, as_known_to_side
from bridge.battle.rules.secrets import hidden_enemies_of_winners
from bridge.battle.state import Battle, PendingFiring, PendingRoll
from bridge.content.scene_kinds import rules_of
from bridge.core.dice import Pool
from bridge.core.errors import Refused
from bridge.core.prompts import Decision
from bridge.core.records import GM
from bridge.core.seating import Seat
from bridge.game.flow import NextSceneDecision
from bridge.game.game import Game, RetryAdvice
from bridge.game.history import Step
from bridge.game.visibility import Viewer, detail_levels_for, is_ending_hidden, scene_for
from bridge.present.battle.forecasts import Forecast, forecast_of
from bridge.present.battle.instruments import Instruments, instruments_of
from bridge.present.battle.mission import cast_of
from bridge.present.battle.presenter import ShipDecisionView, has_cloaked_ship
from bridge.present.battle.view import BattleView, battle_view
from bridge.present.log import Log
from bridge.present.narration.descriptions import trigger_text
from bridge.present.narration.line import Line, as_sentence, listed
from bridge.present.narration.names import ships_system_name
from bridge.present.offers import Advice, AnyOrder, DecisionView, Offer, Picks
from bridge.present.player.officers import OfficerCard, card_in_party
from bridge.present.presenter import LoggedEvent, Presenter, SceneView, presenter_for
from bridge.present.questions import DiceQuestion
from bridge.present.scenes.stage import party_lines
from bridge.scenes.stage import SceneBegan, StageDecision

from .players import Player, decision_of, is_gm, may_decide, viewer_of
from .requests import STALE
from .snapshot import PublicDecision, PublicOption, SeatView
from .tutorial.lessons import CoachedPresenter

_COACHED = CoachedPresenter()


def presenter_of(game: Game) -> Presenter:
    """The presenter for the game's current scene."""
    return _COACHED if game.seating.coached else presenter_for(game.scene.KIND)


def scene_view(game: Game, step: Step, viewer: Viewer) -> SceneView:
    """The view of the scene after a step, without what this viewer may not see."""
    scene = step.scene
    seen = scene_for(scene, game.seating, viewer)
    return presenter_for(scene.KIND).view(seen, detail_levels_for(scene, game.seating, viewer))


def decision_as_seen(game: Game, player: Player, order: AnyOrder | None = None) -> Any:
    """A player's decision, over the scene as they see it, so that no odds give a secret away."""
    decision, viewer = decision_of(game, player, order), viewer_of(game, player)
    if viewer.side == GM:
        return decision
    return rules_of(game.scene).decision_over(
        decision, lambda side: scene_for(game.scene, game.seating, evolve(viewer, side=side))
    )


def _held_back_decision(battle: Battle) -> DecisionView:
    """The GM's choice when a battle has ended with ships still hidden: end it, or reveal one."""
    assert battle.outcome is not None
    hidden, end = hidden_enemies_of_winners(battle), EndBattle(battle.outcome.winners)
    names = listed([ship.name for ship in hidden])
    reveals = (Offer(f"Reveal {ship.name}, and fight on", Reveal(ship.id)) for ship in hidden)
    return DecisionView(
        kind="held_back",
        actor="",
        question=f"The players have not been told that it is over. Still hidden: {names}.",
        offers=(Offer("End the battle, and tell them", end), *reveals),
        suggested=Advice(end, end),
    )


def _firing_decision(battle: Battle) -> DecisionView:
    """The GM's choice when a trigger asks before it fires."""
    asking = battle.pending[0]
    assert isinstance(asking, PendingFiring)
    name, is_held = asking.firing.name, bool(asking.firing.holder)
    text = trigger_text(asking.trigger, cast_of(battle, asking.firing), held=is_held)
    allow = AllowFiring(True)
    return DecisionView(
        kind="firing",
        actor="",
        question=as_sentence(f"{name or 'A trigger'} is about to fire: {text}"),
        offers=(Offer("Let it fire", allow), Offer("Hold it back", AllowFiring(False))),
        suggested=Advice(allow, allow),
    )


def _cloaked_crews_view(game: Game, viewer: Viewer, decision: BattleDecision) -> BattleView | None:
    """The battle as a cloaked ship's crew sees it, if they share a screen with other crews."""
    if viewer.side in (GM, decision.side) or not has_cloaked_ship(decision):
        return None
    return battle_view(decision.battle, detail_levels_for(game.scene, game.seating, viewer))


def open_decision(game: Game, player: Player) -> Decision | None:
    """The first pending decision that this player may answer, or None."""
    return next((each for each in game.decisions() if may_decide(game, player, each)), None)


def decision_view(game: Game, player: Player) -> DecisionView | None:
    """The view of a player's open decision with the offers of every station, or None."""
    if is_ending_hidden(game.scene):
        return _held_back_decision(game.state) if is_gm(game, player) else None
    if open_decision(game, player) is None:
        return None
    decision = decision_as_seen(game, player)
    if decision.kind == "firing":
        return _firing_decision(decision.battle)
    if isinstance(decision, GmDecision | NextSceneDecision):
        order = game.suggestion(decision)
        label = "Begin the fight" if decision.kind == "muster" else "Go on"
        refusal = None if decision.kind == "scene" else decision.why_not(order)
        only = Offer(label, order, why_not=refusal, kind=order.TAG)
        advice = Advice(order, order)
        return DecisionView(kind=decision.kind, actor="", offers=(only,), suggested=advice)
    view = presenter_of(game).decision(game, decision)
    if isinstance(view, ShipDecisionView):
        return evolve(
            view, private_view=_cloaked_crews_view(game, viewer_of(game, player), decision)
        )
    return view


def _public_option(offer: Offer) -> PublicOption:
    """An offer as an onlooker is shown it. The offers of one group all come to the same."""
    if offer.group:
        return PublicOption(offer.group.label, offer.group.odds, "")
    return PublicOption(offer.label, offer.odds, "" if offer.note == offer.label else offer.note)


def public_decision(game: Game) -> PublicDecision | None:
    """The decision that a scene other than a battle is waiting for, or None."""
    decision = game.waiting
    if not isinstance(decision, StageDecision):
        return None
    view = presenter_of(game).decision(game, decision)
    if not decision.officer:
        return PublicDecision(view.caller)
    options = (_public_option(each) for each in view.offers if not each.why_not)
    return PublicDecision(view.caller, view.question, tuple(dict.fromkeys(options)))


def for_own_stations(game: Game, player: Player, view: ShipDecisionView) -> ShipDecisionView:
    """A ship's decision cut down to the offers, instruments and clues of one player's stations."""
    if is_gm(game, player) or not player.shares_a_ship:
        return view
    decision, own = decision_of(game, player), player.stations_on(view.actor)
    posts = game.state.ships[view.actor].crew.posts
    informed = {crew.holder(game.state.ships[view.actor], at) for at in ("science", "captain")}
    return evolve(
        view,
        offers=tuple(
            each for each in view.offers if may_decide(game, player, decision, each.order)
        ),
        instruments={
            at: shown for at, shown in view.instruments.items() if posts.get(at, at) in own
        },
        predicted_trade=view.predicted_trade if informed & {*own} else "",
        secret=view.secret and player.role != "crew",
    )


def decision_with_offers(game: Game, player: Player, order: AnyOrder | None = None) -> Any:
    """A player's decision, if the scene's presenter has offers and hints for it.

    Raises Refused before a fight has begun, and between scenes.
    """
    decision = decision_as_seen(game, player, order)
    if isinstance(decision, GmDecision | NextSceneDecision):
        raise Refused("no order is wanted just now")
    return decision


def offer(game: Game, player: Player, order: AnyOrder, picks: Picks) -> Offer:
    """The offer of an order with these picks, as this player sees it."""
    detail_levels = detail_levels_for(game.scene, game.seating, viewer_of(game, player))
    return presenter_of(game).offer(
        decision_with_offers(game, player, order), order, picks, detail_levels
    )


def instruments(game: Game, player: Player, log: Log) -> Instruments:
    """What each station's instrument shows at a player's decision."""
    decision = as_known_to_side(decision_as_seen(game, player))
    battle, detail_levels = decision.battle, detail_levels_for(game.scene, game.seating, log.viewer)
    return instruments_of(battle, battle.ships[decision.actor], detail_levels, log.hails)


def order_terms(game: Game, player: Player, order: Order) -> object:
    """The turn and the phase in which an order would be given, with its cost and its odds.

    Raises Refused if it cannot be given.
    """
    decision = decision_as_seen(game, player, order)
    if decision.why_not(order):
        raise Refused(STALE)
    offered = offer(game, player, order, {})
    # One choice can follow another at once, with options of the same numbers.
    about = decision.battle.pending[0] if decision.kind == "choice" else decision.kind
    return game.identity(str(game.scene.turn)), about, offered.cost, offered.odds


def forecast(game: Game, player: Player, order: AnyOrder | None) -> Forecast | None:
    """A forecast of the rest of the turn, as this player may know it. None outside a battle."""
    decision = decision_with_offers(game, player, order)
    if not isinstance(decision, BattleDecision):
        return None
    return forecast_of(
        decision, order, detail_levels_for(game.scene, game.seating, viewer_of(game, player))
    )


def _scatter_targets(battle: Battle) -> tuple[str, ...]:
    """The names of the systems that the waiting scatter die chooses among."""
    task = battle.pending[0]
    assert isinstance(task, PendingRoll)
    return tuple(
        ships_system_name(battle.ships[task.pools[0].owner], system) for system in task.options
    )


def dice_lines(game: Game, pools: Iterable[Pool]) -> Iterator[DiceQuestion]:
    """A question for each of these pools, saying who throws its real dice."""
    for pool in pools:
        players = game.seating.of(pool.owner).players
        roller = rules_of(game.scene).roller(game.scene, pool, players)
        yield DiceQuestion(
            roller, pool, _scatter_targets(game.state) if pool.kind == "scatter" else ()
        )


def party_summary(game: Game) -> tuple[str, ...]:
    """Lines on the party's ship and officers. There are none in a battle, which shows its crews."""
    if game.party is None or rules_of(game.scene).holds_crews:
        return ()
    return tuple(party_lines(game.party))


def party_officers(game: Game, player: Player) -> tuple[OfficerCard, ...]:
    """The cards of a guest's officers. There are none in a battle, which shows its crews."""
    party = game.party
    if party is None or player.role != "crew" or rules_of(game.scene).holds_crews:
        return ()
    own = (key for key in player.stations_on(party.id) if key in party.members)
    return tuple(card_in_party(party, key) for key in own)


def _begins_scene(told: Iterable[LoggedEvent]) -> bool:
    """Whether a scene begins among these events."""
    return any(isinstance(event, BattleBegan | SceneBegan) for event, _ in told)


def opening_lines(log: Log) -> tuple[Line, ...]:
    """The lines that the scene began with, if nothing else has happened in it yet."""
    began = _begins_scene(log.events_by_step[-1])
    return tuple(line for _, lines in log.events_by_step[-1] for line in lines) if began else ()


def last_heard(game: Game, player: Player, log: Log) -> str:
    """The last line that a guest has heard the GM speak, until their next order or scene."""
    for at in range(game.head, 0, -1) if player.role == "crew" and game.scene.desk else ():
        step, told = game.steps[at], log.events_by_step[at]
        if isinstance(answer := step.answer, Voice) and told:
            return told[0].lines[0].text
        is_own = isinstance(answer, Order) and answer.officer in player.stations_on(answer.ship)
        if is_own or _begins_scene(told):
            break
    return ""


def seat_views(game: Game, player: Player) -> Iterator[SeatView]:
    """The seats that this player may change: those of the ships that people run."""
    for ship in game.ships_in_sight if player.runs_the_game else ():
        if not (seat := game.seating.of(ship.id)).is_ai:
            yield SeatView(ship.id, ship.name, ship.crew, seat)


def is_unattended(game: Game) -> bool:
    """Whether this is a battle in which no ship that is still fighting has a player."""
    scene = game.scene
    ships = scene.ships.values() if isinstance(scene, Battle) else ()
    return bool(ships) and not any(s.active and game.seating.of(s.id).played for s in ships)


def deciding_seat(game: Game) -> Seat:
    """The seat whose decision the game is waiting for, or a default one if it waits for none."""
    prompt = game.waiting
    return game.seating.of(prompt.actor if isinstance(prompt, Decision) else "")


def _decision_key(game: Game) -> object:
    """The turn, the phase and the ship of the waiting decision, or None."""
    prompt, turn = game.waiting, game.identity(str(game.scene.turn))
    return (turn, prompt.kind, prompt.actor) if isinstance(prompt, Decision) else None


def better_line(game: Game) -> RetryAdvice | None:
    """A retry's advice, for as long as the battle is in the phase that it is about."""
    if game.better_line is None or game.better_line[0] > game.head:
        return None
    step, line = game.better_line
    then = Game(game.seed, game.steps, game.seating, step)
    return line if _decision_key(then) == _decision_key(game) else None
