"""Two weights: where the error's ellipses meet the penalty's contour."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Mask
from core.hessian import hessian_spectrum
from core.lasso import first_knot
from core.penalty import minimise_penalised

from ....experiment.axis import Axis
from ....experiment.bowl import Bowl, plane_axes
from ....experiment.design import Design, as_straight_line, design_of
from ....experiment.experiment import Experiment
from ....experiment.fit import Fit, fit_design
from ....experiment.memory import remembered
from ....experiment.picture import Picture, picture_of
from ....experiment.refusal import Refusal
from ....experiment.result import Readout, Result, Role, Table
from ....experiment.wording import DESIGN, T, W, input_note, line_formulas, penalty_term
from ...model import Action, ViewModel
from ...tables import weight_table
from .examples import EXAMPLES
from .settings import PenaltySettings
from .shapes import Shrinkage, penalty_contour, shrinkage_of
from .trail import Contacts, Trail, contacts_on, trail_of

RINGS = 7
MOST_DECADES = 250  # of a penalty, leaving room below overflow for its slope


@dataclass(frozen=True, kw_only=True)
class PenaltyResult(Result):
    axes: tuple[Axis, Axis]
    optimum: Array
    weights: Array
    # Each is w₀ and w₁ around closed curves.
    rings: tuple[Array, Array]
    touching: tuple[Array, Array]
    contour: tuple[Array, Array]
    trail: Trail
    contacts: Contacts
    shrinkage: Shrinkage
    # The weights that the shrinkage function describes exactly.
    shrunk: Mask
    picture: Picture
    unpenalised_line: Array


@remembered
def _curvature(design: Design) -> tuple[Array, Array]:
    spectrum = hessian_spectrum(design.Phi)
    return spectrum.eigenvalues, spectrum.eigenvectors


def compute(experiment: Experiment, settings: PenaltySettings) -> PenaltyResult:
    line, lam, q = as_straight_line(experiment), experiment.penalty.lam, settings.q
    design = design_of(line)
    fit, penalised = fit_design(design), design.penalised
    a = fit.weights if settings.optimum is None else np.array(settings.optimum)
    bowl = Bowl(a, *((np.ones(2), np.eye(2)) if settings.orthonormal else _curvature(design)))
    root = (bowl.eigenvectors * np.sqrt(bowl.eigenvalues)).T
    hessian, size = root.T @ root, float(np.abs(a[penalised]).max()) or experiment.t_spread
    if math.log10(max(lam, 1)) + q * math.log10(size) > MOST_DECADES:
        raise Refusal("The penalty is too large to work out. Lower λ or q.")
    minimum = minimise_penalised(hessian, a, lam, q, penalised=penalised)
    w = minimum.weights
    corners = np.where(penalised, [[-size], [size]], a)
    trail = trail_of(tuple(map(tuple, hessian)), tuple(a), q, not penalised[0])
    axes = plane_axes(a + 0.5 * a * penalised, w, corners, trail.weights, margin=0.06)
    rim = max(bowl.eigenvalues[0], bowl.eigenvalues[1] / 100) * (2.2 * size) ** 2 / 2
    error = float(bowl.height(w))
    readouts = (
        Readout("w₀", float(w[0]), "The intercept at the global minimum.", Role.FIT),
        Readout("w₁", float(w[1]), "The slope at the global minimum.", Role.FIT),
        Readout("Extra error", error, "What the penalty gives up in fit.", Role.OPTIMUM),
        Readout(
            "Penalty",
            lam / 2 * float((np.abs(w[penalised]) ** q).sum()),
            "What the weights cost.",
            Role.RIVAL,
        ),
    )
    return PenaltyResult(
        axes=axes,
        optimum=a,
        weights=w,
        rings=bowl.contours(rim * (np.arange(1, RINGS + 1) / RINGS) ** 2),
        touching=bowl.contours([error]),
        contour=penalty_contour(w, q, penalised, axes[0]),
        trail=trail,
        contacts=contacts_on(trail, w, bowl, q, penalised, axes[0]),
        shrinkage=shrinkage_of(lam, q, 1.5 * size),
        shrunk=penalised & settings.orthonormal,
        picture=picture_of(line, w),
        unpenalised_line=design.grid_rows @ a,
        formulas=(*line_formulas(line), _objective(line, settings)),
        readouts=readouts,
        notes=(*fit.notes, *_notes(settings, penalised), *input_note(line)),
        marks={"penalty.lam": {"lasso's λ₀": first_knot(root, root @ a, penalised=penalised)}},
        numbers=lambda: {
            "Weights": weight_table(
                line, {"unpenalised a": Fit(design, a), "penalised w": Fit(design, w)}, ("w₀", "w₁")
            ),
            "Other λ": Table(np.column_stack([trail.lambdas, trail.weights]), ("λ", "w₀", "w₁")),
            "ΦᵀΦ": Table(hessian, design.features.names, design.features.names),
            "Minimum": Table.of_values({"E": minimum.objective}),
        },
    )


def _objective(line: Experiment, settings: PenaltySettings) -> str:
    offset = rf"({W}-\mathbf{{a}})"
    curvature = "" if settings.orthonormal else f"{DESIGN}{T}{DESIGN}"
    return rf"E=\frac{{1}}{{2}}{offset}{T}{curvature}{offset}+{penalty_term(line, '^q')}"


def _notes(settings: PenaltySettings, penalised: Mask) -> list[str]:
    notes = []
    if settings.optimum is not None:
        notes.append("The optimum a is placed by hand, as if the targets lay along its line.")
    if not penalised[0]:
        notes.append("The bias is free, so the penalty's contour is a pair of lines.")
    return notes


MODEL = ViewModel(
    settings=PenaltySettings,
    title="Penalty",
    hint="Raise λ, drag a, change q. A corner catches the ellipse, and a weight becomes 0.",
    about=(
        "This view fits its own straight line, so that both weights can be seen. The error grows "
        "in ellipses around the unpenalised optimum a; the penalty grows around the origin. Their "
        "sum is least where two contours touch. For q ≤ 1 the penalty's contour has corners on "
        "the axes, where a weight is exactly zero. Below 1 there can be several local minima, and "
        "the global one is shown. The small dots are the minima for other values of λ; while λ is "
        "small, two of them show their contours. With orthonormal columns each weight shrinks by "
        "itself, along the curve on the right."
    ),
    compute=compute,
    controls=("penalty.lam", "lasso.penalty.q", "lasso.penalty.orthonormal", "penalty.bias"),
    examples=EXAMPLES,
    actions=(
        Action(
            "Return a to the data",
            "Puts the optimum back at the least-squares line.",
            lambda _: PenaltySettings.changes(optimum=None),
            lambda e: PenaltySettings.chosen(e, "optimum") is not None,
        ),
    ),
)
