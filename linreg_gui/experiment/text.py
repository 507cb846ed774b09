"""Numbers as they are written on screen."""

import math

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPTS)


def with_minus(text: str) -> str:
    return text.replace("-", "−")


def _scientific(value: float) -> str:
    mantissa, power = f"{value:.2e}".split("e")
    return f"{with_minus(mantissa)}×10{superscript(int(power))}"


def number(value: float, digits: int = 4) -> str:
    """`digits` decimals, and more where that many would not all be significant."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    size = abs(value)
    if size and not 1e-3 <= size < 1e6:
        return _scientific(value)
    magnitude = math.floor(math.log10(size)) if size else 0
    decimals = digits - magnitude - 1 if size < 1 and size else min(digits, digits + 2 - magnitude)
    return with_minus(f"{value + 0.0:.{max(decimals, 0)}f}")


def roughly(value: float) -> str:
    """Three significant digits, for a size whose later digits tell nothing."""
    if 1e4 <= abs(value) < math.inf:
        return _scientific(value)
    return with_minus(f"{float(f'{value:.3g}'):,g}") if 1 <= abs(value) < 1e4 else number(value, 3)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
