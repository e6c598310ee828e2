"""The project's frame: what is packaged, what is public, and that the docs hold."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

import bridge
from tests.helpers.files import ROOT
from tests.helpers.platforms import needs_bcryptprimitives

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def nodes(folder, kinds):
    for path in sorted((ROOT / folder).rglob("*.py")):
        found = ast.walk(ast.parse(path.read_text("utf-8")))
        yield from ((path.relative_to(ROOT), node) for node in found if isinstance(node, kinds))


def test_no_test_module_imports_another():
    found = [
        f"{path}:{node.lineno}"
        for path, node in nodes("tests", ast.Import | ast.ImportFrom)
        if re.search(r"\btest_", ast.unparse(node))
    ]
    assert found == [], "move what is shared to tests/helpers/"


@pytest.mark.parametrize("folder", ["bridge", "screens", "tests"])
def test_text_files_are_given_their_encoding(folder):
    """Windows would otherwise take a code page."""
    found = [
        f"{path}:{call.lineno}"
        for path, call in nodes(folder, ast.Call)
        if (getattr(call.func, "attr", ""), len(call.args + call.keywords))
        in (("read_text", 0), ("write_text", 1))
    ]
    assert found == []


@pytest.mark.parametrize("name", bridge.__all__)
def test_each_public_name_loads_and_is_documented(name):
    assert getattr(bridge, name)
    assert f"| `{name}" in (ROOT / "docs/bots.md").read_text("utf-8")


def test_the_example_bot_plays_a_duel_to_its_end(capsys):
    page = (ROOT / "docs/bots.md").read_text("utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    names = {}
    exec(code, names)
    assert names["game"].over
    assert capsys.readouterr().out.startswith("Winners:")


@pytest.mark.parametrize("page", DOCS, ids=lambda page: page.name)
def test_links_in_the_docs_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = DOCS[0].read_text("utf-8")
    assert [page.name for page in DOCS[1:] if f"docs/{page.name}" not in readme] == []


@needs_bcryptprimitives
def test_no_folder_imports_one_that_imports_it():
    """import-linter's layers do not compare a folder with those inside it."""
    import grimp

    graph = grimp.build_graph("bridge", "screens", cache_dir=None)

    def folder(module):
        return module if graph.find_children(module) else module.rpartition(".")[0]

    needs = {}
    for module in graph.modules:
        imported = set(map(folder, graph.find_modules_directly_imported_by(module)))
        needs.setdefault(folder(module), set()).update(imported - {folder(module)})
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("bridge.core") < order.index("bridge.host") < order.index("screens.tui")


@needs_bcryptprimitives
def test_no_files_import_each_other():
    """Imports inside functions count, and so do those that are only for the type checker."""
    import grimp

    graph = grimp.build_graph("bridge", "screens", cache_dir=None)
    needs = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("bridge.game.program") < order.index("bridge.game.game")


def test_no_screen_reaches_behind_a_hosts_public_calls():
    inner = {"game", "position", "view_cache", "commit", "roster"}
    found = [
        f"{path}:{node.lineno}"
        for path, node in nodes("screens", ast.Attribute)
        if re.search(r"(host|room)$", ast.unparse(node.value))
        and (node.attr in inner or node.attr.startswith("_"))
    ]
    assert found == []
