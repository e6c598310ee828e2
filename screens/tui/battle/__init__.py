"""The battle screen: what it draws, and what its keys do."""
