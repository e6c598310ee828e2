"""Episodes, and the scenes other than battles. The battle's rules know nothing of these."""
