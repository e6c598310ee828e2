"""A television's browser can be as old as Chrome 76, so the display uses nothing newer."""

import re

import pytest
import tinycss2
import tree_sitter
import tree_sitter_javascript

from bridge.screens.together.html.shell import shell_response
from tests.helpers.phones import chromium

JAVASCRIPT = tree_sitter.Language(tree_sitter_javascript.language())
# The parser's names for syntax after ES2019, and for what only a module may have.
NEWER_SYNTAX = {
    *("optional_chain", "?.", "??", "??=", "||=", "&&=", "private_property_identifier", "using"),
    *("field_definition", "class_static_block", "decorator", "import", "export"),
}
NEWER_LETTERS = {"number": "_n", "regex_flags": "dv"}
# Newer parts of the library and the DOM.
NEWER_NAMES = {
    *("replaceChildren", "replaceAll", "at", "findLast", "findLastIndex", "toSorted", "toReversed"),
    *("toSpliced", "hasOwn", "groupBy", "any", "withResolvers", "structuredClone", "WeakRef"),
    *("getAnimations", "finished", "commitStyles", "checkVisibility", "startViewTransition"),
    *("randomUUID", "ariaLabel", "ariaPressed", "ariaHidden", "wakeLock", "showPopover"),
}
# Every property that the display may use. Look a new one up before adding it.
OLD_PROPERTIES = re.compile(
    r"""--.*|-webkit-(mask|clip-path|text-size-adjust)|(align|justify)-(items|self|content)
    |background(-color|-image|-size)?|border(-top|-right|-bottom|-left)?(-color|-width)?
    |border-(radius|collapse)|box-(shadow|sizing)|clip(-path)?|color|content|cursor|display|fill(-opacity)?
    |flex(-basis|-direction|-flow|-wrap)?|float|clear|font(-family|-size|-style|-weight|-variant-numeric)?
    |grid-(area|auto-rows|column|gap|row|template(-rows|-columns)?)|(min-|max-)?(width|height)
    |top|right|bottom|left|letter-spacing|line-height|list-style|(margin|padding)(-top|-right|-bottom|-left)?
    |opacity|order|outline(-offset)?|overflow(-wrap)?|pointer-events|position|shape-rendering
    |stroke(-width|-linecap|-dasharray|-linejoin)?|paint-order|table-layout|text-(align|anchor|shadow|transform)
    |transform(-origin)?|transition|vertical-align|white-space|z-index
    # An older browser passes over this one and loses nothing.
    |color-scheme""",
    re.VERBOSE,
)
NEWER_VALUES = re.compile(
    r"(?<![\w-])(min|max|clamp|color-mix|light-dark|oklch|lab)\(|\d([dsl]v[hw]|cq\w+|r?lh)\b"
    r"|\b(anywhere|subgrid|clip|safe|revert)\b(?!-)|(rgb|hsl)a?\([^,)]*\)"
)
NEWER_SELECTORS = re.compile(r":(is|has|where|focus-visible)\b|:not\([^)]*[, >]|&|::marker")


def served(tag):
    return re.search(f"<{tag}>(.*)</{tag}>", shell_response("display").text, re.DOTALL)[1]


def is_too_new(node, in_function):
    text = node.text.decode()
    if node.type in ("member_expression", "call_expression", "new_expression"):
        names = map(node.child_by_field_name, ("property", "function", "constructor"))
        return next(filter(None, names)).text.decode() in NEWER_NAMES
    if node.type == "await":
        return not in_function
    return node.type in NEWER_SYNTAX or any(map(text.count, NEWER_LETTERS.get(node.type, "")))


def too_new_in_script(script):
    def look(node, in_function):
        if node.is_error or node.is_missing or is_too_new(node, in_function):
            yield f"line {node.start_point.row + 1}: {node.text.decode()}"
        for child in node.children:
            yield from look(child, in_function or bool(re.search("function|method", node.type)))

    return list(look(tree_sitter.Parser(JAVASCRIPT).parse(script.encode()).root_node, False))


def too_new_in_style(style):
    found = []
    for rule in tinycss2.parse_stylesheet(style, skip_comments=True, skip_whitespace=True):
        head = tinycss2.serialize(rule.prelude).strip()
        if rule.type == "at-rule":
            is_old = rule.lower_at_keyword in ("media", "keyframes") and not re.search("[<>]", head)
            found += too_new_in_style(rule.content) if is_old else [f"@{rule.at_keyword} {head}"]
            continue
        found += [head] if NEWER_SELECTORS.search(head) else []
        for each in tinycss2.parse_blocks_contents(rule.content, True, True):
            if each.type != "declaration":
                found.append(f"a rule inside {head}")
            elif not OLD_PROPERTIES.fullmatch(each.name):
                found.append(each.name)
            elif newer := NEWER_VALUES.search(tinycss2.serialize(each.value)):
                found.append(newer[0])
    return found


def test_the_displays_script_and_style_have_nothing_newer_than_chrome_76():
    script, style = served("script"), served("style")
    assert ("openLink(" in script, "#map" in style) == (True, True)
    assert too_new_in_script(script) + too_new_in_style(style) == []


@pytest.mark.parametrize(
    "script",
    [
        *("a?.b", "a?.[0]", "a?.()", "a ?? b", "a ??= b", "a ||= b", "a &&= b", "1_000", "/a/v"),
        *("class A { #b() {} }", "class A { static {} }", "await a", "a |> b"),
        *("a.replaceChildren()", "a.at(-1)", "structuredClone(a)", "new WeakRef(a)"),
    ],
)
def test_newer_script_is_found(script):
    assert too_new_in_script(script)


@pytest.mark.parametrize(
    "style",
    [
        *(f"a {{ {each} }}" for each in ("gap: 1em", "inset: 0", "aspect-ratio: 1", "scale: 2")),
        *(f"a {{ {each} }}" for each in ("width: min(1em, 2px)", "height: 100dvh", "b { top: 0 }")),
        *("a:is(b) { top: 0 }", "a:not(b, i) { top: 0 }", "@container (width: 1px) {}"),
        "@media (min-width: 1px) { a { overflow-wrap: anywhere } }",
    ],
)
def test_newer_style_is_found(style):
    assert too_new_in_style(style)


@pytest.mark.chromium
def test_a_browser_that_cannot_run_the_script_says_so():
    whole = shell_response("display").text
    pages = {
        "whole": whole,
        "unknown syntax": whole.replace("function openLink", "function ?? openLink"),
        "no sockets": whole.replace("<script>", "<script>WebSocket = undefined;"),
    }
    with chromium() as browser:
        page, says_so = browser.new_page(), {}
        # The whole page is given a socket that leads nowhere.
        page.add_init_script("WebSocket = class {};")
        page.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html"))
        for name in pages:
            html = pages[name]
            page.goto("http://bridge.test/CODE?display")
            says_so[name] = page.get_by_text("This browser cannot run the display").is_visible()
    assert says_so == {"whole": False, "unknown syntax": True, "no sockets": True}
