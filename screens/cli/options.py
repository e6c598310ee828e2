"""Turning the options that several commands share into a scenario, a tour or a new game."""

import sys
from argparse import Namespace

from attrs import evolve

from bridge.battle.scenario import EMPTY_MAP, Scenario
from bridge.battle.specs import HouseRules
from bridge.content import tours
from bridge.content.control import with_control
from bridge.content.house_rules import assignments, with_rules
from bridge.content.library import load_crew, load_playable, load_scenario
from bridge.content.party_file import PartyFile
from bridge.core import limits
from bridge.core.errors import GameError
from bridge.host.launch import NewGame
from bridge.parties.players import seats_of
from bridge.tour.specs import Tour

FOR_A_TOUR = ("difficulty", "ship", "crew", "daily")


def _with_rule_options(args: Namespace, rules: HouseRules) -> HouseRules:
    """House rules with the changes that --rule asks for."""
    return with_rules(rules, assignments(args.rule, "--rule", "NAME=VALUE"), "--rule")


def _control(args: Namespace) -> dict[str, str]:
    """Who commands each side, as --control says."""
    return assignments(args.control, "--control", "SIDE=WHO")


def _party(args: Namespace) -> PartyFile | None:
    """The party's file that --party names, if it is given."""
    if not args.party:
        return None
    from .party import chosen_party

    return chosen_party(args.party)


def _typed(args: Namespace) -> bool | None:
    """Whether --dice asks for real dice, or None if it is not given."""
    return None if args.dice is None else args.dice == "typed"


def chosen_scenario(args: Namespace) -> Scenario:
    """The named scenario, with --rule and --control applied."""
    scenario = load_scenario(args.scenario)
    return with_control(
        evolve(scenario, rules=_with_rule_options(args, scenario.rules)), _control(args)
    )


def new_game(args: Namespace, *, desk: bool = False, shared: bool = False) -> NewGame:
    """The game that the options describe: a scenario, an episode, or with neither an empty map."""
    setting = EMPTY_MAP if args.scenario is None else load_playable(args.scenario)
    if isinstance(setting, Scenario):
        setting = evolve(setting, rules=_with_rule_options(args, setting.rules))
    else:
        # A wrong rule is refused even if no battle would use it.
        _with_rule_options(args, HouseRules())
        setting = setting.with_scenarios(
            lambda each: evolve(each, rules=_with_rule_options(args, each.rules))
        )
    party = _party(args)
    # Guests give their own names.
    seats = [] if shared and not desk else seats_of(party)
    new = NewGame(setting, args.seed, _control(args), desk, _typed(args), seats, party)
    # A wrong side is refused before anything else is looked at.
    new.game()
    return new


def refuse_given(args: Namespace, names: tuple[str, ...], why: str) -> None:
    """Raise GameError, with this reason, if any of these options was given."""
    for name in names:
        value = getattr(args, name, None)
        if value is not False and value not in (None, []):
            raise GameError(f"--{name.replace('_', '-')} {why}.")


def chosen_tour(args: Namespace) -> Tour:
    """The tour that the options describe. A day's tour has only the bundled content."""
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
    return with_control(evolve(tour, rules=_with_rule_options(args, tour.rules)), _control(args))


def new_tour(args: Namespace, *, shared: bool = False) -> NewGame:
    """The new game for a tour, after refusing options that cannot go together."""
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
    # Guests give their own names.
    seats = [] if shared else seats_of(party)
    return NewGame(tour, seed, typed=_typed(args), crews=seats, party=party)
