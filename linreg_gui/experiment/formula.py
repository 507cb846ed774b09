"""Formulas in x, as students type them. Text becomes a list of float operations, never code."""

import operator
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from core.arrays import Array

from .formula_words import (
    CONSTANTS,
    EXTREMES,
    FUNCTIONS,
    Operation,
    is_number,
    split,
    superscript,
)
from .refusal import MAX_FORMULA_LENGTH, MAX_MAGNITUDE, Refusal

MAX_DEPTH = 30

# In postfix order: a number, None for x, or an operation with its count of arguments.
Step = float | tuple[Operation, int] | None

_SYMBOLS = ("x", *CONSTANTS)
# What people run together as one term, as in 2πx. An e begins a new one, as in x^2 e^-x.
_CLINGING = ("x", "pi")
_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@lru_cache(maxsize=256)
def parse_formula(text: str) -> Callable[[Array], Array]:
    """The function that `text` describes. Text with two likely readings is refused."""
    if len(text) > MAX_FORMULA_LENGTH:
        raise Refusal(f"The formula is longer than {MAX_FORMULA_LENGTH} characters.")
    tokens = split(text)
    if not tokens:
        raise Refusal("The formula is empty: try sin(3x) + x^2/2.")
    reader = _Reader(tokens)
    reader.sum_until("")
    return partial(_evaluate, tuple(reader.steps))


def _evaluate(steps: tuple[Step, ...], x: Array) -> Array:
    x = np.asarray(x, dtype=np.float64)
    stack: list[Array | np.float64] = []
    with np.errstate(all="ignore"):
        for step in steps:
            if isinstance(step, tuple):
                operation, count = step
                stack[-count:] = [operation(*stack[-count:])]
            else:
                stack.append(x if step is None else np.float64(step))
    values = np.full(x.shape, stack[0])
    usable = np.abs(values) <= MAX_MAGNITUDE
    if not usable.all():
        first = usable.argmin()
        finite = np.isfinite(values.flat[first])
        fault = f"is larger than {MAX_MAGNITUDE:g}" if finite else "has no finite value"
        raise Refusal(f"The formula {fault} at x = {x.flat[first]:.6g}.")
    return values


class _Reader:
    """Recursive descent, with one method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = ["", *reversed(tokens)]
        self.closers: list[str] = []
        self.depth = 0
        self.steps: list[Step] = []

    @property
    def next(self) -> str:
        return self.tokens[-1]

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.next in wanted else ""

    def factor_follows(self) -> bool:
        opens_bars = self.next == "|" and self.closers[-1] != "|"
        return opens_bars or self.next in (*_SYMBOLS, *FUNCTIONS, "(")

    def sum_until(self, closer: str, combine: Operation | None = None) -> None:
        """Read up to and including `closer`: one sum, or several for `combine` to reduce."""
        self.closers.append(closer)
        self.sum()
        if combine and self.next != ",":
            raise Refusal("min and max need two or more values, as in max(0, x).")
        while combine and self.take(","):
            self.sum()
            self.steps.append((combine, 2))
        if self.next == ",":
            raise Refusal("A comma belongs only in min and max: write decimals as 0.5.")
        if is_number(self.next):
            raise Refusal(f"A sign such as * or ^ is missing before “{self.next}”.")
        if self.next != closer:
            wanted = f"A closing “{closer}” is missing."
            raise Refusal(wanted if closer else f"There is a “{self.next}” too many.")
        self.take(self.closers.pop())

    def sum(self) -> None:
        self.product()
        while sign := self.take("+", "-"):
            self.product()
            self.steps.append((_SIGNS[sign], 2))

    def product(self) -> None:
        self.factor()
        while (sign := self.take("*", "/")) or self.factor_follows():
            self.factor()
            self.steps.append((_SIGNS[sign or "*"], 2))
            if sign == "/" and self.factor_follows():
                raise Refusal("Add brackets to show what divides, as in (1/2)x or 1/(2x).")

    def factor(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(f"The formula is nested more than {MAX_DEPTH} levels deep.")
        if sign := self.take("+", "-"):
            self.factor()
            if sign == "-":
                self.steps.append((operator.neg, 1))
        else:
            self.value()
            self.power()
        self.depth -= 1

    def power(self) -> None:
        if superscript(self.next) is not None:
            self.steps += [superscript(self.tokens.pop()), (operator.pow, 2)]
        elif self.take("^"):
            bracketed = self.next == "("
            self.factor()
            self.steps.append((operator.pow, 2))
            if not bracketed and self.next in _CLINGING:
                raise Refusal("Add brackets to show the power, as in e^(2x) or (e^2)x.")

    def value(self) -> None:
        token = self.tokens.pop()
        if is_number(token):
            self.steps.append(float(token))
        elif token in _SYMBOLS:
            self.steps.append(CONSTANTS.get(token))
        elif token == "(":
            self.sum_until(")")
        elif token == "|":
            self.sum_until("|")
            self.steps.append((np.abs, 1))
        elif token in EXTREMES:
            if not self.take("("):
                raise Refusal(f"{token} needs brackets, as in {token}(0, x).")
            self.sum_until(")", EXTREMES[token])
        elif token in FUNCTIONS:
            self.call(token)
        else:
            place = f"before “{token}”" if token else "at the end"
            raise Refusal(f"A number or x is missing {place}.")

    def call(self, name: str) -> None:
        """sin(2x), sin 2x or sin²x."""
        power = superscript(self.next)
        if power is not None:
            self.tokens.pop()
        elif self.take("^"):
            power = float(self.tokens.pop()) if is_number(self.next) else 0.0
        if power is not None and power <= 0:
            raise Refusal(f"Put this power after the brackets, as in {name}(x)^2.")
        if self.take("("):
            self.sum_until(")")
        else:
            self.bare_argument(name)
        self.steps.append((FUNCTIONS[name], 1))
        if power is not None:
            self.steps += [power, (operator.pow, 2)]

    def bare_argument(self, name: str) -> None:
        # Digits after log might be its base, and a typed root has no bar to show its reach.
        doubtful = name == "log" and is_number(self.next)
        self.factor()
        while self.next in _CLINGING and name != "sqrt" and not doubtful:
            self.factor()
            self.steps.append((operator.mul, 2))
        runs_on = self.next in ("*", "/") and self.tokens[-2] not in FUNCTIONS
        if runs_on or (self.factor_follows() and self.next not in FUNCTIONS):
            raise Refusal(f"Add brackets to show what {name} applies to, as in {name}(2x).")
