"""Reading and writing away missions, games of quoits and [officers.away]."""

import re
from functools import cache
from typing import Any

from attrs import asdict, evolve

from bridge.core import limits
from bridge.core.errors import ContentError
from bridge.core.terms import ATTRIBUTES, STATIONS, as_term
from bridge.scenes.away import specs as s
from bridge.scenes.quoits import rules as quoits

from .away_packages import package_data, read_package, read_skill, read_skills
from .source import packaged
from .table import Table, fields, normalize_key, quote_value, without_empty

MOST_FOES, MOST_WARDS = 8, 2
_FASTEST, _MOST_EXPERIENCE = 999, 99_999
_HIT_POINTS_A_DIE = 4
_DICE = re.compile(r"([1-4]?)d(4|6|8|10|12|20)([+-]\d{1,2})?")
_NUMBERS = {
    "level": (1, s.TOP_LEVEL),
    "hit_points": (1, limits.BOXES),
    "armour_class": (0, s.UNARMOURED),
    "armour": (0, limits.BOXES),
    "ammunition": (0, limits.BOXES),
}
_WEAPONS = ("melee", "volley")


def _as_dice(table: Table, key: str, value: Any) -> s.DamageDice:
    """Read dice such as "2d6+1". Of "1d4 or 1d8", the smaller counts (rule 7)."""
    texts = (
        value[: limits.NAME].lower().replace(" ", "").split("or")
        if isinstance(value, str)
        else [""]
    )
    found = [match for text in texts if (match := _DICE.fullmatch(text))]
    if len(found) < len(texts):
        table.complain(key, f'must be dice such as "1d8" or "2d6+1", not {quote_value(value)}')
        return s.DamageDice()
    return s.smallest(tuple(s.DamageDice(int(m[1] or 1), int(m[2]), int(m[3] or 0)) for m in found))


def _dice(table: Table, key: str, default: str = "") -> s.DamageDice:
    """Read the damage dice under a key."""
    return _as_dice(table, key, table.raw(key, default))


def _foe(table: Table) -> s.FoeKind:
    """Read a foe that a file writes out in full."""
    hit_dice = table.number("hit_dice", 1, 20)
    attacks = tuple(_as_dice(table, "attacks", item) for item in table.items("attacks", 6))
    if not attacks:
        table.complain("attacks", 'needs at least one, such as "1d6"')
    return s.FoeKind(
        table.text("name"),
        hit_dice,
        table.number("hit_points", 1, limits.BOXES, _HIT_POINTS_A_DIE * hit_dice),
        table.number("armour_class", 0, s.UNARMOURED),
        table.number("attack_bonus", 0, 20, hit_dice),
        attacks,
        table.number("save", 2, 20, 15),
        table.number("morale", 2, 12, 8),
        _dice(table, "hug") if table.has("hug") else None,
        table.text("description", "", 2 * limits.NAME),
    )


def _with_optional_keys(table: Table, kind: s.FoeKind) -> s.FoeKind:
    """Return a foe with the keys that a bundled one may be given too, such as its mount."""
    return evolve(
        kind,
        rides=table.text("rides", ""),
        move=table.number_or_none("move", 0, _FASTEST),
        alignment=table.text("alignment", ""),
        experience=table.number_or_none("experience", 0, _MOST_EXPERIENCE),
    )


def _character_class(name: str, table: Table) -> s.CharacterClass:
    """Read one of the bundled character classes."""
    saves, kit = table.table("saves"), table.table("kit")
    numbers = (kit.number(key, *_NUMBERS[key]) for key in ("armour_class", "armour", "ammunition"))
    armour_class, armour, ammunition = numbers
    return s.CharacterClass(
        name,
        table.term("knack", s.KNACKS),
        table.number("pips", 1, 9),
        table.choices("primes", ATTRIBUTES),
        tuple(table.items("attack", s.TOP_LEVEL)),
        {key: saves.number(key, 2, 20) for key in s.SAVES},
        s.Kit(armour_class, armour, ammunition, _dice(kit, "melee"), _dice(kit, "volley")),
    )


@cache
def bundled() -> tuple[s.Handbook, dict[str, s.FoeKind]]:
    """Return the bundled classes and packages, and the bundled foes by id."""
    data = packaged(__package__, "away.toml")
    root = Table(data, "away.toml", [])

    def packages(key: str) -> dict[str, tuple[str, ...]]:
        return {name: root.table(key).choices(name, s.SKILLS) for name in data[key]}

    book = s.Handbook(
        {
            name: _character_class(name, root.table("classes").table(name))
            for name in data["classes"]
        },
        packages("backgrounds"),
        packages("trainings"),
        {
            station: s.AwayProfile(usual["class"], usual["background"], usual["training"])
            for station, usual in data["stations"].items()
        },
    )
    foes = {key: _foe(Table(foe, key, root.problems)) for key, foe in data["foes"].items()}
    if root.problems:
        raise ContentError(*root.problems)
    return book, foes


def _foes(table: Table) -> tuple[s.FoeKind, ...]:
    """Read a mission's foes, with one entry for each individual."""
    known, found = bundled()[1], list[tuple[Table, s.FoeKind]]()
    entries = table.tables("foes", MOST_FOES)
    for entry in entries:
        kind = known.get(entry.choice("foe", known)) if entry.has("foe") else _foe(entry)
        count = entry.number("count", 1, MOST_FOES, 1)
        if kind:
            found += [(entry, _with_optional_keys(entry, kind))] * count
            entry.finish()
    if not entries or len(found) > MOST_FOES:
        table.complain("foes", f"needs 1 to {MOST_FOES} foes in all, not {len(found)}")
    return _with_mounts_resolved(found)


