"""Pools, the dice as they fell, and how successes are counted (rules 1.1 and 1.2)."""

from collections.abc import Callable, Sequence

from attrs import frozen

from . import limits
from .errors import Refused
from .records import Answer, Event, record

TARGET = 8
AGAIN = 10
AGAINS = (AGAIN, 9, 8)
EXCEPTIONAL = 5

Part = tuple[str, int]


@frozen
class Pool:
    """The dice of one roll, as the named parts that add or remove some, with who rolls them."""

    kind: str
    owner: str
    officer: str
    parts: tuple[Part, ...]
    # The roll's identity, from which seeded dice are derived.
    key: str = ""
    # Set for dice that are read by their faces, not counted for successes.
    sides: int | None = None
    # The lowest face that earns another die, and whether each die that fails is thrown once more.
    again: int = AGAIN
    rote: bool = False

    @property
    def lowest_again(self) -> int:
        """The lowest face that earns another die. On a chance die only a 10 does."""
        return AGAIN if self.again == AGAIN or self.chance else self.again

    @property
    def size(self) -> int:
        """The sum of the parts, which may be 0 or less."""
        size = 0
        for _, dice in self.parts:
            size += dice
        return size

    @property
    def chance(self) -> bool:
        """Whether the pool has come to 0 or less, and so is a single chance die."""
        return self.sides is None and self.size <= 0

    @property
    def dice(self) -> int:
        """The number of dice that are thrown at first, which is at least one."""
        return max(1, self.size)


@frozen
class Throw:
    """One pool's result: its faces, each reroll straight after its ten, or just a count."""

    faces: tuple[int, ...] = ()
    successes: int | None = None


@record("dice")
class Dice(Answer):
    """The answer to a Roll: one throw for each of its pools."""

    throws: tuple[Throw, ...]


@record("rolled")
class Rolled(Event):
    """The event of a pool that has been rolled, with its faces and successes."""

    pool: Pool
    faces: tuple[int, ...]
    successes: int

    @property
    def exceptional(self) -> bool:
        """Whether the roll reached five successes."""
        return self.successes >= EXCEPTIONAL

    @property
    def dramatic_failure(self) -> bool:
        """Whether a chance die showed a 1 on its first throw."""
        return self.pool.chance and self.faces[:1] == (1,)


def throw(pool: Pool, die: Callable[[int], int]) -> Throw:
    """Roll a pool with any source of faces."""
    if pool.sides is not None:
        return Throw(tuple(die(pool.sides) for _ in range(pool.dice)))
    faces, again = [], pool.lowest_again
    for _ in range(pool.dice):
        faces.append(face := die(10))
        if pool.rote and face < lowest_success(pool.chance):
            faces.append(face := die(10))
        while face >= again:
            faces.append(face := die(10))
    return Throw(tuple(faces))


def possible_rerolls(pool: Pool, faces: Sequence[int]) -> range:
    """Return the range of how many of these faces can be rerolls.

    It is a range because the faces of a rote roll do not show which failures were thrown again.
    """
    if pool.sides:
        return range(1)
    again = pool.lowest_again
    earned = len([face for face in faces if face >= again])
    if not pool.rote:
        return range(earned, earned + 1)
    failed = len([face for face in faces if face < lowest_success(pool.chance)])
    # A failure is a first throw, a second, or a die that was earned.
    most = min(pool.dice, failed)
    return range(
        earned + min(most, max(0, failed - pool.dice, (failed - earned + 1) // 2)),
        earned + most + 1,
    )


def lowest_success(chance: bool) -> int:
    """Return the lowest face that is a success, on a chance die or on an ordinary one."""
    return AGAIN if chance else TARGET


def score_all(pools: tuple[Pool, ...], answer: Answer) -> list[Rolled]:
    """Count the successes of each pool in an answer. Raises Refused if the answer does not fit."""
    if not isinstance(answer, Dice):
        raise Refused("the game is waiting for dice")
    if len(answer.throws) != len(pools):
        raise Refused(f"this roll has {len(pools)} pools, not {len(answer.throws)}")
    return list(map(score, pools, answer.throws))


def score(pool: Pool, thrown: Throw) -> Rolled:
    """Count a throw's successes. Raises Refused for one that this pool could not have made."""
    faces = thrown.faces
    if not faces:
        if pool.sides is not None or thrown.successes is None:
            raise Refused("this roll needs the faces of its dice")
        if not 0 <= thrown.successes <= limits.POOL:
            raise Refused(f"successes must be 0 to {limits.POOL}")
        return Rolled(pool, (), thrown.successes)
    sides = pool.sides or 10
    if min(faces) < 1 or max(faces) > sides:
        wrong = next(face for face in faces if not 1 <= face <= sides)
        raise Refused(f"a d{sides} has no face {wrong}")
    if len(faces) - pool.dice not in (extra := possible_rerolls(pool, faces)):
        needed = pool.dice + extra.start
        raise Refused(f"this roll needs {needed} faces, rerolls included, not {len(faces)}")
    if not pool.sides and faces[-1] >= pool.lowest_again:
        raise Refused("the last ten has no reroll after it")
    rolled = count(pool, faces)
    if thrown.successes not in (None, rolled.successes):
        raise Refused(f"those faces make {rolled.successes} successes, not {thrown.successes}")
    return rolled


def count(pool: Pool, faces: tuple[int, ...]) -> Rolled:
    """Count the successes among faces that are known to be a throw of this pool."""
    successes, lowest = 0, lowest_success(pool.size <= 0)
    for face in () if pool.sides else faces:
        if face >= lowest:
            successes += 1
    return Rolled(pool, faces, successes)
