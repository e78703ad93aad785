"""Emphasis and simple mathematics in a teacher's text. Stars that are nimbers, as in `*2 + *3`, stay."""

import re
from html import escape
from typing import NamedTuple

_MARKED = re.compile(
    r"(?<![\w$\\])\$(?P<mathematics>[^\s$](?:[^$\n]*[^\s$])?)\$(?!\d)"
    r"|`(?P<code>[^`\n]+)`"
    r"|(?<![^\s(\"“])\*\*(?P<bold>\w(?:[^\n]*?[^\s*])?)\*\*(?![\w*])"
    r"|(?<![^\s(\"“])(?P<sign>[*_])(?P<italic>[^\W\d_](?:[^*_\n]*[\w.!?])?)(?P=sign)(?![\w*])"
)
_SIGNS = {
    "oplus": "⊕",
    "times": "×",
    "cdot": "·",
    "pm": "±",
    "ast": "*",
    "star": "*",
    "mid": "|",
    "vert": "|",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "ne": "≠",
    "neq": "≠",
    "equiv": "≡",
    "parallel": "||",
    "uparrow": "↑",
    "downarrow": "↓",
    "Uparrow": "⇑",
    "Downarrow": "⇓",
    "to": "→",
    "in": "∈",
    "ldots": "…",
    "dots": "…",
    "infty": "∞",
    "phi": "φ",
    "varphi": "φ",
    "lfloor": "⌊",
    "rfloor": "⌋",
    "bmod": "mod",
    "mex": "mex",
    "left": "",
    "right": "",
    "{": "{",
    "}": "}",
    "|": "||",
    ",": " ",
    " ": " ",
}
_RAISED = dict(zip("0123456789+-=()nikLR", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏᴸᴿ", strict=True))
_LOWERED = dict(zip("0123456789+-=()nik", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢₖ", strict=True))
_TAGS = {"bold": "b", "italic": "i"}


class Run(NamedTuple):
    """Words in one style, which is `bold`, `italic` or nothing."""

    text: str
    style: str = ""


def runs_of(text: str) -> list[Run]:
    runs = []
    at = 0
    for match in _MARKED.finditer(text):
        runs.append(Run(text[at : match.start()]))
        if match["mathematics"]:
            runs.append(Run(_typeset(match["mathematics"])))
        elif match["code"]:
            runs.append(Run(match["code"]))
        else:
            style = "bold" if match["bold"] else "italic"
            runs.append(Run(without_markup(match[style]), style))
        at = match.end()
    return [*runs, Run(text[at:])]


def without_markup(text: str) -> str:
    return "".join(run.text for run in runs_of(text))


def as_html(text: str) -> str:
    return "".join(
        f"<{_TAGS[style]}>{escape(words)}</{_TAGS[style]}>" if style else escape(words)
        for words, style in runs_of(text)
    )


def _typeset(formula: str) -> str:
    """Return a little of TeX as plain characters. What it does not know stays as it was typed."""

    def script(match: re.Match[str]) -> str:
        signs, body = _RAISED if match[1] == "^" else _LOWERED, match[2] or match[3]
        if all(sign in signs for sign in body):
            return "".join(map(signs.__getitem__, body))
        return f"{match[1]}({body})" if match[2] else match[0]

    def fraction(match: re.Match[str]) -> str:
        return "/".join(part if part.isalnum() else f"({part})" for part in match.groups())

    # A caret that follows no letter, digit or bracket is up.
    formula = re.sub(r"(?<=[\w)}])([\^_])(?:\{([^{}]+)\}|(\w))", script, formula)
    formula = re.sub(r"\\[dt]?frac\{([^{}]+)\}\{([^{}]+)\}", fraction, formula)
    formula = re.sub(r"\\(?:text|mathrm|operatorname)\{([^{}]*)\}", r"\1", formula)
    return re.sub(r"\\([A-Za-z]+|.)", lambda match: _SIGNS.get(match[1], match[0]), formula)
