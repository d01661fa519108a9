"""Keeping users' files working when the built-in games change, by reading them against old ones."""
