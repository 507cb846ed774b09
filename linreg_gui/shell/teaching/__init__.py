"""Connects lessons to the window: moving through scenes, writing them, and presenting them."""

from .lecture import Lecture

__all__ = ["Lecture"]
