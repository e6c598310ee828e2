"""The questions that change an officer's sheet, at the desk or between games."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from attrs import evolve

from bridge.battle.rules import advancement as a
from bridge.battle.specs import Aspect, Crew, Sheet
from bridge.content import crew_changes
from bridge.content.crew_changes import CrewChange
from bridge.content.crews import MOST_ASPECTS, MOST_VALUES, new_sheet, role_key
from bridge.content.library import stock_crew
from bridge.core import limits
from bridge.core.errors import Refused
from bridge.core.terms import ATTRIBUTES, HELPED_ROLLS, STATION_SKILL, STATIONS, TRAIT_NAMES
from bridge.present.narration.names import upper_first
from bridge.present.questions import (
    PendingQuestion,
    QuestionSequence,
    ask_number,
    ask_text,
    ask_to_confirm,
    ask_which,
)
from bridge.present.sheets import trait_name

# A sheet as it now is, and what has changed in words.
SheetChange = tuple[Sheet, str]
_Entry = tuple[str, Callable[[], QuestionSequence[SheetChange]]]


def ask_whose_sheet(crew: Crew, *, experience: bool = False) -> QuestionSequence[Sheet]:
    """Ask for one of a crew's officers, and return their sheet."""

    def label(sheet: Sheet) -> str:
        return f"{sheet.name}, {f'experience {sheet.experience}' if experience else sheet.post}"

    key: str = yield ask_which(
        "Whose sheet?", {key: label(each) for key, each in crew.sheets.items()}
    )
    return crew.sheets[key]


def _dots(sheet: Sheet, trait: str) -> QuestionSequence[SheetChange]:
    """Ask for a trait's new number of dots."""
    was, name = a.dots_in(sheet, trait), trait_name(trait)
    dots = yield ask_number(name, int(trait in ATTRIBUTES), a.MOST_DOTS, was)
    return a.with_dots(sheet, trait, dots), f"{name} {dots} (was {was})"


def _skill_name(sheet: Sheet) -> QuestionSequence[str]:
    """Ask for the name of a Skill that the sheet does not have yet."""

    def check(text: str) -> None:
        name = a.skill_name(text)
        if (
            reason := f"{name} is on the sheet"
            if name in sheet.other_skills
            else a.why_not_a_skill(name)
        ):
            raise Refused(reason)

    return a.skill_name((yield ask_text("The Skill", check=check)))


def _new_skill(sheet: Sheet) -> QuestionSequence[SheetChange]:
    """Ask for a new Skill and its dots."""
    return (yield from _dots(sheet, (yield from _skill_name(sheet))))


def _new_specialty(sheet: Sheet) -> QuestionSequence[SheetChange]:
    """Ask for a new specialty, and the Skill that it is in."""
    skill = yield ask_which("In which Skill?", {key: trait_name(key) for key in a.skills_of(sheet)})
    name = yield ask_text("The specialty", check=partial(a.with_specialty, sheet, skill))
    return a.with_specialty(sheet, skill, name), f"a specialty in {trait_name(skill)}, {name}"


def _drop_specialty(sheet: Sheet) -> QuestionSequence[SheetChange]:
    """Ask which specialty to take off the sheet."""
    every = {(key, name): name for key, own in sheet.specialties.items() for name in own}
    gone = yield ask_which("Which specialty?", every)
    left = {
        key: tuple(n for n in own if (key, n) != gone) for key, own in sheet.specialties.items()
    }
    kept = {key: own for key, own in left.items() if own}
    return evolve(sheet, specialties=kept), f"no longer has the specialty {gone[1]}"


def _ask_for_name(prompt: str, crew: Crew, was: str = "") -> PendingQuestion:
    """Ask for an officer's name. Officers are known by name, so it must be nobody else's."""

    def check(name: str) -> None:
        taken = {sheet.name.casefold() for sheet in crew.sheets.values()} - {was.casefold()}
        if name.casefold() in taken:
            raise Refused(f"the crew already has an officer called {name}")

    return ask_text(prompt, was, check=check)


def _name(crew: Crew, sheet: Sheet) -> QuestionSequence[SheetChange]:
    """Ask for a new name."""
    name = yield _ask_for_name("Name", crew, sheet.name)
    return evolve(sheet, name=name), f"Name {name} (was {sheet.name})"


def _nature(sheet: Sheet) -> QuestionSequence[SheetChange]:
    """Ask for a new Nature."""
    nature = yield ask_text("Nature", sheet.nature)
    return evolve(sheet, nature=nature), f"Nature {nature} (was {sheet.nature or 'none'})"


