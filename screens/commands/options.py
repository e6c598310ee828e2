"""The options that several commands share."""

from argparse import Namespace

from attrs import evolve

from bridge.content.house_rules import assignments, with_rules
from bridge.content.library import load_scenario
from bridge.game import with_control
from bridge.gm import EMPTY_MAP
from bridge.specs import Scenario


def chosen_scenario(args: Namespace, *, desk: bool = False) -> Scenario:
    """The scenario, with --rule and --control applied."""
    scenario = EMPTY_MAP if args.scenario is None else load_scenario(args.scenario)
    rules = with_rules(scenario.rules, assignments(args.rule, "--rule", "NAME=VALUE"), "--rule")
    control = assignments(args.control, "--control", "SIDE=WHO")
    return with_control(evolve(scenario, rules=rules), control, desk=desk)
