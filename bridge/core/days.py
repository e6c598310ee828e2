"""The date of a daily tour, which is the same all over the world."""

from datetime import UTC, date, datetime

from .errors import GameError


def today() -> date:
    """Return today's date in UTC."""
    return datetime.now(UTC).date()


def parse_day(text: str) -> date:
    """Parse a typed date, such as 2026-12-31, or the word "today"."""
    try:
        return today() if text.strip().lower() == "today" else date.fromisoformat(text.strip())
    except ValueError:
        raise GameError(f"a date is year, month and day, such as {today()}") from None
