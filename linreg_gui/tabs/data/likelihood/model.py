"""Weights set by hand, their likelihood, and the weights and noise that make it greatest."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.design import design_of
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit, fit_design
from ....experiment.picture import Picture, picture_of
from ....experiment.refusal import MAX_MAGNITUDE
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.wording import PHI, error_formula, input_note, penalty_note
from ...model import Action, Outcome, ViewModel
from ...tables import weight_table
from ...weight_bars import bar_names, has_offset
from .examples import EXAMPLES
from .figures import Hill, bells, hill
from .settings import LikelihoodSettings
from .trial import Balance, Trial

MOST_SQUARES = 50


@dataclass(frozen=True, kw_only=True)
class LikelihoodResult(Result):
    picture: Picture
    own: Trial
    best: Trial
    best_curve: Array | None
    # The points whose residuals are drawn.
    squared: slice
    bells: tuple[Array, Array]
    hill: Hill
    log_likelihood: float
    # The first weight that has a bar: a table's offset in w₀ would dwarf the others.
    first_bar: int
    weight_axes: tuple[Axis, Axis]
    balance: Balance | None
    balance_axis: Axis


def compute(experiment: Experiment, settings: LikelihoodSettings) -> LikelihoodResult:
    design, bias = design_of(experiment), experiment.basis.bias
    fit, features, count = fit_design(design), design.features, len(design.x)
    best = Trial(design, fit.weights)
    own = best if settings.best == "used" else Trial(design, _by_hand(experiment, settings))
    variance = own.mean_square if settings.best_noise and count else 1 / settings.beta
    log_likelihood = float(own.log_likelihood(variance))
    picture = picture_of(experiment, own.weights)
    balance = Balance.of(own) if bias and count else None

    names, first = bar_names(features), int(has_offset(experiment))
    reach = experiment.t_spread * np.array([-1, 1])
    heights = Axis.around("weight", reach, own.weights[first:], best.weights[first:], margin=0.15)
    curves = hill(experiment, own, best, variance)
    return LikelihoodResult(
        picture=picture,
        own=own,
        best=best,
        best_curve=design.grid_rows @ best.weights if design.has_curve and count else None,
        squared=slice(None, None, max(-(-count // MOST_SQUARES), 1)),
        bells=bells(picture, own, variance),
        hill=curves,
        log_likelihood=log_likelihood,
        first_bar=first,
        weight_axes=(Axis.of_names("", names[first:]), heights),
        balance=balance,
        balance_axis=Axis.around("mean", reach / 3, balance.means if balance else 0, margin=0.18),
        formulas=_formulas(experiment),
        readouts=_readouts(experiment, settings, own, best, log_likelihood, balance),
        notes=(*fit.notes, *_notes(own), *penalty_note(experiment), *input_note(experiment)),
        numbers=lambda: {
            "Weights": weight_table(
                experiment, {"yours": Fit(design, own.weights), "best": fit}, names
            ),
            "Points": Table.of(
                {"x": design.x, "t": design.targets, "y": design.rows @ own.weights}
            ),
            "Log likelihood": Table.of(
                {curves.axes[0].label: curves.noise, "yours": curves.own, "best": curves.best}
            ),
            **({"Bias": _balance_table(balance)} if balance else {}),
        },
    )


def _by_hand(experiment: Experiment, settings: LikelihoodSettings) -> Array:
    size = len(design_of(experiment).features)
    if len(settings.weights) == size:
        return np.array(settings.weights)
    flat = np.zeros(size)
    flat[: experiment.basis.bias] = sum(experiment.t_span) / 2
    return flat


def with_weight(weights: Array, best: str, index: int, value: float) -> Changes:
    """Moving one weight takes the others into the user's hands too."""
    weights = weights.copy()
    weights[index] = value
    return LikelihoodSettings.changes(
        weights=np.clip(weights, -MAX_MAGNITUDE, MAX_MAGNITUDE).tolist(),
        best="shown" if best == "used" else best,
    )


