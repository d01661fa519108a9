"""The reference interpreter: the readable definition of what a variant means."""
