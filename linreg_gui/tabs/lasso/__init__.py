"""Ridge & lasso: penalties on the weights."""

VIEWS = ()
