"""Every single mechanical change to a solution's source, which has one statement a line."""

import re
from collections.abc import Iterator

OPERATORS = {
    "<": ["<=", ">"],
    "<=": ["<", "=="],
    ">": [">=", "<"],
    ">=": [">", "=="],
    "==": ["!=", "<=", ">="],
    "!=": ["==", "<", ">"],
    "+": ["-"],
    "-": ["+"],
    "*": ["+"],
    "/": ["%"],
    "%": ["/"],
    "++": ["--", "+= 2"],
    "--": ["++", "-= 2"],
    "+=": ["-=", "="],
    "-=": ["+=", "="],
    "&&": ["||"],
    "||": ["&&"],
    "!": [""],
    "true": ["false"],
    "false": ["true"],
    "break": ["continue"],
    "continue": ["break"],
}
TOKEN = re.compile(r"//.*|'.'|char \*|\w+|\+\+|--|&&|\|\||[-+<>=!]=|\S")


def replacements(token: str) -> list[str]:
    if token.isdigit():
        return [f"({number})" for number in sorted({int(token) - 1, int(token) + 1, 0} - {int(token)})]
    return OPERATORS.get(token, [])


def mutants(source: str) -> Iterator[tuple[str, str]]:
    """Each change in words, and the source with it. Some will not compile, and many change nothing."""
    lines = source.split("\n")

    def with_lines(at: int, new: list[str]) -> str:
        return "\n".join(lines[:at] + new + lines[at + len(new) :])

    for at, line in enumerate(lines):
        for token in TOKEN.finditer(line):
            for other in replacements(token[0]):
                changed = line[: token.start()] + other + line[token.end() :]
                yield f"{at + 1}: {changed.strip()}", with_lines(at, [changed])
        if line.endswith(";") and line.startswith(" " * 8):
            yield f"{at + 1}: deleted {line.strip()}", with_lines(at, [";"])
            if lines[at + 1].endswith(";"):
                yield f"{at + 1}: swapped with the next {line.strip()}", with_lines(at, [lines[at + 1], line])
