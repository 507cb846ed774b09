"""`linreg fit`: a table's fit, by the same steps as in the window. It never imports Qt."""

import json
from argparse import Namespace
from typing import Any

import numpy as np

from core import fit_least_squares, fit_quantile

from ..experiment.changes import changed
from ..experiment.design import design_of
from ..experiment.experiment import Experiment
from ..experiment.fit import Fit, fit_of
from ..experiment.imported import on_table, points_from
from ..experiment.refusal import Refusal
from ..experiment.shared_settings import PLACED_BASES, Basis
from ..experiment.table_units import has_table_units, in_table_units
from ..experiment.text import counted
from .arguments import chosen_columns


def fit(arguments: Namespace) -> str:
    if arguments.quantile is not None and not 0 < arguments.quantile < 1:
        raise Refusal("--quantile: must lie strictly between 0 and 1")
    selection = chosen_columns(arguments)
    experiment = _with_model(on_table(points_from(selection, arguments.file.name)), arguments)
    fitted = _fitted(experiment, arguments.quantile)
    weights = fitted.weights
    if has_table_units(experiment):
        with np.errstate(over="ignore", invalid="ignore"):
            weights = in_table_units(experiment, fitted)
    if not np.isfinite([*weights, fitted.rms]).all():
        raise Refusal("In the table's units the weights overflow. Lower --size, or rescale x.")
    report = {
        "rows": len(experiment.points),
        "dropped": selection.dropped,
        "x": selection.input_names,
        "t": selection.target_names[0],
        "weights": (weights + 0.0).tolist(),  # no negative zeros
        "rms": fitted.rms,
        "notes": [*selection.notes, *fitted.notes, *_notes(experiment, fitted, arguments.quantile)],
    }
    return json.dumps(report, allow_nan=False) if arguments.json else _text(report, experiment)


def _with_model(experiment: Experiment, arguments: Namespace) -> Experiment:
    kind, size, inputs = arguments.basis, arguments.size, len(experiment.points.input_names)
    if inputs > 1 or kind == "columns":
        if (kind, size) not in (("polynomial", 1), ("columns", 1), ("columns", inputs)):
            raise Refusal("A fit on several --x is linear in them: leave out --basis and --size.")
        kind = "columns"
    usual = Basis()
    options: dict[str, dict[str, Any]] = {
        "--basis": {"basis.kind": kind, "basis.bias": not arguments.no_bias},
        "--size": {"basis.size": size},
    }
    for penalty in ("ridge", "lasso"):
        if (lam := getattr(arguments, penalty)) is not None:
            options[f"--{penalty}"] = {"penalty.kind": penalty, "penalty.lam": lam}
    for option, changes in options.items():
        try:
            experiment = changed(experiment, changes)
        except Refusal as refusal:
            raise Refusal(f"{option}: {str(refusal).partition(': ')[2]}") from None
    # Whatever their number, neighbours overlap as much as those that the window starts with.
    return changed(experiment, {"basis.width": usual.width * (usual.size - 1) / max(size - 1, 1)})


def _fitted(experiment: Experiment, quantile: float | None) -> Fit:
    if quantile is None:
        return fit_of(experiment)
    design = design_of(experiment)
    return Fit(design, fit_quantile(design.Phi, design.t, quantile).weights)


def _notes(experiment: Experiment, fitted: Fit, quantile: float | None) -> list[str]:
    design, points, penalty = fitted.design, experiment.points, experiment.penalty
    features, notes = design.features, []
    penalised = penalty.kind != "none" and penalty.lam > 0
    if points.dates:
        notes.append("Dates count as decimal years.")
    if penalised or quantile is not None:  # least squares reports its own rank
        rank = fit_least_squares(design.Phi, design.t).rank
        if rank < len(features):
            notes.append(
                f"The data fix only {rank} of the {len(features)} weights, so the weights are "
                "not determined by the data alone."
            )
    mapping = "each input mapped to [-1, 1]" if features.bias else "each input scaled to at most 1"
    if len(features.inputs) == 1:
        shift, scale = float(features.shift[0]), float(features.scale[0])
        shifted = f"(x {'-' if shift > 0 else '+'} {abs(shift):.15g})" if shift else "x"
        mapping = f"u = {shifted}/{scale:.15g}"
    if not has_table_units(experiment):
        notes.append(
            f"The weights multiply {features.kind} basis functions of {mapping}"
            f"{_placement(fitted)}."
        )
    if penalised:
        which = "these weights"
        if has_table_units(experiment):
            which = f"the weights for {mapping}, which are printed in the table's units"
        notes.append(
            f"The {penalty.kind} penalty applies to {which}."
            + " The bias is not penalised." * features.bias
        )
    return notes


def _placement(fitted: Fit) -> str:
    features = fitted.design.features
    centres = features.arguments.get("centres", ())
    if not len(centres):
        return ""
    width = "width s" if features.kind in PLACED_BASES else "knot spacing"
    return (
        f", with centres spread evenly from u = {centres[0]:.6g} to {centres[-1]:.6g} "
        f"and {width} = {features.arguments['width']:.6g}"
    )


def _text(report: dict[str, Any], experiment: Experiment) -> str:
    basis, inputs = experiment.basis, report["x"]
    terms = [f"{basis.kind} {j}" for j in range(1, basis.size + 1)]
    if basis.kind == "columns":
        terms = list(inputs)
    elif basis.kind == "polynomial":
        terms = [inputs[0] + f"^{j}" * (j > 1) for j in range(1, basis.size + 1)]
    terms = ["bias"] * basis.bias + terms
    width = max(map(len, terms), default=0)
    lines = [
        f"{report['t']} against {', '.join(inputs)}: "
        f"{counted(report['rows'], 'row')} used, {report['dropped']:,} dropped",
        "",
        *(f"  {term:{width}}  {w: .15g}" for term, w in zip(terms, report["weights"], strict=True)),
        "",
        f"RMS error: {report['rms']:.6g}",
        *(f"Note: {note}" for note in report["notes"]),
    ]
    # A column's name must not steer the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
