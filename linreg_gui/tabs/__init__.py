"""One folder a tab; in it, one folder a view, with its model (no Qt) and its Qt view."""
