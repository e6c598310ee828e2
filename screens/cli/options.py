"""The options that several commands share."""

import sys
from argparse import Namespace

from attrs import evolve

from bridge.battle.specs import EMPTY_MAP, HouseRules, Scenario
from bridge.content import tours
from bridge.content.control import with_control
from bridge.content.house_rules import assignments, with_rules
from bridge.content.library import load_crew, load_playable, load_scenario
from bridge.content.party_file import PartyFile
from bridge.core import limits
from bridge.core.errors import GameError
from bridge.host.launch import NewGame
from bridge.tour.specs import Tour

FOR_A_TOUR = ("difficulty", "ship", "crew", "daily")


def _ruled(args: Namespace, rules: HouseRules) -> HouseRules:
    return with_rules(rules, assignments(args.rule, "--rule", "NAME=VALUE"), "--rule")


def _control(args: Namespace) -> dict[str, str]:
    return assignments(args.control, "--control", "SIDE=WHO")


def _party(args: Namespace) -> PartyFile | None:
    if not args.party:
        return None
    from .party import chosen_party

    return chosen_party(args.party)


def chosen_scenario(args: Namespace) -> Scenario:
    """The scenario, with --rule and --control applied."""
    scenario = load_scenario(args.scenario)
    return with_control(evolve(scenario, rules=_ruled(args, scenario.rules)), _control(args))


def new_game(args: Namespace, *, desk: bool = False) -> NewGame:
    """The same, where an episode or an empty map will do too, with --party, --seed and --dice."""
    setting = EMPTY_MAP if args.scenario is None else load_playable(args.scenario)
    if isinstance(setting, Scenario):
        setting = evolve(setting, rules=_ruled(args, setting.rules))
    else:
        # A wrong rule is refused even if no battle would use it.
        _ruled(args, HouseRules())
        setting = setting.with_scenarios(lambda each: evolve(each, rules=_ruled(args, each.rules)))
    party = _party(args)
    new = NewGame(setting, args.seed, _control(args), desk, args.dice == "typed", party=party)
    # A wrong side is refused before anything else is looked at.
    new.game()
    return new


def refuse_given(args: Namespace, names: tuple[str, ...], why: str) -> None:
    for name in names:
        value = getattr(args, name, None)
        if value is not False and value not in (None, []):
            raise GameError(f"--{name.replace('_', '-')} {why}.")


def chosen_tour(args: Namespace) -> Tour:
    """With --rule and --control applied. A day's tour has only what is bundled."""
    daily = getattr(args, "daily", False)
    pack, left_out = (tours.bundled_pack(), {}) if daily else tours.pack_with_user_files()
    for file, whys in left_out.items():
        for why in whys:
            print(limits.printable(f"{file}: left out: {why}"), file=sys.stderr)
    crew, name = (
        args.crew and load_crew(args.crew),
        tours.ship_name_for(args.crew or tours.USUAL_CREW),
    )
    tour = tours.new_tour(pack, args.difficulty or "normal", args.ship or "", crew, name)
    return with_control(evolve(tour, rules=_ruled(args, tour.rules)), _control(args))


def new_tour(args: Namespace) -> NewGame:
    if args.party:
        refuse_given(args, ("ship", "crew"), "cannot go with --party, which brings its own")
    if args.daily:
        refuse_given(
            args,
            ("seed", "party", "rule"),
            "cannot go with --daily, which is the same for everyone",
        )
    tour, seed = chosen_tour(args), args.seed
    if args.daily:
        tour, seed = tours.daily_tour(tour, args.daily)
    party = _party(args)
    return NewGame(tour, seed, typed=args.dice == "typed", party=party)
