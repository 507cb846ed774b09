"""The same points and basis, fitted under three losses."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from core.arrays import EPSILON, Array, Mask
from core.quantile import fit_quantile

from ....experiment.design import Design, design_of, with_one_input
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit, fit_design
from ....experiment.memory import remembered
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import Number, ViewSettings
from ....experiment.table_units import has_table_units, in_table_units
from ....experiment.text import counted
from ....experiment.wording import input_note
from ...keep import KEEP_CURVE
from ...model import ViewModel
from .examples import EXAMPLES
from .noise import NoiseRows, noise_rows

COLOURS = {"squared": Role.FIT, "absolute": Role.RIVAL, "quantile": Role.OPTIMUM}
NOTICEABLE_SHARE = 0.05


class TrainingSettings(ViewSettings):
    view_id = "loss.training"

    alpha: Annotated[
        float,
        Number(
            label="Quantile",
            symbol="α",
            help="The share of the points that the quantile fit keeps below it.",
            low=0.001,
            high=0.999,
            span=(0.01, 0.99),
            marks={"median": 0.5},
        ),
    ] = 0.9


@dataclass(frozen=True, kw_only=True)
class TrainingResult(Result):
    # With the least-squares fit and the true mean.
    picture: Picture
    absolute: Array | None
    quantile: Array | None
    # None where it is unknown, or the same as the mean.
    true_median: Array | None
    # The squared fit, the absolute fit and the true mean, each less the true median.
    gaps: Array | None
    noise: NoiseRows


@remembered
def _median_fit(design: Design) -> Fit:
    return Fit(design, fit_quantile(design.Phi, design.t, 0.5).weights)


@remembered
def _quantile_fit(design: Design, alpha: float) -> Fit:
    return Fit(design, fit_quantile(design.Phi, design.t, alpha).weights)


def _on_the_curve(fits: tuple[Fit, ...]) -> Mask:
    """For each fit, the points whose residual is only rounding."""
    sizes = np.abs([fit.weights for fit in fits]) @ np.abs(fits[0].design.rows).T
    rounding = 32 * EPSILON * sizes.max(axis=1, initial=0)
    return np.array([np.abs(f.residuals) <= most for f, most in zip(fits, rounding, strict=True)])


def _share(chosen: Mask) -> Array:
    """Of each row."""
    return np.array([np.count_nonzero(row) / (len(row) or np.nan) for row in chosen])


def _on_the_curve_note(on: Array, count: int) -> tuple[str, ...]:
    """`on` has a share for each fit."""
    if not on[1:].max() >= NOTICEABLE_SHARE:
        return ()
    absolute, quantile = (round(share * count) for share in on[1:])
    return (
        f"{counted(absolute, 'point')} on the absolute fit and {quantile:,} on the quantile fit "
        "are not counted as above, so the shares can fall short of ½ and 1 − α.",
    )


def _true_quantile(experiment: Experiment, grid: Array, share: float) -> Array | None:
    if (generator := experiment.generator) is None:
        return None
    within = np.clip(grid, generator.low, generator.high)
    return np.where(within == grid, generator.quantile(within, share), np.nan)


def compute(experiment: Experiment, settings: TrainingSettings) -> TrainingResult:
    experiment = with_one_input(experiment)
    design, alpha, generator = design_of(experiment), settings.alpha, experiment.generator
    fits = fit_design(design), _median_fit(design), _quantile_fit(design, alpha)
    picture = picture_of(experiment, fits[0].weights)
    absolute, quantile = (design.grid_rows @ f.weights if len(design.x) else None for f in fits[1:])
    skewed = generator is not None and generator.noise == "skewed"
    median = _true_quantile(experiment, design.grid, 0.5) if skewed else None
    gaps = None
    if median is not None and absolute is not None:
        gaps = np.array([picture.curve, absolute, picture.truth]) - median
    residuals = np.array([fit.residuals for fit in fits])
    if design.row_weights is not None:
        residuals *= design.row_weights
    unit = experiment.t_spread if design.row_weights is None else 1.0
    weighted = () if design.row_weights is None else (r"r_n=(t_n-y_n)/\sigma_n",)
    on_the_curve = _on_the_curve(fits)
    cleaned = np.where(on_the_curve, 0.0, residuals)
    above, on = _share(cleaned > 0), _share(on_the_curve)
    notes = (*fits[0].notes, *input_note(experiment), *_on_the_curve_note(on, len(design.x)))
    if experiment.penalty.kind != "none":
        notes += ("These three fits use no penalty, so that only the loss differs.",)
    return TrainingResult(
        picture=picture,
        absolute=absolute,
        quantile=quantile,
        true_median=median,
        gaps=gaps,
        noise=noise_rows(cleaned, (None, 0.5, alpha), unit),
        formulas=(
            *(weighted or ("r_n=t_n-y_n",)),
            r"\mathrm{squared}:r_n^2",
            r"\mathrm{absolute}:|r_n|",
            r"\mathrm{quantile}:\max(\alpha r_n,(\alpha-1)r_n)",
        ),
        readouts=(
            *(
                Readout(f"Share above {name}", float(share), "Of all the points.", colour)
                for (name, colour), share in zip(COLOURS.items(), above, strict=True)
            ),
            Readout("Least Σ|r|", float(np.abs(residuals[1]).sum()), "The absolute fit's error."),
        ),
        notes=notes,
        numbers=lambda: _tables(experiment, fits, residuals, picture, above, on),
    )


def _tables(
    experiment: Experiment,
    fits: tuple[Fit, ...],
    residuals: Array,
    picture: Picture,
    above: Array,
    on: Array,
) -> dict[str, Table]:
    design, named = fits[0].design, dict(zip(COLOURS, fits, strict=True))
    summary = {
        "share above": above,
        "share on the curve": on,
        "Σr²": (residuals**2).sum(axis=1),
        "Σ|r|": np.abs(residuals).sum(axis=1),
    }
    curves = np.array([design.grid_rows @ fit.weights for fit in fits])
    truths = {"mean": picture.truth, "median": _true_quantile(experiment, design.grid, 0.5)}
    for name, truth in truths.items():
        if truth is not None and (known := ~np.isnan(truth)).any():
            summary[f"distance from the true {name}"] = np.abs(curves - truth)[:, known].mean(1)
    tables = {
        "Fits": Table.of(summary, tuple(named)),
        "Weights": Table.of({n: fit.weights for n, fit in named.items()}, design.features.names),
        "Residuals": Table(residuals.T, tuple(named)),
    }
    if experiment.frame.mapped and has_table_units(experiment):
        in_units = {name: in_table_units(experiment, fit) for name, fit in named.items()}
        tables["In the table's units"] = Table.of(in_units)
    return tables


MODEL = ViewModel(
    settings=TrainingSettings,
    title="Training",
    hint="Drag a point far up: the squared fit chases it, the absolute fit lets go.",
    about=(
        "The loss that a model is trained with decides what it learns. Squared error learns the "
        "conditional mean, absolute error the median, and the pinball loss a quantile. With "
        "skewed noise these are different curves. Each loss is also the negative log-likelihood "
        "of some noise, drawn on the right over that fit's residuals. The absolute and quantile "
        "fits only ask which side a point is on, so once it is above them, it can rise unheeded."
    ),
    compute=compute,
    controls=(
        "loss.training.alpha",
        "generator.noise",
        "generator.sigma",
        "generator.count",
        "basis.size",
    ),
    examples=EXAMPLES,
    actions=KEEP_CURVE,
)
