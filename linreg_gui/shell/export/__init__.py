"""The export formats. Each is written once, for the Export menu and for `linreg export`."""
