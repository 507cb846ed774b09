"""Named arrays that several views put in the Numbers drawer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from core.arrays import Array

from ..experiment.design import shown_input
from ..experiment.experiment import Experiment
from ..experiment.fit import Fit
from ..experiment.refusal import Refusal
from ..experiment.result import Table
from ..experiment.table_units import has_table_units, in_table_units, unmapped_rows


def weight_table(experiment: Experiment, fits: Mapping[str, Fit], names: Sequence[str]) -> Table:
    """Each fit's weights as displayed and, where that means something, in the table's units."""
    columns = {name: fit.weights for name, fit in fits.items()}
    if not (experiment.frame.mapped and has_table_units(experiment)):
        return Table.of(columns, names)
    for name, fit in fits.items():
        if np.isfinite(fit.weights).all():
            whose = f"{name} " * (len(fits) > 1)
            columns[f"{whose}in the table's units"] = in_table_units(experiment, fit)
    # Centring the columns gives a constant term even to a model without a bias.
    rows = ("constant", *names)[-max(map(len, columns.values())) :] if len(names) else ()
    return Table.of(
        {name: np.append(np.nan, w)[len(w) + 1 - len(rows) :] for name, w in columns.items()}, rows
    )


def design_tables(experiment: Experiment, fit: Fit) -> dict[str, Table]:
    """The points and the normal equations, to check against a calculation by hand."""
    design, names = fit.design, fit.design.features.names
    points = Table.of(
        {"x": design.x, "t": design.targets, "y": fit.predictions, "t − y": fit.residuals}
    )
    x_name = experiment.points.input_names[shown_input(experiment)]
    t_name = experiment.points.target_names[experiment.columns.target]
    tables = {"Points": Table(points.values, (x_name, t_name, "fit y", "residual"))}
    tables |= _normal_equations(design.Phi, design.t, names, "")
    if experiment.frame.mapped and has_table_units(experiment):
        with suppress(Refusal):  # high powers of a large x
            plain = unmapped_rows(experiment, design)
            tables |= _normal_equations(plain, design.targets, names, ", table's units")
    return tables


def _normal_equations(Phi: Array, t: Array, names: Sequence[str], units: str) -> dict[str, Table]:
    return {
        f"Φ{units}": Table(Phi, names),
        f"ΦᵀΦ{units}": Table(Phi.T @ Phi, names, names),
        f"Φᵀt{units}": Table.of({"Φᵀt": t @ Phi}, names),
    }
