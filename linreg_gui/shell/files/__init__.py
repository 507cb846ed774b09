"""Opening, importing, saving and recovering the user's work."""

from .files import Files

__all__ = ["Files"]
