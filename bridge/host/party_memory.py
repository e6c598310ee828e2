"""The questions that change what a party remembers, between games."""

from collections.abc import Callable, Sequence
from pathlib import Path

from bridge.analysis.export.previously import as_page
from bridge.content import tours
from bridge.content.house_rules import named_rules, rules_from, rules_summary
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.files import slug
from bridge.parties.changes import enemy_text
from bridge.parties.lasting import ask_what_lasts
from bridge.present.narration.names import upper_first
from bridge.present.questions import QuestionSequence, ask_text, ask_to_confirm, ask_which
from bridge.present.scenes.tour import refit_text
from bridge.scenes.carry import setup_after_dock
from bridge.scenes.party import Party
from bridge.tour.party_refits import with_refits
from bridge.tour.refits import can_fit

from .desk.command import Export, TextToShow
from .desk.house_rules import ask_for_a_change


def _change_a_line(
    prompt: str,
    given: Sequence[str],
    most: int,
    longest: int,
    check: Callable[[list[str]], object] = lambda _: None,
) -> QuestionSequence[list[str] | None]:
    """Let the GM add, rewrite, move or delete a line. Returns the lines, or None if they are done.

    `check` may refuse the lines as a typed one would leave them.
    """
    lines = list(given)
    options: dict[int | None, str] = {None: "Done"}
    options |= {len(lines): "Add a line"} if len(lines) < most else {}
    options |= {at: f"{at + 1}. {text}" for at, text in enumerate(lines) if text.strip()}
    at = yield ask_which(f"{prompt} Each change is saved at once.", options)
    if at is None:
        return None

    def with_line(text: str) -> list[str]:
        check(changed := [*lines[:at], text, *lines[at + 1 :]])
        return changed

    if at == len(lines):
        return with_line((yield ask_text("The new line", "", longest, with_line)))
    ways = {"rewrite": "Rewrite it", "delete": "Delete it"} | ({"up": "Move it up"} if at else {})
    way = yield ask_which(lines[at], ways)
    if way == "rewrite":
        return with_line((yield ask_text("The line", lines[at], longest, with_line)))
    line = lines.pop(at)
    if way == "up":
        lines.insert(at - 1, line)
    return lines


def edit_notes(party: Party) -> QuestionSequence[Party | None]:
    """Let the GM change a line of their notes. Returns None if they are done."""

    def check(lines: list[str]) -> None:
        if len("\n".join(lines)) > limits.NOTES:
            raise Refused(f"the notes would pass the limit of {limits.NOTES:,} characters")

    given = party.memory.notes.expandtabs(4).splitlines()
    prompt = "The players never see these."
    lines = yield from _change_a_line(prompt, given, limits.HISTORY, limits.PROSE, check)
    return None if lines is None else party.remembering(notes="\n".join(lines).strip())


def edit_previously(party: Party) -> QuestionSequence[Party | None]:
    """Let the GM change a line of the players' recap. Returns None if they are done."""
    prompt, given = f"At most {limits.PREVIOUSLY} lines.", party.memory.previously
    lines = yield from _change_a_line(prompt, given, limits.PREVIOUSLY, limits.LINE)
    return None if lines is None else party.remembering(previously=tuple(lines))


def read_previously(party: Party) -> TextToShow:
    """The players' recap, to read on the screen."""
    return TextToShow("Previously", party.memory.previously)


def print_previously(party: Party) -> Export:
    """The players' recap, as an HTML file."""
    return Export(as_page(party), Path(f"{slug(party.name)}-previously.html"))


def change_rules(party: Party) -> QuestionSequence[Party]:
    """Ask for a house rule to set, or for one that the party should no longer name."""
    rules, named = party.memory.rules, named_rules(party.memory.rules)
    drops = {name: f"Drop the party's own {name}" for name in named}
    prompt = f"House rules: {rules_summary(rules)}."
    if named and (gone := (yield ask_which(prompt, {"": "Change a rule"} | drops))):
        rules = rules_from({name: value for name, value in named.items() if name != gone})
    else:
        rules = yield from ask_for_a_change(rules)
    return party.remembering(rules=rules).with_history_line(f"House rules: {rules_summary(rules)}.")


def change_lasting(party: Party) -> QuestionSequence[Party]:
    """Ask what no longer lasts on the ship, or which Condition now does."""
    after = yield from ask_what_lasts(party, party.ship_class.systems)
    if after == party:
        return party
    return after.with_history_line(f"Lasting: {', '.join(after.lasting_names) or 'nothing'}.")


def change_refits(party: Party) -> QuestionSequence[Party]:
    """Ask for a refit to give the ship, or to take from it."""
    pack, own = tours.pack_with_user_files()[0], party.refits
    has_room = len(own) < limits.REFITS
    fitting = (
        key for key, refit in pack.refits.items() if has_room and can_fit(party.ship_class, refit)
    )
    options = {}
    for key in dict.fromkeys((*own, *fitting)):
        refit = pack.refits[key]
        verb = "Remove" if key in own else "Fit"
        options[key] = f"{verb} {refit.name}\n{upper_first(refit_text(refit))}"
    if not options:
        raise Refused("the ship has room for no refit")
    key = yield ask_which("Which refit?", options)
    keys = [each for each in own if each != key] if key in own else [*own, key]
    done = f"{'Removed' if key in own else 'Fitted'}: {pack.refits[key].name}."
    return with_refits(party, keys, pack).with_history_line(done)


def change_enemies(party: Party) -> QuestionSequence[Party]:
    """List the enemies who got away, and mend or forget one."""
    enemies = list(party.memory.enemies)
    options = {at: f"{enemy_text(each)}\n{each.crew.name}" for at, each in enumerate(enemies)}
    at = yield ask_which("At the desk, Add a ship brings one back.", {None: "Done"} | options)
    if at is None:
        return party
    if (yield ask_which(enemies[at].name, {True: "It has been repaired", False: "Forget it"})):
        enemies[at] = setup_after_dock(enemies[at])
    else:
        yield ask_to_confirm(f"Forget {enemies.pop(at).name}, with its crew?", "forget it")
    return party.remembering(enemies=tuple(enemies))
