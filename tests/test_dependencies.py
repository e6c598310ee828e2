"""What pyproject.toml asks for: all that is imported, at bounds that can be installed."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.helpers.files import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OWN = {"benchmarks", "bridge", "tests"}


def required(*extras):
    lines = [line for extra in extras for line in PROJECT["optional-dependencies"][extra]]
    return [Requirement(line) for line in (*PROJECT["dependencies"], *lines)]


def pins(name):
    lines = (ROOT / ".ci" / name).read_text("utf-8").splitlines()
    return {tuple(line.lower().split("==")) for line in lines if not line.startswith("#")}


def imported(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_the_lowest_versions_are_the_lower_bounds():
    bounds = ((need.name, bound) for need in required("serve", "dev") for bound in need.specifier)
    assert pins("lowest.txt") == {(name, b.version) for name, b in bounds if b.operator == ">="}
    assert {need.name for need in required("serve")} <= dict(pins("lowest.txt")).keys()


def test_the_versions_that_ci_installs_are_within_the_bounds():
    pinned = dict(pins("constraints.txt"))
    assert [n.name for n in required("serve", "dev") if pinned[n.name] not in n.specifier] == []


@pytest.mark.parametrize(
    ("folder", "extras"),
    [
        ("bridge", []),
        *((f"screens/{name}", []) for name in ("cli", "plain", "together", "tui")),
        ("screens", ["serve"]),
        *((folder, ["dev"]) for folder in ("screens", "tests", "benchmarks", ".ci")),
    ],
)
def test_every_imported_package_is_declared(folder, extras):
    declared, providers = {need.name for need in required(*extras)}, packages_distributions()
    names = {name.partition(".")[0] for name in imported(folder)} - sys.stdlib_module_names - OWN
    assert [n for n in names if not declared & {*map(canonicalize_name, providers[n])}] == []
