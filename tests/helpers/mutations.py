"""Ways to damage a content file at random."""

import re

from tests.helpers.examples import EXAMPLES

KEYS = sorted({key for text in EXAMPLES.values() for key in re.findall(r"(\w+) = ", text)})
KEYS += ["hidden", "allies", "immobile", "threat", "courage", "ships", "a.b", '""']
VALUES = (
    *("0", "1", "2", "8", "99", "-1", "100", "3.5", "nan", "inf", "9" * 30, "0x7", "true"),
    *("1979-05-27", "07:32:00", "[]", "{}", "[[]]", "[1, 2, 3]", "[{}]", "{ a = 1 }", '["blue"]'),
    *('""', '" "', '"none"', '"red"', '"blue"', '"aft"', '"hull"', '"Rook"', '"missile"', '"."'),
    *(
        '"\\u0000"',
        '"\\u001b[2J"',
        '"[/]"',
        '"大和"',
        '"a/b.toml"',
        '"typed.toml"',
        f'"{"x" * 300}"',
    ),
)


def mutate_bytes(text, chance):
    """Encode a text, and replace a few of its bytes at random."""
    raw = bytearray(text.encode(chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"])))
    at = chance.randrange(len(raw))
    raw[at : at + chance.choice([0, 1, 1, 5, len(raw)])] = chance.randbytes(chance.randint(0, 2))
    return bytes(raw)


def mutate_lines(text, chance):
    """Drop, move or repeat one line of a text."""
    lines = text.split("\n")
    taken = lines.pop(chance.randrange(len(lines)))
    for _ in range(chance.randint(0, 2)):
        lines.insert(chance.randrange(len(lines)), taken)
    return "\n".join(lines)


def swap(pattern, text, chance, options):
    found = chance.choice(list(re.finditer(pattern, text)))
    return text[: found.start()] + chance.choice(options(found[0])) + text[found.end() :]


def mutate_keys(text, chance):
    """Misspell or replace one key of a text."""

    def others(key):
        return [key.upper(), key[1:], f'" {key} "', chance.choice(KEYS)]

    return swap(r"\w+(?= = )|(?<=\[)[a-z.]+(?=\])", text, chance, others)


def mutate_values(text, chance):
    """Replace one value of a text."""

    def others(value):
        return [chance.choice(VALUES), f"[{value}]", value.upper(), str(chance.randint(0, 9))]

    return swap(r'(?<== )(?:".*?"|\d+|true|\[.*?\]$)', text, chance, others)
