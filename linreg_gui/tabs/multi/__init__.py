"""Many inputs & outputs."""

VIEWS = ()
