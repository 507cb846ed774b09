"""Data files that ship with the application."""

from pathlib import Path


def resource(name: str) -> Path:
    """Where a shipped file or folder lies, in a checkout, a wheel or a bundle."""
    return Path(__file__).parent / name
