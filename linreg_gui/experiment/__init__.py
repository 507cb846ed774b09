"""What the user works on, and its files. No Qt here."""
