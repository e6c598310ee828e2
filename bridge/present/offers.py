"""What a player can do at a decision, as plain data. Battles, scenes and GM commands share it."""

from collections.abc import Callable, Mapping

from attrs import field, frozen

from bridge.core.dice import Part
from bridge.core.records import Answer

# The value that is picked for each of an offer's choices, by the choice's name.
Picks = Mapping[str, str]


class Instruction:
    """Something to give that the rules do not take as it is: a course, a command or a request.

    The host turns it into answers, or carries it out itself.
    """

    __slots__ = ()


# Whatever an offer can stand for.
AnyOrder = Answer | Instruction


@frozen
class Option:
    value: str
    label: str
    note: str = ""


@frozen
class Choice:
    """Something to pick about an order, such as its aim. Every option is allowed."""

    name: str
    options: tuple[Option, ...]
    picked: str
    # Why there are no more options than these.
    limit: str | None = None

    @property
    def option(self) -> Option:
        return next(option for option in self.options if option.value == self.picked)


@frozen
class Group:
    label: str
    # The best odds among its offers, and what is asked once it is chosen.
    odds: str
    question: str


@frozen
class Offer:
    """One thing to do. A front end hands `order` back to the host, and never looks inside it."""

    label: str
    order: AnyOrder
    # Its exact odds in a few words, and what it does.
    odds: str = ""
    note: str = ""
    why_not: str | None = None
    # The order's tag, or the command's id.
    kind: str = field(default="", kw_only=True)
    cost: str = field(default="", kw_only=True)
    choices: tuple[Choice, ...] = field(default=(), kw_only=True)
    # Its section of the manual.
    topic: int = field(default=0, kw_only=True)
    # The station whose panel it is on, and the ship that it is aimed at or about.
    station: str = field(default="", kw_only=True)
    target: str = field(default="", kw_only=True)
    # Offers of one group are chosen in two steps: first the group, and then one of them.
    group: Group | None = field(default=None, kw_only=True)

    def choice(self, name: str) -> Choice | None:
        return next((choice for choice in self.choices if choice.name == name), None)

    @property
    def terms(self) -> str:
        """What a player must be shown again if another's order changes it."""
        return self.why_not or " · ".join(
            filter(None, (self.odds, self.cost and f"costs {self.cost}"))
        )


@frozen(kw_only=True)
class BattleOffer(Offer):
    """`label` suits a station's panel, and `text` says the order in full."""

    text: str
    # It is given in a prone officer's place.
    cover: bool = False
    # What giving it is called.
    verb: str = "Do it"
    # The odds under their headings, and the dice item by item.
    figures: dict[str, str] = field(factory=dict)
    pool: tuple[Part, ...] = ()
    # The weapon that it fires.
    weapon: int | None = None
    # The same for offers that differ only in their target.
    slot: str = ""
    # The system or the track that it works on, and the figure that says most of its worth.
    about: str = ""
    headline: str = ""
    spends_courage: bool = False

    def ways(self, tune: Callable[[AnyOrder, Picks], "BattleOffer"]) -> list["BattleOffer"]:
        """One for each way of giving it. `tune` makes an order's offer with other picks."""
        way = self.choice("way")
        return [tune(self.order, {"way": x.value}) for x in way.options] if way else [self]


@frozen
class Advice:
    """An order that the AI would give: as it is, and as an offer's order with picks."""

    order: AnyOrder
    offered: AnyOrder
    picks: Picks = field(factory=dict)
    text: str = ""


@frozen(kw_only=True)
class DecisionView:
    """A decision, for a player who may make it."""

    kind: str
    # The seat, the station whose decision it mostly is, and whom to call.
    actor: str
    station: str = ""
    caller: str = ""
    question: str = ""
    offers: tuple[Offer, ...]
    suggested: Advice
    # The other crews at the same keyboard must look away.
    secret: bool = False