def _with_mounts_resolved(found: list[tuple[Table, s.FoeKind]]) -> tuple[s.FoeKind, ...]:
    """Return the foes with each `rides` as the name of a mount that is there, or complain."""
    names = [kind.name for _, kind in found]
    ids = {
        normalize_key(key): kind.name for key, kind in bundled()[1].items() if kind.name in names
    }
    foes = tuple(
        evolve(kind, rides=kind.rides and entry.as_choice("rides", kind.rides, names, ids))
        for entry, kind in found
    )
    mounted = s.mounts(foes)
    for at, kind in enumerate(foes):
        if kind.rides and at not in mounted:
            problem = f"needs a {kind.rides} for each rider, and a mount cannot itself ride"
            found[at][0].complain("rides", problem)
    return foes


def _ward(table: Table) -> s.Ward:
    """Read an item or a place that the team must guard."""
    return s.Ward(
        table.text("name"),
        table.number("hit_points", 1, limits.BOXES, 10),
        table.choice("attribute", ATTRIBUTES, s.GUARD_ATTRIBUTE),
        read_skill(table, "skill") if table.has("skill") else s.GUARD_SKILL,
    )


def _danger(table: Table) -> s.Danger:
    """Read a mission's danger."""
    usual = s.Danger()
    return s.Danger(
        table.text("name", usual.name),
        table.choice("save", s.SAVES, usual.save),
        _dice(table, "damage", str(usual.damage)),
    )


def _task(table: Table) -> s.Task:
    """Read the task that can win a mission."""
    return s.Task(
        table.text("name"),
        read_skill(table, "skill"),
        table.choice("attribute", ATTRIBUTES),
        table.number("difficulty", 6, 13),
        table.number("successes", 1, 9, 3),
    )


def read_away(table: Table) -> s.AwayScene:
    """Read an away mission's keys from its scene."""
    moves = tuple(table.as_choice("moves", item, s.GM_MOVES) for item in table.items("moves", 20))
    wards = table.read_each("wards", MOST_WARDS, _ward)
    if "ward" in moves and not wards:
        table.complain("moves", "has `ward`, but the scene has no `wards`")
    usual: tuple[s.ListedMove, ...] = ("attack", "ward") if wards else ("attack",)
    return s.AwayScene(
        bundled()[0],
        table.choices("team", STATIONS),
        _foes(table),
        table.number_or_none("ambush", 6, 13),
        tuple(as_term(move, s.GM_MOVES) for move in moves if move) or usual,
        table.table("danger").read(_danger),
        table.table("task").read(_task) if table.has("task") else None,
        table.number("rounds", 1, 20, 8),
        wards,
    )


def _foe_data(foe: s.FoeKind) -> dict[str, Any]:
    """Return a foe as a file's data."""
    data = asdict(foe) | {"attacks": list(map(str, foe.attacks)), "hug": foe.hug and str(foe.hug)}
    return {key: value for key, value in data.items() if value not in (None, "")}


def away_data(scene: s.AwayScene) -> dict[str, Any]:
    """Return an away mission as a file's data."""
    data = {
        "team": list(scene.team),
        "foes": [_foe_data(foe) for foe in scene.foes],
        "ambush": scene.ambush,
        "moves": list(scene.moves),
        "danger": asdict(scene.danger) | {"damage": str(scene.danger.damage)},
        "task": scene.task and asdict(scene.task),
        "rounds": scene.rounds,
        "wards": [asdict(ward) for ward in scene.wards],
    }
    return without_empty(data)


def read_quoits(table: Table) -> quoits.QuoitsScene:
    """Read a game of quoits from its scene."""
    player, rival = table.choice("player", STATIONS), table.choice("rival", STATIONS)
    if player and player == rival:
        table.complain("rival", "must be another officer than `player`")
    target = table.number("target", 5, quoits.MOST_POINTS, quoits.GAME)
    return quoits.QuoitsScene(bundled()[0], player, rival, target)


def quoits_data(scene: quoits.QuoitsScene) -> dict[str, Any]:
    """Return a game of quoits as a file's data."""
    return fields(scene, "player", "rival", "target")


def read_profile(table: Table) -> s.AwayProfile:
    """Read an officer's [officers.away] table."""
    book = bundled()[0]
    written = [kind for kind in ("background", "training") if isinstance(table.raw(kind, ""), dict)]
    return s.AwayProfile(
        table.choice("class", book.classes, ""),
        "" if "background" in written else table.choice("background", book.backgrounds, ""),
        "" if "training" in written else table.choice("training", book.trainings, ""),
        read_skill(table, "specialty") if table.raw("specialty", "") != "" else "",
        table.table("modifiers").numbers(-2, dict.fromkeys(ATTRIBUTES, 3)),
        table.table("skills").read(read_skills),
        {key: table.number(key, *span) for key, span in _NUMBERS.items() if table.has(key)},
        {key: _dice(table, key) for key in _WEAPONS if table.has(key)},
        {kind: table.table(kind).read(read_package, kind) for kind in written},
    )


def profile_data(profile: s.AwayProfile) -> dict[str, Any]:
    """Return an officer's [officers.away] table, with only what was written in it."""
    named = fields(profile, "background", "training", "specialty", "modifiers", "skills")
    weapons = {key: str(dice) for key, dice in profile.weapons.items()}
    named |= {kind: package_data(package) for kind, package in profile.packages.items()}
    return without_empty({"class": profile.calling} | named) | profile.numbers | weapons
