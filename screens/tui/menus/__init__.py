"""The orders on offer, in words and with odds, for the app and plain mode alike."""
