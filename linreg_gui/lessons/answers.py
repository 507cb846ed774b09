"""Reads a student's typed answer, and compares it tolerantly."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

_NUMBER = re.compile(r"(?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_PLAIN = str.maketrans("−–⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "--0123456789-")
# Two significant digits are always within this.
TOLERANCE = 0.05


@dataclass(frozen=True)
class Verdict:
    # None where only a person can judge.
    correct: bool | None
    message: str


def numbers_in(answer: str) -> list[float]:
    """Takes numbers as the window writes them, and decimal commas; a comma and a space separate."""
    text = re.sub(r"\s*[×x*·]\s*10(?:\^|(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))", "e", answer).translate(_PLAIN)
    if "." not in text:
        text = re.sub(r"(?<![\d,])(\d+),(\d+)(?!,?\d)", r"\1.\2", text)
    return [float(found) for found in _NUMBER.findall(text)]


def compared(answer: str, expected: Sequence[float], tolerance: float = TOLERANCE) -> Verdict:
    """Each number of the answer against its value, to a relative tolerance."""
    given = numbers_in(answer)
    if len(given) != len(expected):
        wanted = "one number" if len(expected) == 1 else f"{len(expected)} numbers, in order"
        return Verdict(False, f"Type {wanted}.")
    wrong = [
        str(place)
        for place, (value, right) in enumerate(zip(given, expected, strict=True), 1)
        if not math.isclose(value, right, rel_tol=tolerance)
    ]
    if not wrong:
        return Verdict(True, "Correct.")
    if len(expected) == 1:
        return Verdict(False, "Not yet: your experiment gives another value.")
    return Verdict(False, f"Not yet: look again at number {' and '.join(wrong)}.")
