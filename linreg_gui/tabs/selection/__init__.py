"""Model selection: choosing λ and the basis from the data."""

VIEWS = ("lambda", "models")