def _values(crew: Crew, sheet: Sheet) -> QuestionSequence[SheetChange]:
    """Ask for an officer's own Values."""

    def split(text: str) -> tuple[str, ...]:
        values = tuple(limits.checked_text(part.strip(), "a Value") for part in text.split(";"))
        if len(values) > MOST_VALUES:
            raise Refused(f"an officer has at most {MOST_VALUES} Values")
        return values

    usual = "; ".join(crew.values_of(sheet.station))
    text = yield ask_text("Their own Values, with ; between them", usual, limits.PROSE, split)
    return evolve(sheet, values=split(text)), f"Values {text}"


def _aspect(sheet: Sheet, at: int) -> QuestionSequence[SheetChange]:
    """Ask for the words of an Aspect, and the kind of roll that it helps."""
    was = (*sheet.aspects, Aspect(""))[at]
    text = yield ask_text("The Aspect", was.text)
    kinds = {was.helps: f"as now: {', '.join(was.helps)}"} if was.helps else {}
    helps = yield ask_which(
        "It helps with", {(kind,): kind for kind in HELPED_ROLLS} | kinds, was.helps
    )
    aspects = (*sheet.aspects[:at], evolve(was, text=text, helps=helps), *sheet.aspects[at + 1 :])
    return evolve(sheet, aspects=aspects), f'the Aspect "{text}"'


def _experience(sheet: Sheet) -> QuestionSequence[SheetChange]:
    """Ask for an officer's new total of experience."""
    points = yield ask_number("Experience", 0, limits.EXPERIENCE, sheet.experience)
    return evolve(sheet, experience=points), f"experience {points} (was {sheet.experience})"


def _entries(crew: Crew, sheet: Sheet) -> Iterator[_Entry]:
    """Everything on a sheet that can be changed, each with its label and its questions."""
    for trait in (*TRAIT_NAMES, *sheet.other_skills):
        yield f"{trait_name(trait)} {a.dots_in(sheet, trait)}", partial(_dots, sheet, trait)
    yield "A new Skill", partial(_new_skill, sheet)
    yield "A new specialty", partial(_new_specialty, sheet)
    if sheet.specialties:
        yield "Drop a specialty", partial(_drop_specialty, sheet)
    for at, aspect in enumerate(sheet.aspects):
        yield f"Aspect: {aspect.text}", partial(_aspect, sheet, at)
    if len(sheet.aspects) < MOST_ASPECTS:
        yield "A new Aspect", partial(_aspect, sheet, len(sheet.aspects))
    yield f"Name: {sheet.name}", partial(_name, crew, sheet)
    yield f"Nature: {sheet.nature}", partial(_nature, sheet)
    yield f"Values: {', '.join(crew.values_of(sheet.station))}", partial(_values, crew, sheet)
    yield f"Experience {sheet.experience}", partial(_experience, sheet)


class Reseated(NamedTuple):
    """A crew with an officer added, removed or moved, and that change in words."""

    change: CrewChange
    text: str


AskForChange = Callable[[], QuestionSequence[SheetChange | Reseated]]


def _seats(crew: Crew, sheet: Sheet | None) -> QuestionSequence[Sequence[str]]:
    """Ask for an officer's stations, or for the role of one who has none."""

    def holder(station: str) -> str:
        held = [each.name for each in crew.sheets.values() if station in each.stations]
        return f"now {held[0]}" if held else "empty"

    def label(station: str) -> str:
        skill = STATION_SKILL[station]
        lacks = f", with no dots in {trait_name(skill)}" if sheet and not sheet.dots[skill] else ""
        return f"{station} ({holder(station)}){lacks}"

    own = sheet.stations if sheet else ()
    options: dict[tuple[str, ...], str] = {
        (at,): upper_first(label(at)) for at in STATIONS if (at,) != own
    }
    if own:
        more = (at for at in STATIONS if at not in own)
        options |= {(*own, at): f"Also {label(at)}" for at in more}
    empty = (seats for seats in options if holder(seats[-1]) == "empty")
    usual = next(empty, ())
    seats: tuple[str, ...] = yield ask_which("Which station?", options | {(): "No station"}, usual)
    return seats or [role_key((yield ask_text("Their role", "crew", check=role_key)))]


def _who_sits_where(before: Crew, change: CrewChange) -> list[str]:
    """A sentence for each officer whom a change has moved to another station."""
    sheets = (
        (was, change.crew.sheets.get(change.new_keys.get(key, "")))
        for key, was in before.sheets.items()
    )
    return [f"{now.name} is now {now.post}." for was, now in sheets if now and now.post != was.post]


def _reseat(crew: Crew, sheet: Sheet) -> QuestionSequence[Reseated]:
    """Ask for an officer's new stations, and move them there."""
    change = crew_changes.reseated(crew, sheet.station, (yield from _seats(crew, sheet)))
    return Reseated(change, " ".join(_who_sits_where(crew, change)) or "Nobody moved.")


