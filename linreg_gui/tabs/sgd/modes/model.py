"""Gradient descent on the whole model, one eigenvector of the Hessian at a time."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.design import Design, design_of
from ....experiment.experiment import Experiment
from ....experiment.picture import Picture, picture_of
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.wording import DESIGN, T, W, input_note, mapping_formula
from ...model import ViewModel
from ..runs import Trained, trained, weights_at
from ..steps import Run, decay_of
from .examples import EXAMPLES
from .settings import ModesSettings
from .spectrum import (
    HOPELESS,
    Spectrum,
    mode_names,
    spectrum_of,
    steps_text,
    unstandardised_eigenvalues,
)


@dataclass(frozen=True)
class Flattest:
    """The eigenvector u₁ of the smallest eigenvalue. Several inputs give it no curve."""

    axes: tuple[Axis, Axis]
    vector: Array
    # u₁ⱼφⱼ(x), a row each, and their sum.
    parts: Array | None
    curve: Array | None


@dataclass(frozen=True, kw_only=True)
class ModesResult(Result):
    spectrum: Spectrum
    # |uᵢᵀ(w − w*)|, at the start and at the playhead.
    first_offsets: Array
    offsets: Array
    offset_axes: tuple[Axis, Axis]
    flattest: Flattest
    picture: Picture
    best_curve: Array | None
    # Of the points, in one batch.
    batch_share: float


def compute(experiment: Experiment, settings: ModesSettings) -> ModesResult:
    design, lam = design_of(experiment), decay_of(experiment, settings)
    run = trained(design, Run.within(settings), lam)
    hessian, (count, size) = run.hessian, design.Phi.shape
    step = int(run.end_of(settings.step_within(run.epochs)))  # the playhead counts epochs
    share = min(settings.batch / max(count, 1), 1.0)
    rate = settings.eta * share
    slowest = float(hessian.steps(rate)[0]) if size else np.nan
    lifted = lam or design.features.standard
    first_offsets = np.abs(run.offsets(0))
    top = 3 * float(first_offsets.max(initial=0)) or 1.0
    picture = picture_of(experiment, run.descent.path[step])
    return ModesResult(
        spectrum=spectrum_of(hessian, rate, unstandardised_eigenvalues(design) if lifted else None),
        first_offsets=first_offsets,
        offsets=np.abs(run.offsets(step)),
        offset_axes=(
            Axis.of_names("", mode_names(size)),
            Axis("|uᵢᵀ(w − w*)|", top / 5e4, top, "log"),
        ),
        flattest=_flattest(design, run, picture.x_axis),
        picture=picture,
        best_curve=design.grid_rows @ run.optimum.weights if design.has_curve and count else None,
        batch_share=share,
        last_step=run.epochs,
        formulas=(*_formulas(design, lam, share), *mapping_formula(experiment)),
        readouts=(
            Readout("Distance ‖w − w*‖", float(run.distance(step)), colour=Role.FIT),
            Readout("Error above least", float(run.excess_error(step)), "E(w) − E(w*)."),
            Readout(
                "Condition",
                hessian.condition,
                "The largest eigenvalue over the smallest.",
                rough=True,
            ),
            Readout(
                "Flattest: steps", slowest, "The updates that make u₁ e times smaller.", rough=True
            ),
            Readout("Batch limit 2/λₘₐₓ", hessian.batch_limit, "The largest stable η."),
        ),
        notes=(
            *run.divergence_note,
            *_factor_note(run, slowest, share, settings),
            *run.optimum.notes,
            *input_note(experiment),
        ),
        marks={"sgd.modes.eta": run.eta_marks},
        numbers=lambda: {
            "Modes": _mode_table(run, step, settings.eta, share),
            "Each epoch": _epoch_table(run),
            "Weights": weights_at(experiment, run, step),
            "Eigenvectors": Table(
                hessian.eigenvectors, mode_names(size), design.features.weight_names
            ),
        },
    )


def _flattest(design: Design, run: Trained, x_axis: Axis) -> Flattest:
    vector = run.hessian.eigenvectors[:, :1].ravel()
    if not design.has_curve:
        axes = Axis.of_names("", design.features.weight_names), Axis.around("u₁", 0, vector)
        return Flattest(axes, vector, None, None)
    parts = (design.grid_rows * vector).T
    curve = parts.sum(axis=0)
    return Flattest((x_axis, Axis.around("u₁ᵀφ(x)", 0, parts, curve)), vector, parts, curve)


def _factor_note(
    run: Trained, slowest: float, share: float, settings: ModesSettings
) -> tuple[str, ...]:
    if run.descent.diverged:
        note = "Every factor is stable on average, but single batches overshoot."
        return (note,) if settings.eta * share < run.hessian.batch_limit else ()
    if HOPELESS <= slowest < np.inf:
        return (
            f"Waiting is hopeless: u₁ needs {steps_text(slowest)} to become e times smaller. "
            "It hardly changes the curve, so the fit can still be good.",
        )
    if settings.tau0:
        return ("The factors are the first update's, on average. As η decays, every mode slows.",)
    return ("With small batches, the factors hold only on average.",) if share < 1 else ()


def _formulas(design: Design, lam: float, share: float) -> tuple[str, ...]:
    u, rate = r"\mathbf{u}_i", r"\eta" if share == 1 else r"\eta\frac{|b|}{N}"
    hessian, curvature = f"{DESIGN}{T}{DESIGN}", r"\lambda_i"
    if lam and design.penalised.all():
        curvature = r"(\lambda_i+\lambda)"
    elif lam:  # a free bias turns the eigenvectors, so λ is not simply added
        hessian = rf"({hessian}+\lambda\,\mathrm{{diag}}(0,1,\ldots,1))"
    return (
        rf"{hessian}\,{u}=\lambda_i{u}",
        rf"{u}{T}({W}-{W}^*)\propto f_i^{{\tau}}",
        rf"f_i=1-{rate}\,{curvature}",
        r"\mathrm{steps}={-1}/\ln|f_i|",
    )


def _epoch_table(run: Trained) -> Table:
    epochs = np.arange(run.epochs + 1)
    ends = run.end_of(epochs)
    return Table.of(
        {"epoch": epochs, "distance": run.distance(ends), "E − E*": run.excess_error(ends)}
    )


def _mode_table(run: Trained, step: int, eta: float, share: float) -> Table:
    hessian = run.hessian
    columns = {
        "eigenvalue": hessian.eigenvalues,
        "batch factor": hessian.factors(eta),
        "batch steps": hessian.steps(eta),
    }
    if share < 1:
        columns["mean factor"] = hessian.factors(eta * share)
        columns["updates"] = hessian.steps(eta * share)
    columns |= {"at the start": run.offsets(0), "now": run.offsets(step)}
    return Table.of(columns, mode_names(len(hessian.eigenvalues)))


MODEL = ViewModel(
    settings=ModesSettings,
    title="Modes",
    hint="Press play: steep modes vanish, flat ones stay. Then standardise, or add weight decay.",
    about=(
        "Along each eigenvector of the Hessian, the error is a parabola of its own, and a batch "
        "step multiplies the distance to its bottom by a fixed factor. The steepest mode limits η, "
        "and the flattest then sets the wait. A flat mode is a mix of basis functions that nearly "
        "cancel at the data, so the curve looks right long before the weights are. With smaller "
        "batches the factors hold on average. Standardising and weight decay lift the valley."
    ),
    compute=compute,
    controls=(
        "sgd.modes.eta",
        "sgd.modes.epochs",
        "basis.width",
        "basis.standardised",
        "sgd.modes.weight_decay",
        "penalty.lam",
    ),
    more=ModesSettings.paths("batch", "tau0", "seed"),
    examples=EXAMPLES,
    step_name="Epoch",
)
