import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy import cos, e, exp, log, pi, sin

from linreg_gui.experiment.formula import parse_formula
from linreg_gui.experiment.formula_words import FUNCTIONS
from linreg_gui.experiment.refusal import MAX_MAGNITUDE, Refusal

x = np.random.default_rng(0).uniform(-1, 1, (20, 30))

READINGS = {
    "sin(3x) + x^2/2": sin(3 * x) + x**2 / 2,
    "h(x) = SIN(3*X) + x**2/2": sin(3 * x) + x**2 / 2,
    "sin 2πx": sin(2 * pi * x),
    "2pi x − 3(x+1)": 2 * pi * x - 3 * (x + 1),
    "0.05 + 0.3·|x|": 0.05 + 0.3 * abs(x),
    "2|x - |x|| + |x||x+1|": 2 * abs(x - abs(x)) + abs(x) * abs(x + 1),
    "-x² + 2⁻¹x": -(x**2) + 0.5 * x,
    "2^3^2 - 8/4/2 - 1": 510,
    "x^2 e^-x^2": x**2 * e ** -(x**2),
    "x^2(1-x)(1+x)": x**2 * (1 - x) * (1 + x),
    "xsinx cos x": x * sin(x) * cos(x),
    "sin²x + cos^2(2x) + sin(x)^3": sin(x) ** 2 + cos(2 * x) ** 2 + sin(x) ** 3,
    "sin x / cos x": sin(x) / cos(x),
    "1e-3x + .5exp(x) + 2e": 1e-3 * x + 0.5 * exp(x) + 2 * e,
    "ln(x+2) + log(3) + log10(100) + √4": log(x + 2) + log(3) + 2 + 2,
    "max(0, x, x^2) - min[x, 0]": np.maximum(x, x**2) - np.minimum(x, 0),
    "step(x) + sign(x) + step(0)": np.where(x > 0, 3, 0),
    "1/(1 + exp(1e9x))": x < 0,
    "+".join(["1"] * 250): 250,
}


@pytest.mark.parametrize("text", READINGS, ids=range(len(READINGS)))
def test_reads_formulas_as_written_by_hand(text):
    values = parse_formula(text)(x)
    assert values.shape == x.shape
    np.testing.assert_array_equal(values, READINGS[text])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "empty"),
        ("x+" * 250 + "x", "500 characters"),
        ("(" * 200 + "x" + ")" * 200, "nested"),
        ("-" * 400 + "x", "nested"),
        ("sin(y)", "“y” is not known"),
        ("__import__('os')", "“__import__” is not known"),
        ("x.real", "“.” has no meaning"),
        ("x > 0", "“>” has no meaning"),
        ("sin(x", "closing “\\)”"),
        ("|x", "closing “\\|”"),
        ("x)", "too many"),
        ("x +", "at the end"),
        ("x // 2", "before “/”"),
        ("x2", "before “2”"),
        ("0,5x", "decimals"),
        ("max(x)", "two or more"),
        ("max x", "needs brackets"),
        ("1/2x", "what divides"),
        ("e^2x", "the power"),
        ("sin x/2", "what sin applies to"),
        ("sin x e^x", "what sin applies to"),
        ("log2 x", "what log applies to"),
        ("√2x", "what sqrt applies to"),
        ("sin^-1(x)", "after the brackets"),
        ("1/x", "no finite value at x = 0\\."),
        ("sqrt(x)", "no finite value at x = -1\\."),
        ("(-8)^0.5", "no finite value"),
        ("9^9^9^9", "no finite value"),
        ("10^(60x)", "larger than 1e\\+100 at x = 2\\."),
    ],
    ids=lambda value: value[:16],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_formula(text)(np.array([[1.0, 0.0], [-1.0, 2.0]]))


def test_values_are_a_new_array_of_any_shape():
    assert not np.shares_memory(parse_formula("x")(x), x)
    assert parse_formula("1/x")(np.empty(0)).shape == (0,)


PIECES = [*"xxxe12.π+-*/^()()||,²⁻√ ", "1e999", "0", "max(", *FUNCTIONS]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join) | st.text(max_size=8))
def test_any_text_gives_usable_values_or_one_line_of_refusal(text):
    try:
        values = parse_formula(text)(x)
    except Refusal as refusal:
        assert len(str(refusal).splitlines()) == 1
    else:
        assert (values.shape, values.dtype) == (x.shape, np.float64)
        assert np.abs(values).max() <= MAX_MAGNITUDE
