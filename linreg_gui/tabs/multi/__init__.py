"""Many inputs & outputs."""

VIEWS = ("inputs", "features", "outputs")
