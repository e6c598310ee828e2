"""Looking ahead from a decision, on the win chance."""
