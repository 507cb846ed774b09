"""The vocabulary of typed formulas, and the splitting of text into it."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from .refusal import Refusal

Operation = Callable[..., Any]

CONSTANTS = {"pi": np.pi, "e": np.e}
EXTREMES: dict[str, Operation] = {"min": np.minimum, "max": np.maximum}
FUNCTIONS: dict[str, Operation] = {
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{name: getattr(np, name) for name in ("exp", "log", "log2", "log10", "sqrt", "cbrt")},
    **{name: getattr(np, name) for name in ("abs", "sign", "floor", "ceil", "round")},
    **{a + f: getattr(np, "arc" + f) for a in ("a", "arc") for f in ("sin", "cos", "tan")},
    "ln": np.log,
    "sgn": np.sign,
    "step": lambda a: np.heaviside(a, 1.0),
    "relu": lambda a: np.maximum(a, 0.0),
    "sigmoid": lambda a: 1 / (1 + np.exp(-a)),
    **EXTREMES,
}

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LOWERED = str.maketrans(_RAISED, "0123456789-")
_SPELLINGS = str.maketrans(
    dict.fromkeys("−–—", "-")
    | dict.fromkeys("·⋅×∗", "*")
    | {"÷": "/", "π": " pi ", "√": " sqrt ", "[": "(", "]": ")", "{": "(", "}": ")"}
)
_LEFT_SIDE = re.compile(r"^\s*(?:[yt]|\w\s*\(x\))\s*=")
_DIGITS = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_TOKEN = re.compile(rf"{_DIGITS}|⁻?[{_RAISED[:-1]}]+|log(?:10|2)(?=\s*\()|[a-z_]+|\*\*|\S")
_NAME = re.compile("|".join(sorted([*FUNCTIONS, *CONSTANTS, "x"], key=len, reverse=True)))


def is_number(token: str) -> bool:
    return re.fullmatch(_DIGITS, token) is not None


def superscript(token: str) -> float | None:
    """The power that a token such as ² stands for."""
    return float(token.translate(_LOWERED)) if token and token[-1] in _RAISED[:-1] else None


def split(text: str) -> list[str]:
    """Numbers, known names and signs. Names may touch, as in `pix` or `xsinx`."""
    tokens: list[str] = []
    for token in _TOKEN.findall(_LEFT_SIDE.sub("", text.lower().translate(_SPELLINGS))):
        if token[0].isalpha() or token[0] == "_":
            names = _NAME.findall(token)
            if "".join(names) != token:
                raise Refusal(f"“{token}” is not known: use x, pi, e or a function such as sin.")
            tokens += names
        elif token == "**":
            tokens.append("^")
        elif token in "+-*/^()|," or is_number(token) or superscript(token) is not None:
            tokens.append(token)
        else:
            shown = token if token.isprintable() else ascii(token)
            raise Refusal(f"“{shown}” has no meaning here: a formula is arithmetic in x.")
    return tokens
