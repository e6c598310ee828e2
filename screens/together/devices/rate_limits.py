"""The limits on what other devices may do, and the slowing of wrong codes."""

import asyncio
import secrets
from time import monotonic

from bridge.core.errors import Refused

MOST_SOCKETS, MOST_DISPLAYS = 64, 12
MESSAGE_BYTES = 32 * 1024
# Messages a second from one device, and how many it may save up.
RATE, BURST = 100, 200
# Seconds: for a socket to say who it is, and after each wrong code from an address.
HELLO, PENALTY = 5.0, 1.0
_MOST_GUESSES_WAITING = 5


class WrongCode(Refused):
    """The refusal of a code that is mistyped or has been replaced."""


class RateLimiter:
    """A limit on one device's messages a second, which allows a short burst."""

    def __init__(self, burst: int = BURST) -> None:
        self._burst, self._left, self._at = burst, float(burst), monotonic()

    def take(self) -> float:
        """Count a message and return 0, or else return the seconds until there is room for one."""
        was, self._at = self._at, monotonic()
        self._left = min(self._burst, self._left + (self._at - was) * RATE)
        if self._left < 1:
            return (1 - self._left) / RATE
        self._left -= 1
        return 0


class CodeChecker:
    """Checks the codes of joining devices, and delays an address after each wrong one.

    A right code waits its turn too, or a guesser could tell it by the quick answer.
    """

    def __init__(self) -> None:
        self._free_at: dict[str, float] = {}

    async def check(self, peer: str, given: str, code: str) -> None:
        """Wait for this address's turn, and raise WrongCode unless it gave the game's code."""
        now = monotonic()
        self._free_at = {who: at for who, at in self._free_at.items() if at > now}
        turn = self._free_at.get(peer, now)
        if turn - now > _MOST_GUESSES_WAITING * PENALTY:
            raise Refused("too many wrong codes have come from this address; wait, and try again")
        right = secrets.compare_digest(given.upper().encode(errors="replace"), code.encode())
        if not right:
            self._free_at[peer] = turn + PENALTY
        await asyncio.sleep(turn - now)
        if not right:
            raise WrongCode("that is not this game's code")
