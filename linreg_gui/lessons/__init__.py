"""Lectures and exercise sheets. Both are lists of scenes."""