def _close_gap(outcome: Outcome) -> Changes:
    result = outcome.result
    if result.balance is None:
        return {}
    return with_weight(result.own.weights, outcome.settings.best, 0, result.balance.gap)


def _balance_table(balance: Balance) -> Table:
    means = {"mean of t": balance.mean_target, "Σ wⱼ × mean of φⱼ": balance.mean_terms}
    return Table.of_values(means | {"their gap": balance.gap, "w₀": balance.bias})


def _formulas(experiment: Experiment) -> tuple[str, ...]:
    if experiment.notation == "variance":
        likelihood = r"\ln p={-}\frac{N}{2}\ln 2\pi\sigma^2-E_D/\sigma^2"
        noise = r"\sigma^2_{\mathrm{ML}}=2E_D/N"
    else:
        likelihood = r"\ln p=\frac{N}{2}\ln(\beta/2\pi)-\beta E_D"
        noise = r"\beta_{\mathrm{ML}}=N/(2E_D)"
    if design_of(experiment).row_weights is not None:
        return error_formula(experiment, "none"), rf"{likelihood}-\sum_n\ln\sigma_n", noise
    gap = (rf"w_0=\bar{{t}}-\sum_{{j\geq 1}}w_j\bar{{{PHI}}}_j",) * experiment.basis.bias
    return error_formula(experiment, "none"), likelihood, noise, *gap


def _readouts(
    experiment: Experiment,
    settings: LikelihoodSettings,
    own: Trial,
    best: Trial,
    log_likelihood: float,
    balance: Balance | None,
) -> tuple[Readout, ...]:
    label, noise = "σ²ᴍʟ", best.mean_square
    if experiment.notation == "precision":
        label, noise = "βᴍʟ", 1 / noise if noise else np.inf
    hidden, gap = settings.best == "hidden", balance.gap if balance else np.nan
    return (
        Readout("Error Eᴅ", own.error, "Half the total area of the squares.", Role.RESIDUAL),
        Readout("Log likelihood", log_likelihood, "Of your weights and noise level.", Role.FIT),
        Readout("Gap for w₀", gap, "The best bias, given your other weights."),
        Readout("Best log likelihood", "?" if hidden else best.peak, "Its maximum.", Role.OPTIMUM),
        Readout(label, "?" if hidden else noise, "From the best fit's residuals.", Role.OPTIMUM),
    )


def _notes(own: Trial) -> list[str]:
    count = len(own.design.x)
    notes = {
        "The curve meets every point, so the likelihood grows without limit as the noise "
        "shrinks to 0.": own.mean_square == 0,
        "Points are weighted: point n has the variance σ²σₙ², so σ² is a factor near 1, and each "
        "square counts 1/σₙ² times.": own.design.row_weights is not None,
        f"Only some of the {count:,} squares are drawn; all count.": count > MOST_SQUARES,
    }
    return [note for note, applies in notes.items() if applies]


MODEL = ViewModel(
    settings=LikelihoodSettings,
    title="Likelihood",
    hint="Drag the weights to shrink the squares and raise the hill. Then reveal the best fit.",
    about=(
        "Suppose that each target is the curve plus Gaussian noise, drawn here as bells on their "
        "sides. The log likelihood of the data then depends on the weights only through the "
        "squared residuals, so the likeliest weights are those of least squares, whatever the "
        "noise level. The likeliest variance is the mean squared residual, and the likeliest bias "
        "makes up the gap between the mean target and the mean of the other terms."
    ),
    compute=compute,
    controls=(*LikelihoodSettings.paths("best", "best_noise", "beta"), "basis.kind", "basis.size"),
    examples=EXAMPLES,
    actions=(
        Action(
            "Close the gap",
            "Sets w₀ so that the mean prediction equals the mean target.",
            _close_gap,
            lambda experiment: experiment.basis.bias,
        ),
        Action(
            "Start flat",
            "Forgets your weights and hides the best fit.",
            lambda _: LikelihoodSettings.changes(weights=(), best="hidden"),
        ),
    ),
)
