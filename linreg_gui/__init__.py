"""Linear Regression Lab: the window and the commands."""
