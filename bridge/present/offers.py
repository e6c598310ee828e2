"""What a player can do at a decision, as plain data. Battles, scenes and GM commands share it."""

from collections.abc import Callable, Mapping

from attrs import field, frozen

from bridge.core.dice import Part
from bridge.core.records import Answer

# The value that is picked for each of an offer's choices, by the choice's name.
Picks = Mapping[str, str]


class Instruction:
    """The base of orders that the rules do not take as they are: a course, a command or a request.

    The host turns one into answers, or carries it out itself.
    """

    __slots__ = ()


# Whatever an offer can stand for.
AnyOrder = Answer | Instruction


@frozen
class Option:
    """One of the values that a choice can take, with its label and a note on what it does."""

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
        """The option that is picked."""
        return next(option for option in self.options if option.value == self.picked)


@frozen
class OfferGroup:
    """A heading under which several offers are listed, so that they are chosen in two steps."""

    label: str
    # The best odds among its offers, and the question that picks one of them.
    odds: str
    question: str


@frozen
class Offer:
    """An order as a screen lists it, with its cost, its odds, its choices and any refusal.

    A front end hands `order` back to the host, and never looks inside it.
    """

    label: str
    order: AnyOrder
    # Its exact odds in a few words, and what it does. A note's later lines matter less.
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
    group: OfferGroup | None = field(default=None, kw_only=True)

    def choice(self, name: str) -> Choice | None:
        """The choice that has this name, or None."""
        return next((choice for choice in self.choices if choice.name == name), None)

    @property
    def terms(self) -> str:
        """The cost and the odds in words, or the refusal. A player is shown them if they change."""
        return self.why_not or " · ".join(
            filter(None, (self.odds, self.cost and f"costs {self.cost}"))
        )


@frozen(kw_only=True)
class BattleOffer(Offer):
    """An offer of one of a ship's orders. `label` suits a list, and `text` is the order in full."""

    text: str
    # Who gives it. In a choice, that need not be the officer at its `station`.
    officer: str = ""
    # What it would set off besides: a new enemy, or a trigger that the viewer knows of.
    caution: str = ""
    # It is given in a prone officer's place.
    cover: bool = False
    # The key bar's word for giving it.
    verb: str = "Do it"
    # Each figure of the odds by its name, and the pool item by item.
    figures: dict[str, str] = field(factory=dict)
    pool: tuple[Part, ...] = ()
    # The weapon that it fires.
    weapon: int | None = None
    # The same for offers that differ only in their target.
    key_without_target: str = ""
    # The system or the track that it works on.
    system_worked_on: str = ""
    # The name of the figure that says most about how good it is.
    main_figure: str = ""
    spends_courage: bool = False
    # It is allowed, but so unlikely to do anything that lists fold it away.
    hopeless: bool = False
    # It answers a warning that can no longer harm the ship's side, so no cursor starts on it.
    needless: bool = False

    def ways(self, get_offer: Callable[[AnyOrder, Picks], Offer]) -> list["BattleOffer"]:
        """This offer once for each option of its "way" choice, or alone if it has none."""
        if (way := self.choice("way")) is None:
            return [self]
        offers = (get_offer(self.order, {"way": option.value}) for option in way.options)
        return [offer for offer in offers if isinstance(offer, BattleOffer)]


def is_hopeless(offer: Offer) -> bool:
    """Whether an offer is one that lists fold away."""
    return isinstance(offer, BattleOffer) and offer.hopeless


def mean_damage(offer: Offer) -> float:
    """The average damage of an allowed shot, or 0 for any other order."""
    is_a_shot = isinstance(offer, BattleOffer) and offer.weapon is not None and not offer.why_not
    return float(offer.figures["damage"]) if isinstance(offer, BattleOffer) and is_a_shot else 0


@frozen
class Advice:
    """An order that the AI would give, as a suggestion or a hint.

    `order` is the order itself, and `offered` with `picks` is how to select it among the offers.
    A hint's words come in parts, so that a screen can leave out what it shows in another way.
    """

    order: AnyOrder
    offered: AnyOrder
    picks: Picks = field(factory=dict)
    text: str = ""
    # Why the order is good, to follow `text` and a colon.
    reason: str = ""
    # Sentences on the win chance after it, and on how the next best would do.
    chance: str = ""
    comparison: str = ""
    # Its win chance is unsure, and a `checked` hint would have a firmer one.
    is_unchecked: bool = False

    @property
    def in_full(self) -> str:
        """All its parts as one text."""
        why = f"{self.text}: {self.reason}." if self.reason else self.text
        return " ".join(filter(None, (why, self.chance, self.comparison)))


@frozen(kw_only=True)
class DecisionView:
    """A decision as it is shown to a player who may make it: the offers, and a suggestion."""

    kind: str
    # The seat that decides, the station whose decision it mostly is, and the name of the player
    # or officer whom a screen should call on.
    actor: str
    station: str = ""
    caller: str = ""
    question: str = ""
    offers: tuple[Offer, ...]
    suggested: Advice
    # The other crews at the same keyboard must look away.
    secret: bool = False
