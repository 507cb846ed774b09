"""The predictive distribution of the whole model."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np

from core.arrays import Array
from core.evidence import EvidencePeak

from ....experiment.axis import Axis
from ....experiment.design import design_of
from ....experiment.experiment import Experiment
from ....experiment.fit import fit_design, rms
from ....experiment.picture import Picture
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.settings import Coordinate, Number, Seed, ViewSettings
from ....experiment.wording import DESIGN, PHI, T, mapping_formula
from ...belief import (
    MAXIMISE_EVIDENCE,
    belief_of,
    evidence_of,
    noise_variance,
    peak_marks,
    weighting_term,
)
from ...belief_wording import COVARIANCE, NO_PEAK, flat_prior_note, in_notation, weighting_note
from ...keep import KEEP_CURVE
from ...model import ViewModel
from ..settings import Samples
from .examples import EXAMPLES
from .section import rows_along, section_note, section_picture

MOST_KERNEL_POINTS = 5000


class PredictiveSettings(ViewSettings):
    view_id = "bayes.predictive"

    samples: Samples = 5
    beyond: Annotated[
        float,
        Number(
            label="Look beyond",
            help="How far the plots run on at each side, as a share of the range of x.",
            low=0,
            high=5,
            span=(0, 1),
        ),
    ] = 0.1
    deviations: Annotated[
        float,
        Number(
            label="Half-width",
            help="Of the band, in standard deviations. Two hold about 95% of new targets.",
            low=0.5,
            high=4,
        ),
    ] = 2.0
    seed: Seed = 0
    probe: Coordinate = 0.0

    @classmethod
    def suited_to(cls, experiment: Experiment) -> dict[str, Any]:
        return {"probe": float(np.mean(experiment.x_span))}


@dataclass(frozen=True, kw_only=True)
class PredictiveResult(Result):
    picture: Picture
    # Over the picture's grid: lower and upper edges, curves, and standard deviations by cause.
    band: Array
    weight_band: Array
    samples: Array
    ridge: Array | None
    spreads: dict[str, Array]
    spread_axis: Axis
    probe: float
    kernel: Array
    kernel_points: tuple[Array, Array]
    kernel_axis: Axis
    weights: Array
    weight_ranges: Array
    ridge_weights: Array
    weight_axes: tuple[Axis, Axis]
    peak: EvidencePeak


def compute(experiment: Experiment, settings: PredictiveSettings) -> PredictiveResult:
    design, belief = design_of(experiment), belief_of(experiment)
    picture = section_picture(experiment, belief.mean, settings.beyond)
    probe = float(np.clip(settings.probe, picture.grid[0], picture.grid[-1]))
    x = np.append(picture.grid, probe)
    all_rows = rows_along(experiment, x)
    rows, probe_row = all_rows[:-1], all_rows[-1:]
    mean, probe_mean = rows @ belief.mean, float(probe_row[0] @ belief.mean)
    noise, doubt = np.sqrt(noise_variance(experiment, x)), np.sqrt(belief.weight_variance(all_rows))
    total = np.hypot(noise, doubt)
    spreads = {"total": total[:-1], "weights": doubt[:-1], "noise": noise[:-1]}
    at_probe = {
        "x": probe,
        "mean": probe_mean if belief.proper else np.nan,
        "sd": float(total[-1]) if belief.proper else np.inf,
        "sd from the weights": float(doubt[-1]) if belief.proper else np.inf,
        "sd from the noise": float(noise[-1]),
    }
    stride = -(-len(design.x) // MOST_KERNEL_POINTS) or 1
    with np.errstate(over="ignore", invalid="ignore"):  # β/α can pass the largest float
        kernel = belief.equivalent_kernel(probe_row, rows)[0]
        at_points = belief.equivalent_kernel(probe_row, design.rows[::stride])[0]
        if design.row_weights is not None:  # a noisy point has less say
            variances = belief.beta * noise[:-1] ** 2
            kernel = kernel / np.where(variances > 0, variances, np.nan)
            at_points = at_points * design.row_weights[::stride] ** 2
    sides = settings.deviations * np.array([[-1], [1]])
    deviations = np.sqrt(belief.covariance.diagonal())
    ranges = belief.mean + sides * deviations
    ridge = fit_design(design, "ridge", experiment.penalty.lam).weights
    fitted = len(design.x) > 0
    within = (x >= design.x_span[0]) & (x <= design.x_span[1])
    # A free bias carries the table's offset, which would dwarf the other weights.
    shown = np.flatnonzero(design.penalised) if design.penalised.any() else np.arange(len(ridge))
    names = design.features.weight_names
    _, peak = evidence_of(design)
    at_bound = peak.at_bound and belief.alpha == peak.alpha
    return PredictiveResult(
        picture=replace(picture, curve=mean),
        band=mean + sides * spreads["total"],
        weight_band=mean + sides * spreads["weights"],
        samples=belief.sample(np.random.default_rng(settings.seed), settings.samples) @ rows.T,
        ridge=rows @ ridge if fitted else None,
        spreads=spreads,
        spread_axis=Axis.around("sd", 0, np.minimum(total, 3 * total[within].max(initial=0))),
        probe=probe,
        kernel=kernel,
        kernel_points=(design.x[::stride], at_points),
        kernel_axis=Axis.around("k", 0, kernel[within[:-1]], at_points, margin=0.25),
        weights=belief.mean[shown],
        weight_ranges=ranges[:, shown],
        ridge_weights=ridge[shown],
        weight_axes=(
            Axis.of_names("", tuple(names[j] for j in shown)),
            Axis.around("weight", 0, ranges[:, shown]),
        ),
        peak=peak,
        formulas=_formulas(experiment),
        readouts=(
            Readout("Mean at probe", at_probe["mean"], "The predictive mean mᵀφ(x).", Role.FIT),
            Readout("± sd", at_probe["sd"], "Noise and doubt about the weights together."),
            Readout(
                "Log evidence",
                belief.log_evidence + weighting_term(design),
                "How probable the targets were before they were seen.",
            ),
            Readout(
                "Ridge − MAP",
                rms(rows[within[:-1]] @ (ridge - belief.mean)) if fitted else np.nan,
                "The RMS distance between the two curves, over the range of x.",
                Role.RIVAL,
            ),
        ),
        notes=(
            *flat_prior_note(belief),
            *[NO_PEAK] * at_bound,
            *[f"The kernel is marked at one point in {stride:,}."] * (stride > 1),
            *weighting_note(experiment),
            *section_note(experiment),
        ),
        marks=peak_marks(peak) | {"penalty.lam": {"MAP": belief.alpha / belief.beta}},
        numbers=lambda: {
            "Weights": Table.of({"mean": belief.mean, "sd": deviations, "ridge": ridge}, names),
            "Covariance S": Table(belief.covariance, names, names),
            "At the probe": Table.of_values(at_probe),
            "Kernel": Table.of(
                {"x": design.x[::stride], "t": design.targets[::stride], "k(probe, x)": at_points}
            ),
            "Band": Table.of({"x": picture.grid, "mean": mean, **spreads}),
        },
    )


def _formulas(experiment: Experiment) -> tuple[str, ...]:
    design = design_of(experiment)
    gain = in_notation(experiment, r"\beta", r"\sigma^{-2}")
    noise = in_notation(experiment, r"\beta^{-1}", r"\sigma^2")
    weighted = design.row_weights is not None
    noise += r"\sigma(x)^2" * weighted
    identity = r"\mathbf{I}" if design.penalised.all() else r"\,\text{diag}(0,1,\ldots,1)"
    return (
        rf"{COVARIANCE}^{{-1}}=\alpha{identity}+{gain}{DESIGN}{T}{DESIGN}",
        rf"\text{{sd}}^2={noise}+{PHI}{T}{COVARIANCE}{PHI}",
        rf"k(x,x')={gain}{PHI}(x){T}{COVARIANCE}{PHI}(x')" + r"/\sigma(x')^2" * weighted,
        *mapping_formula(experiment),
    )


MODEL = ViewModel(
    settings=PredictiveSettings,
    title="Predictions",
    hint="Delete some points and watch the band swell. Drag the probe to see which points count.",
    about=(
        "Averaging over the posterior gives a Gaussian prediction at every x. Its variance is the "
        "noise, which no data can remove, plus the doubt about the weights, which shrinks near "
        "the points. Its mean is the most probable (MAP) curve, and equals ridge at λ = α/β. That "
        "mean is also a weighted sum of the targets, and the equivalent kernel gives the weights. "
        "Far from local basis functions the band narrows, although nothing is known there."
    ),
    compute=compute,
    controls=("prior.alpha", "prior.beta", "penalty.lam", "bayes.predictive.samples"),
    more=(
        "bayes.predictive.beyond",
        "bayes.predictive.deviations",
        "penalty.bias",
        "bayes.predictive.seed",
    ),
    examples=EXAMPLES,
    actions=(MAXIMISE_EVIDENCE, *KEEP_CURVE),
)
