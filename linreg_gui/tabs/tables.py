"""Named arrays that several views put in the Numbers drawer."""

from ..experiment.design import shown_input
from ..experiment.experiment import Experiment
from ..experiment.fit import Fit
from ..experiment.result import Table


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
