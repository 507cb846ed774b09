"""Starts the window."""

from linreg_gui.shell.launcher import main

if __name__ == "__main__":
    main()
