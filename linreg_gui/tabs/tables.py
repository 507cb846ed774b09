"""Named arrays that several views put in the Numbers drawer."""

from collections.abc import Mapping, Sequence

import numpy as np

from ..experiment.design import shown_input
from ..experiment.experiment import Experiment
from ..experiment.fit import Fit
from ..experiment.result import Table
from ..experiment.table_units import has_table_units, in_table_units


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
    return {
        "Points": Table(points.values, (x_name, t_name, "fit y", "residual")),
        "Φ": Table(design.Phi, names),
        "ΦᵀΦ": Table(design.Phi.T @ design.Phi, names, names),
        "Φᵀt": Table.of({"Φᵀt": design.t @ design.Phi}, names),
    }
