"""Putting together the parts of a snapshot, from what its viewer may see."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from attrs import evolve

from bridge.battle.edits import EndBattle, NamedRoll, Reveal, Rewrite
from bridge.battle.events import BattleBegan
from bridge.battle.orders import Order
from bridge.battle.rules import crew
from bridge.battle.rules.engine import BattleDecision, Muster, unspoiled
from bridge.battle.rules.secrets import held_back
from bridge.battle.state import Battle, Rolling, Ship
from bridge.core.dice import Pool, Rolled
from bridge.core.errors import Refused
from bridge.core.prompts import Decision
from bridge.core.records import GM
from bridge.game.flow import Interlude
from bridge.game.game import Game
from bridge.game.history import Step
from bridge.game.kinds import rules_of
from bridge.game.visibility import Viewer, is_held_back, scene_for, veils
from bridge.present.battle.instruments import Instruments, instruments_of
from bridge.present.battle.outlook import Outlook, outlook_of
from bridge.present.battle.presenter import BattlePresenter, BridgeView, has_cloaked
from bridge.present.battle.view import BattleView, battle_view
from bridge.present.log import Log
from bridge.present.narration.line import Line, listed
from bridge.present.narration.names import system_of
from bridge.present.offers import Advice, DecisionView, Offer, Picks
from bridge.present.presenter import Frame, Presenter, SceneView, Told
from bridge.present.questions import RealDice
from bridge.present.scenes import story
from bridge.present.scenes.away import AwayPresenter
from bridge.present.scenes.check import CheckPresenter
from bridge.present.scenes.parley import ParleyPresenter
from bridge.present.scenes.quoits import QuoitsPresenter
from bridge.present.scenes.stage import party_lines
from bridge.present.scenes.tour import TourPresenter
from bridge.scenes.party import Party
from bridge.scenes.stage import SceneBegan

from .players import Player, decision_of, is_gm, may_decide, viewer_of
from .requests import STALE
from .snapshot import SeatView
from .tutorial.lessons import CoachedPresenter

PRESENTERS: dict[str, Presenter] = {
    "battle": BattlePresenter(),
    "parley": ParleyPresenter(),
    "away": AwayPresenter(),
    "quoits": QuoitsPresenter(),
    "check": CheckPresenter(),
    "story": story.StoryPresenter(),
    "dock": story.DockPresenter(),
    "ending": story.EndingPresenter(),
    "tour": TourPresenter(),
}
_COACHED = CoachedPresenter()


def presenter_of(game: Game) -> Presenter:
    return _COACHED if game.seating.coached else PRESENTERS[game.scene.KIND]


def scene_view(game: Game, step: Step, viewer: Viewer) -> SceneView:
    scene = step.scene
    seen = scene_for(scene, game.seating, viewer)
    return PRESENTERS[scene.KIND].view(seen, veils(scene, game.seating, viewer))


def seen_decision(game: Game, player: Player, order: object = None) -> Any:
    """Their decision, over the scene as they see it, so that no odds give a secret away."""
    decision, viewer = decision_of(game, player, order), viewer_of(game, player)
    if viewer.side == GM or not isinstance(decision, BattleDecision):
        return decision
    own = evolve(viewer, side=decision.side)
    return evolve(decision, battle=scene_for(decision.battle, game.seating, own))


def _is_it_over(battle: Battle) -> DecisionView:
    assert battle.outcome is not None
    hidden, end = held_back(battle), EndBattle(battle.outcome.winners)
    names = listed([ship.name for ship in hidden])
    reveals = (Offer(f"Reveal {ship.name}, and fight on", Reveal(ship.id)) for ship in hidden)
    return DecisionView(
        kind="held_back",
        actor="",
        question=f"The players have not been told that it is over. Still hidden: {names}.",
        offers=(Offer("End the battle, and tell them", end), *reveals),
        suggested=Advice(end, end),
    )


def _for_its_crew(game: Game, viewer: Viewer, decision: BattleDecision) -> BattleView | None:
    """The battle as a cloaked ship's crew sees it, on a screen that other crews share."""
    if viewer.side in (GM, decision.side) or not has_cloaked(decision):
        return None
    return battle_view(decision.battle, veils(game.scene, game.seating, viewer))


def open_decision(game: Game, player: Player) -> Decision | None:
    """The first that they have a part in."""
    return next((each for each in game.decisions() if may_decide(game, player, each)), None)


def decision_view(game: Game, player: Player) -> DecisionView | None:
    """With the offers of every station."""
    if is_held_back(game.scene):
        return _is_it_over(game.state) if is_gm(game, player) else None
    if open_decision(game, player) is None:
        return None
    decision = seen_decision(game, player)
    if isinstance(decision, Muster | Interlude):
        order = game.suggestion(decision)
        label = "Begin the fight" if isinstance(decision, Muster) else "Go on"
        only = Offer(label, order, why_not=decision.why_not(order), kind=order.TAG)
        advice = Advice(order, order)
        return DecisionView(kind=decision.kind, actor="", offers=(only,), suggested=advice)
    view = presenter_of(game).decision(game, decision)
    if isinstance(view, BridgeView):
        return evolve(view, seen=_for_its_crew(game, viewer_of(game, player), decision))
    return view


