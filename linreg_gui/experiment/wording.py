"""The shared model in formulas and sentences, so that every view says it the same way."""

from .design import design_of, shown_input
from .experiment import Experiment
from .features import Features
from .generator import NOISES
from .shared_settings import BASES
from .text import counted

# ziamath only slants φ when told to.
PHI = r"\mathit{\phi}"
DESIGN = r"\mathbf{\Phi}"
W = r"\mathbf{w}"
T = r"^{\mathsf{T}}"

_BASIS_FORMULAS = {
    "polynomial": "@^j",
    "gaussian": r"e^{-(@-\mu_j)^2/2s^2}",
    "logistic": r"\sigma((@-\mu_j)/s)",
    "tanh": r"\tanh((@-\mu_j)/s)",
    "fourier": r"\sin(2\pi k z),\ \cos(2\pi k z)",
    "haar": r"\psi(2^k z-m)",
    "spline": r"B_3((@-\mu_j)/h)",
    "columns": "@_j",
}


def _constant(value: float) -> str:
    mantissa, _, power = f"{value:.12g}".partition("e")
    return rf"{mantissa}\times 10^{{{int(power)}}}" if power else mantissa


def input_symbol(experiment: Experiment) -> str:
    return "u" if experiment.frame.mapped else "x"


def mapping_formula(experiment: Experiment) -> tuple[str, ...]:
    """How a table's x becomes the u that the basis sees; nothing for generated data."""
    if not experiment.frame.mapped:
        return ()
    features: Features = design_of(experiment).features
    if len(features.inputs) != 1:
        return (r"u_j=(x_j-c_j)/h_j\in[{-1},1]" if features.bias else r"u_j=x_j/h_j",)
    shift, scale = float(features.shift[0]), float(features.scale[0])
    shifted = f"x{'-' if shift > 0 else '+'}{_constant(abs(shift))}" if shift else "x"
    if scale == 1:
        return (f"u={shifted}",)
    return (rf"u=\frac{{{shifted}}}{{{_constant(scale)}}}",)


def model_formulas(experiment: Experiment) -> tuple[str, ...]:
    """y as a sum, the basis function, and the mapping of x."""
    basis = experiment.basis
    term = rf"({PHI}_j-m_j)/d_j" if basis.standardised else rf"{PHI}_j"
    model = rf"y={'w_0+' if basis.bias else ''}\sum_{{j\geq 1}}w_j\,{term}"
    function = _BASIS_FORMULAS[basis.kind].replace("@", input_symbol(experiment))
    if basis.kind in ("fourier", "haar"):
        return model, rf"{PHI}_j={function}", r"z=\frac{x-x_{\min}}{x_{\max}-x_{\min}}"
    return model, rf"{PHI}_j={function}", *mapping_formula(experiment)


def line_formulas(experiment: Experiment) -> tuple[str, ...]:
    """For an experiment from `as_straight_line`."""
    return f"y=w_0+w_1{input_symbol(experiment)}", *mapping_formula(experiment)


def penalty_term(experiment: Experiment, power: str) -> str:
    """The sum starts where the bias switch says. `power` follows |wⱼ|, as `^2` or `^q`."""
    first = 0 if experiment.basis.bias and experiment.penalty.bias else 1
    size = "w_j^2" if power == "^2" else f"|w_j|{power}"
    return rf"\frac{{\lambda}}{{2}}\sum_{{j\geq {first}}}{size}"


def error_term(experiment: Experiment) -> str:
    weight = r"/\sigma_n^2" if design_of(experiment).row_weights is not None else ""
    return rf"\frac{{1}}{{2}}\sum_n(t_n-y_n)^2{weight}"


def error_formula(experiment: Experiment, penalty: str) -> str:
    """What a fit minimises under a penalty of this kind."""
    if penalty == "none":
        return f"E_D={error_term(experiment)}"
    power = "^2" if penalty == "ridge" else ""
    return f"E={error_term(experiment)}+{penalty_term(experiment, power)}"


def input_note(experiment: Experiment) -> tuple[str, ...]:
    """Says which of several inputs a curve is drawn against."""
    names = experiment.points.input_names
    if len(names) == 1 or not design_of(experiment).has_curve:
        return ()
    return (f"Of the {len(names)} inputs, only “{names[shown_input(experiment)]}” is used here.",)


def penalty_note(experiment: Experiment) -> tuple[str, ...]:
    """For views that fit by least squares whatever the shared penalty."""
    penalty = experiment.penalty
    note = f"This is plain least squares: the {penalty.kind} penalty is left out here."
    return (note,) if penalty.kind != "none" and penalty.lam else ()


def summary(experiment: Experiment) -> str:
    """One line on the data and the model, and one for any credit."""
    points, generator, basis = experiment.points, experiment.generator, experiment.basis
    data = counted(len(points), "point")
    if generator:
        data += f" around {generator.function}; noise: {NOISES[generator.noise]}"
    elif points.title:
        data += f" from {points.title}"
    model = BASES[basis.kind] + ("" if basis.kind == "columns" else f" × {basis.size}")
    credit = f"\n{points.credit}" if points.credit else ""
    return f"{data}  ·  Shared basis: {model}{', with a bias' if basis.bias else ''}{credit}"
