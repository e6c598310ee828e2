"""The page of every scene but the battle."""
