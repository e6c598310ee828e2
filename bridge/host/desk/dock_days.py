"""The question of how long a party stays in dock (20.2)."""

from bridge.parties.changes import party_changes
from bridge.present.narration.line import count
from bridge.present.questions import QuestionSequence, Remark, ask_number, ask_to_confirm
from bridge.scenes.days_in_dock import after_days, days_to_mend
from bridge.scenes.party import Party

_MOST_DAYS = 365


def _what_is_left(party: Party) -> str:
    """A sentence on how much longer a dock would need."""
    days = days_to_mend(party)
    return f"The rest would take {count(days, 'more day')}." if days else "That mends everything."


def ask_for_days(party: Party) -> QuestionSequence[Party]:
    """Ask for the days in dock, show what they mend, and return the party after them."""
    needed = days_to_mend(party)

    def remark(days: int) -> Remark:
        after = after_days(party, days)
        structure = f"Structure {after.structure} of {party.ship_class.structure}."
        return Remark(f"{structure}\n{_what_is_left(after)}" if needed else "")

    whole = f"{count(needed, 'day')} would mend everything." if needed else "Nothing needs mending."
    asked = ask_number(f"{whole} How many days?", 1, max(_MOST_DAYS, needed), max(1, needed))
    days = yield asked._replace(remark=remark)
    after, stay = after_days(party, days), f"{count(days, 'day')} in dock"
    lines = (f"After {stay}:", *party_changes(party, after), _what_is_left(after))
    yield ask_to_confirm("\n".join(lines), stay)
    return after.with_history_line(f"Spent {stay}.")