def _remove(crew: Crew, sheet: Sheet) -> QuestionSequence[Reseated]:
    """Confirm that an officer leaves the crew."""
    change = crew_changes.without_officer(crew, sheet.station)
    yield ask_to_confirm(f"Remove {sheet.name} from the crew, sheet and all?", "remove")
    return Reseated(change, f"{sheet.name} left the crew.")


def recruit(crew: Crew) -> QuestionSequence[Reseated]:
    """Ask for a new officer's name and station, and add them to the crew."""
    name = yield _ask_for_name("The new officer's name", crew)
    sheet = evolve(new_sheet(stock_crew(crew.base), (yield from _seats(crew, None))), name=name)
    change = crew_changes.with_recruit(crew, sheet)
    return Reseated(
        change, " ".join([f"{name} joined as {sheet.post}.", *_who_sits_where(crew, change)])
    )


def _if_allowed(
    why_not: str, asking: Callable[[], QuestionSequence[Reseated]]
) -> QuestionSequence[Reseated]:
    """Return the questions that change who sits where, unless there is a reason to refuse them."""
    if why_not:
        raise Refused(why_not)
    return asking()


def sheets_to_edit(crew: Crew) -> dict[str, str]:
    """A label for each officer by their key, and for a new one under "" if there is room."""
    options = {key: f"{sheet.name}, {sheet.post}" for key, sheet in crew.sheets.items()}
    return options | ({"": "A new officer"} if len(crew.sheets) < limits.OFFICERS else {})


def changes_to(crew: Crew, sheet: Sheet, why_no_reseating: str = "") -> dict[AskForChange, str]:
    """The questions for each change that can be made to an officer, with their label."""
    if_allowed = partial(_if_allowed, why_no_reseating)
    return {
        **{start: label for label, start in _entries(crew, sheet)},
        partial(if_allowed, partial(_reseat, crew, sheet)): f"Station: {sheet.post}",
        partial(if_allowed, partial(_remove, crew, sheet)): "Remove from the crew",
    }


def edit(crew: Crew, why_no_reseating: str = "") -> QuestionSequence[list[SheetChange] | Reseated]:
    """Ask for any change to one sheet, or to add, remove or reseat an officer.

    Those three are refused with `why_no_reseating`, if that is given.
    """
    if not (key := (yield ask_which("Whose sheet?", sheets_to_edit(crew)))):
        return (yield from _if_allowed(why_no_reseating, partial(recruit, crew)))
    sheet = crew.sheets[key]
    ask: AskForChange = yield ask_which(sheet.name, changes_to(crew, sheet, why_no_reseating))
    changed = yield from ask()
    return changed if isinstance(changed, Reseated) else [changed]


def award(crew: Crew) -> QuestionSequence[list[SheetChange]]:
    """Ask who earns experience and how much, and return their changed sheets."""
    alone = {(key,): sheet.name for key, sheet in crew.sheets.items()}
    chosen = yield ask_which("To whom?", {(*crew.sheets,): "everybody"} | alone)
    points = yield ask_number("Experience to award", 1, limits.EXPERIENCE, 3)
    sheets = (a.with_experience(crew.sheets[key], points) for key in chosen)
    return [
        (sheet, f"gains {points} experience, and now has {sheet.experience}") for sheet in sheets
    ]


def _raised(sheet: Sheet, purchase: a.Purchase) -> SheetChange:
    """A sheet after it has bought one more dot, with that change in words."""
    what = f"{trait_name(purchase.trait)} {purchase.dots}"
    return a.with_purchase(sheet, purchase), f"{what}, for {purchase.cost} experience"


def spend(crew: Crew) -> QuestionSequence[list[SheetChange]]:
    """Ask whose experience is spent and on what, and return their changed sheet."""
    sheet = yield from ask_whose_sheet(crew, experience=True)
    offered: dict[a.Purchase | str, tuple[str, int]] = {
        **{p: (f"{trait_name(p.trait)} {p.dots}", p.cost) for p in a.purchases(sheet)},
        "skill": ("A new Skill", a.SKILL_COST),
        "specialty": ("A specialty", a.SPECIALTY_COST),
    }
    within = {
        key: f"{what}, for {cost} experience"
        for key, (what, cost) in offered.items()
        if cost <= sheet.experience
    }
    if not within:
        least = min(cost for _, cost in offered.values())
        raise Refused(
            f"{sheet.name} has {sheet.experience} experience, and the cheapest thing costs {least}"
        )
    choice = yield ask_which(f"{sheet.name} has {sheet.experience} experience.", within)
    if choice == "specialty":
        sheet, text = yield from _new_specialty(a.with_experience(sheet, -a.SPECIALTY_COST))
        return [(sheet, f"{text}, for {a.SPECIALTY_COST} experience")]
    if choice == "skill":
        choice = a.next_dot(sheet, (yield from _skill_name(sheet)))
    return [_raised(sheet, choice)]
