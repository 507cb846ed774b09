"""Several targets on one basis. The noise covariance does not move their weights."""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.changes import Changes, changed
from ....experiment.design import Design, design_of
from ....experiment.experiment import Experiment
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.text import subscript
from ....experiment.wording import DESIGN, T, input_note, mapping_formula
from ...belief import weighting_term
from ...model import Action, Outcome, ViewModel
from .examples import EXAMPLES
from .joint_fit import JointFit, joint_fit
from .settings import MOST_CORRELATED, OutputsSettings, has_several_targets
from .targets import TwoTargets, noise_factor, two_targets

RADIUS = 2  # of the ellipses, in standard deviations
_CIRCLE = RADIUS * np.array([f(np.linspace(0, 2 * np.pi, 97)) for f in (np.cos, np.sin)])
_ENTRY_HELP = "An entry of the residuals' covariance."
_SIGMA = r"\mathbf{\Sigma}"


@dataclass(frozen=True)
class Cloud:
    """The residuals of two targets. Positions have x in their first row and y in their second."""

    axes: tuple[Axis, Axis]
    residuals: Array
    fitted: Array
    true: Array
    assumed: Array
    # The assumed ellipse's rightmost and highest points, and their reach at a stretch of 1.
    grips: Array
    reach: Array
    correlation: float


@dataclass(frozen=True, kw_only=True)
class OutputsResult(Result):
    design: Design
    W: Array
    # A row for each basis function, over the grid; None with several inputs.
    shapes: Array | None
    outputs: tuple[str, ...]
    # The two targets that are drawn.
    pair: list[int]
    pictures: tuple[Picture, ...]
    own_targets: bool
    cloud: Cloud


def compute(experiment: Experiment, settings: OutputsSettings) -> OutputsResult:
    made = None if has_several_targets(experiment) else two_targets(experiment, settings)
    model = made.experiment if made else experiment
    design, names = design_of(model), model.points.target_names
    fit, pair = joint_fit(design, model.points), _pair(settings, len(names))
    stretched = fit.deviations[pair] * [settings.first_stretch, settings.second_stretch]
    assumed = noise_factor(stretched, settings.assumed_rho)
    factor = _for_all_targets(assumed, fit.deviations, pair)
    # Whitening mixes the targets' rounding errors, so the plain fit is the one that is drawn.
    W, refitted = fit.W, fit.weights_assuming(factor)
    sizes = np.abs(W).max(axis=0, initial=0)
    change = (np.abs(refitted - W) / np.where(sizes, sizes, 1)).max(initial=0)
    log_likelihood = fit.log_likelihood(factor) + len(names) * weighting_term(design)
    cloud = _cloud(fit, pair, names, assumed, made)
    return OutputsResult(
        design=design,
        W=W,
        shapes=design.grid_rows.T if design.has_curve else None,
        outputs=tuple(f"y{subscript(k + 1)}" for k in range(len(names))),
        pair=pair,
        pictures=tuple(_picture(model, k, W[:, k], made) for k in pair),
        own_targets=made is None,
        cloud=cloud,
        formulas=(
            rf"\mathbf{{W}}=({DESIGN}{T}{DESIGN})^{{-1}}{DESIGN}{T}\mathbf{{T}}",
            rf"\mathbf{{R}}=\mathbf{{T}}-{DESIGN}\mathbf{{W}}",
            rf"{_SIGMA}_{{\mathrm{{ML}}}}=\mathbf{{R}}{T}\mathbf{{R}}/N",
            *mapping_formula(model),
        ),
        readouts=(
            *(
                Readout(f"Σᴍʟ ({i + 1}, {j + 1})", value, _ENTRY_HELP, Role.FIT)
                for i, j in ((pair[0], pair[0]), pair, (pair[1], pair[1]))
                for value in [float(fit.covariance[i, j]) if len(fit.R) else np.nan]
            ),
            Readout("Log likelihood", log_likelihood, "Under the assumed Σ.", Role.RIVAL),
            Readout("Change in W", float(change), "Relative, on refitting with the assumed Σ."),
        ),
        notes=(*_notes(experiment, fit), *input_note(model)),
        numbers=lambda: {
            "Σᴍʟ": Table(fit.covariance, names, names),
            **({"True Σ": Table(made.factor @ made.factor.T, names, names)} if made else {}),
            "Assumed Σ": Table(factor @ factor.T, names, names),
            "W": Table(W, names, design.features.weight_names),
            "W, refitted": Table(refitted, names, design.features.weight_names),
            "Φ": Table(fit.Phi, design.features.names),
            "T": Table(fit.T, names),
            "R": Table(fit.R, names),
        },
    )