def own_part(game: Game, player: Player, view: BridgeView) -> BridgeView:
    """Only their stations' orders and instruments, and only what a rule tells those."""
    if is_gm(game, player) or not player.is_one_of_several:
        return view
    decision, own = decision_of(game, player), player.stations_on(view.actor)
    posts = game.state.ships[view.actor].crew.posts
    told = {crew.holder(game.state.ships[view.actor], at) for at in ("science", "captain")}
    return evolve(
        view,
        offers=tuple(
            each for each in view.offers if may_decide(game, player, decision, each.order)
        ),
        instruments={
            at: dials for at, dials in view.instruments.items() if posts.get(at, at) in own
        },
        foreseen=view.foreseen if told & {*own} else "",
        secret=view.secret and player.role != "crew",
    )


def decision_in_play(game: Game, player: Player, order: object = None) -> Any:
    """Their decision, if it is one that the scene's presenter has offers and hints for."""
    decision = seen_decision(game, player, order)
    if isinstance(decision, Muster | Interlude):
        raise Refused("no order is wanted just now")
    return decision


def offer(game: Game, player: Player, order: object, picks: Picks) -> Offer:
    veiled = veils(game.scene, game.seating, viewer_of(game, player))
    return presenter_of(game).offer(decision_in_play(game, player, order), order, picks, veiled)


def instruments(game: Game, player: Player, log: Log) -> Instruments:
    decision = unspoiled(seen_decision(game, player))
    battle, veiled = decision.battle, veils(game.scene, game.seating, log.viewer)
    return instruments_of(battle, battle.ships[decision.actor], veiled, log.hails)


def terms(game: Game, player: Player, order: Order) -> object:
    """When an order would be given, with its cost and odds. It raises Refused if it cannot be."""
    decision = seen_decision(game, player, order)
    if decision.why_not(order):
        raise Refused(STALE)
    offered = offer(game, player, order, {})
    return game.identity(str(game.scene.turn)), decision.kind, offered.cost, offered.odds


def outlook(game: Game, player: Player, order: object) -> Outlook | None:
    decision = decision_in_play(game, player, order)
    if not isinstance(decision, BattleDecision):
        return None
    return outlook_of(decision, order, veils(game.scene, game.seating, viewer_of(game, player)))


def _scatters_to(battle: Battle) -> tuple[str, ...]:
    task = battle.pending[0]
    assert isinstance(task, Rolling)
    return tuple(system_of(battle.ships[task.pools[0].owner], system) for system in task.options)


def dice_lines(game: Game, pools: Iterable[Pool]) -> Iterator[RealDice]:
    for pool in pools:
        players = game.seating.of(pool.owner).players
        roller = rules_of(game.scene).roller(game.scene, pool, players)
        yield RealDice(roller, pool, _scatters_to(game.state) if pool.kind == "scatter" else ())


def frames_since(game: Game, log: Log, head: int, now: SceneView) -> Iterator[Frame]:
    """The steps after that one, played out. A scene's opening is told, and not played."""
    before = scene_view(game, game.steps[head], log.viewer) if head < game.head else now
    for at in range(head + 1, game.head + 1):
        previous, step, told = game.steps[at - 1], game.steps[at], log.told[at]
        after = now if at == game.head else scene_view(game, step, log.viewer)
        if previous.progress == step.progress or isinstance(step.answer, NamedRoll | Rewrite):
            yield from PRESENTERS[after.kind].frames(before, after, previous, step, told)
        else:
            yield from (Frame(after, 0, lines) for _, lines in told)
        before = after


def still(scene: SceneView, told: list[Told]) -> tuple[Frame, ...]:
    """Events as one picture, without the dice of ships that have since left it."""
    rolls = (event if isinstance(event, Rolled) else None for event, _ in told)
    return tuple(
        Frame(scene, 0, lines, rolled)
        for (_, lines), rolled in zip(told, rolls, strict=True)
        if rolled is None or rolled.pool.owner in getattr(scene, "ships", ())
    )


def party(game: Game) -> tuple[str, ...]:
    """A battle shows its crews itself."""
    if game.progress is None or isinstance(game.scene, Battle):
        return ()
    return tuple(party_lines(game.progress.party))


def opening(log: Log) -> tuple[Line, ...]:
    began = any(isinstance(event, BattleBegan | SceneBegan) for event, _ in log.told[-1])
    return tuple(line for _, lines in log.told[-1] for line in lines) if began else ()


def seat_views(game: Game, player: Player) -> Iterator[SeatView]:
    scene, party = game.scene, game.progress and game.progress.party
    ships: Sequence[Ship | Party] = (
        scene.present() if isinstance(scene, Battle) else [party] if party else []
    )
    for ship in ships if player.runs_the_game else ():
        if not (seat := game.seating.of(ship.id)).is_ai:
            yield SeatView(ship.id, ship.name, ship.crew, seat)


def is_unattended(game: Game) -> bool:
    scene = game.scene
    ships = scene.ships.values() if isinstance(scene, Battle) else ()
    return bool(ships) and not any(s.active and game.seating.of(s.id).played for s in ships)
