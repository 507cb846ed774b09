"""Themed pyqtgraph panels that the views share."""
