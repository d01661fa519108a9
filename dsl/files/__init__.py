"""Reading and writing files, and the cache."""
