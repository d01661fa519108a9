"""The figures of a run as one HTML page that needs no other file."""
