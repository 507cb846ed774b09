"""Reads a student's typed answer, and compares it tolerantly."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

_NUMBER = re.compile(r"(?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_PLAIN = str.maketrans("−–⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "--0123456789-")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")
# Two significant digits are always within this.
TOLERANCE = 0.05


@dataclass(frozen=True)
class Verdict:
    # None where only a person can judge.
    correct: bool | None
    message: str


@dataclass(frozen=True)
class Part:
    """One of the numbers that a question asks for. It may be off by a share, or by a margin."""

    name: str
    tolerance: float = TOLERANCE
    margin: float = 0.0

    def accepts(self, given: float, value: float) -> bool:
        return math.isclose(given, value, rel_tol=self.tolerance, abs_tol=self.margin)


def numbers_in(answer: str) -> list[float]:
    """Takes numbers as the window writes them, and decimal commas; a comma and a space separate."""
    text = re.sub(r"\s*[×x*·]\s*10(?:\^|(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))", "e", answer).translate(_PLAIN)
    if "." not in text:
        text = re.sub(r"(?<![\d,])(\d+),(\d+)(?!,?\d)", r"\1.\2", text)
    return [float(found) for found in _NUMBER.findall(text)]


def readings_of(answer: str) -> tuple[list[float], list[float]]:
    """The window writes a thousand as 1,000, which a student may also mean as 1.000."""
    joined = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), answer)
    return numbers_in(joined), numbers_in(answer)


def compared(answer: str, expected: Sequence[float], parts: Sequence[Part] = ()) -> Verdict:
    """Each number of the answer against its value, on the kinder reading of its commas."""
    count = len(expected)
    parts = parts or [Part(f"number {place + 1}") for place in range(count)]
    readings = [given for given in readings_of(answer) if len(given) == count]
    if not readings:
        wanted = "one number" if count == 1 else f"{count} numbers, in order"
        return Verdict(False, f"Type {wanted}.")

    def faults(given: list[float]) -> list[str]:
        triples = zip(parts, given, expected, strict=True)
        return [part.name for part, typed, value in triples if not part.accepts(typed, value)]

    if not (wrong := min(map(faults, readings), key=len)):
        return Verdict(True, "Correct.")
    if count == 1:
        return Verdict(False, "Not yet: your experiment gives another value.")
    right = count - len(wrong)
    return Verdict(False, f"Not yet: {right} of {count} right. Look again at {wrong[0]}.")