def _pair(settings: OutputsSettings, count: int) -> list[int]:
    first, second = min(settings.first, count - 1), min(settings.second, count - 1)
    return [first, second if second != first else (first + 1) % count]


def _for_all_targets(assumed: Array, deviations: Array, pair: list[int]) -> Array:
    """The Cholesky factor of the whole assumed Σ. Targets not drawn are taken as independent."""
    covariance = np.diag(deviations**2)
    covariance[np.ix_(pair, pair)] = assumed @ assumed.T
    return np.asarray(np.linalg.cholesky(covariance), float)


def _picture(model: Experiment, target: int, weights: Array, made: TwoTargets | None) -> Picture:
    picture = picture_of(changed(model, {"columns.target": target}), weights)
    if made is None:
        return picture
    return replace(picture, columns=None, truth=made.truth(picture.grid)[:, target])


def _cloud(
    fit: JointFit, pair: list[int], names: tuple[str, ...], assumed: Array, made: TwoTargets | None
) -> Cloud:
    residuals, deviations = fit.R[:, pair].T, fit.deviations[pair]
    covariance = fit.covariance[np.ix_(pair, pair)]
    correlation = float(np.clip(covariance[0, 1] / deviations[0] / deviations[1], -1, 1))
    fitted = noise_factor(np.sqrt(covariance.diagonal()), correlation) @ _CIRCLE
    true = (made.factor @ _CIRCLE)[pair] if made else np.empty((2, 0))
    spreads = np.hypot(*assumed.T)
    grips = RADIUS * assumed @ (assumed.T / spreads)
    everything = np.hstack([residuals, true, grips, 3 * deviations[:, None]])
    first, second = (
        Axis.around(f"residual of {names[k]}", -reach, reach, margin=0.1)
        for k, reach in zip(pair, np.abs(everything).max(axis=1), strict=True)
    )
    reach = RADIUS * deviations
    return Cloud(
        (first, second), residuals, fitted, true, assumed @ _CIRCLE, grips, reach, correlation
    )


def _notes(experiment: Experiment, fit: JointFit) -> list[str]:
    notes = []
    if not has_several_targets(experiment):
        where = "at your inputs" if experiment.generator else "on the running example"
        notes.append(f"Your data have one target, so this view makes two {where}: h(x) and cos 2x.")
    if not len(fit.R):
        notes.append("There are no points to fit.")
    elif fit.rank < len(fit.W):
        notes.append("The data do not determine W; these are the smallest weights that fit.")
    if experiment.penalty.kind != "none":
        notes.append("The penalty is left out here: with one, W would depend on Σ.")
    return notes


def _assume_the_best(outcome: Outcome) -> Changes:
    rho = float(np.clip(outcome.result.cloud.correlation, -MOST_CORRELATED, MOST_CORRELATED))
    return OutputsSettings.changes(assumed_rho=rho, first_stretch=1, second_stretch=1)


MODEL = ViewModel(
    settings=OutputsSettings,
    title="Outputs",
    hint="Drag the assumed ellipse: the likelihood changes, and W does not.",
    about=(
        "K targets can share one set of basis functions, each with its own column of weights. "
        "Their noise may be correlated, which shows as a tilted cloud of residuals; each ellipse "
        "lies two standard deviations out. Whatever covariance the likelihood assumes, its "
        "maximum is at the same W, so the fit falls apart into K ordinary ones. The covariance "
        "of highest likelihood is that of the residuals, which is a little smaller than the truth."
    ),
    compute=compute,
    controls=(
        *OutputsSettings.paths("assumed_rho", "rho", "first", "second"),
        "basis.size",
        "generator.count",
    ),
    more=OutputsSettings.paths(
        "first_stretch", "second_stretch", "first_sigma", "second_sigma", "seed"
    ),
    examples=EXAMPLES,
    actions=(Action("Assume Σᴍʟ", "Takes the covariance of the residuals.", _assume_the_best),),
)
