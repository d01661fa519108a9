"""Playing many games, to learn what a variant is like."""
