"""The options that several commands share."""

from argparse import Namespace

from attrs import evolve

from bridge.battle.specs import EMPTY_MAP, HouseRules, Scenario
from bridge.content.control import with_control
from bridge.content.house_rules import assignments, with_rules
from bridge.content.library import load_playable, load_scenario
from bridge.scenes.episode import Episode


def _ruled(args: Namespace, rules: HouseRules) -> HouseRules:
    return with_rules(rules, assignments(args.rule, "--rule", "NAME=VALUE"), "--rule")


def _control(args: Namespace) -> dict[str, str]:
    return assignments(args.control, "--control", "SIDE=WHO")


def chosen_scenario(args: Namespace) -> Scenario:
    """The scenario, with --rule and --control applied."""
    scenario = load_scenario(args.scenario)
    return with_control(evolve(scenario, rules=_ruled(args, scenario.rules)), _control(args))


def chosen_setting(args: Namespace, *, desk: bool = False) -> Scenario | Episode:
    """The same, where an episode or an empty map will do too."""
    setting = EMPTY_MAP if args.scenario is None else load_playable(args.scenario)
    if isinstance(setting, Scenario):
        setting = evolve(setting, rules=_ruled(args, setting.rules))
        return with_control(setting, _control(args), desk=desk)
    # A wrong rule is refused even if no battle would use it.
    _ruled(args, HouseRules())
    setting = setting.with_scenarios(lambda each: evolve(each, rules=_ruled(args, each.rules)))
    return with_control(setting, _control(args), desk=desk)
