"""Ridge & lasso: penalties on the weights."""

VIEWS = ("path", "penalty", "solvers")
