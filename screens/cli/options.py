"""The options that several commands share."""

from argparse import Namespace

from attrs import evolve

from bridge.battle.specs import EMPTY_MAP, HouseRules, Scenario
from bridge.content.control import with_control
from bridge.content.house_rules import assignments, with_rules
from bridge.content.library import load_party, load_playable, load_scenario
from bridge.host.opening import NewGame


def _ruled(args: Namespace, rules: HouseRules) -> HouseRules:
    return with_rules(rules, assignments(args.rule, "--rule", "NAME=VALUE"), "--rule")


def _control(args: Namespace) -> dict[str, str]:
    return assignments(args.control, "--control", "SIDE=WHO")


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
    party = load_party(args.party) if args.party else None
    new = NewGame(setting, args.seed, _control(args), desk, args.dice == "typed", party=party)
    # A wrong side is refused before anything else is looked at.
    new.game()
    return new
