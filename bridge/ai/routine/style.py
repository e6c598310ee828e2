"""The habits in which one player of the commander's routine differs from another."""

from attrs import frozen


@frozen
class Style:
    """The habits that a `Commander` plays with. The defaults are the commander level's own."""

    # Whether it expects an enemy that moves later to use that well.
    foresight: bool = True
    uses_courage: bool = True
    # Whether it works at tasks and hinders its enemies at theirs.
    minds_tasks: bool = True
    # Whether it sees warnings. If not, it neither answers them nor steers or aims because of them.
    minds_warnings: bool = True
    # Whether its helm gives an order in the Action, and keeps Maneuvers for that.
    helm_acts: bool = True
    # Fixed choices, for the cadet and for the benchmarks that test habits.
    always_aim: str | None = None
    always_trade: int | None = None
    # A station, and the kind of crew action that it gives.
    always_crew_action: tuple[str, str] | None = None


COMMANDER = Style()
