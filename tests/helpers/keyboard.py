"""Standard input for plain mode."""

import re


class Keyboard:
    """Types the lines. "#Fire|engines" is the number last printed beside "Fire", then "engines"."""

    def __init__(self, lines, capsys):
        self.lines, self.capsys, self.replies = iter(lines), capsys, []

    def isatty(self):
        return False

    def readline(self):
        self.replies.append(self.capsys.readouterr().out)
        line = next(self.lines, None)
        if line is None:
            return ""
        if isinstance(line, BaseException):
            raise line
        if line.startswith("#"):
            label, _, words = line[1:].partition("|")
            pattern = rf"(?m)^ *(\d+)\. .*{re.escape(label)}"
            numbers = next(filter(None, (re.findall(pattern, r) for r in self.replies[::-1])))
            line = f"{numbers[0]} {words}"
        return line + "\n"
