"""The main window, the commands, and what connects the views to files and threads."""
