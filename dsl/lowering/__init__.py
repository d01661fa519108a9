"""From a checked variant to the core."""

from ..checker import Examples, lower, lower_example

__all__ = ["Examples", "lower", "lower_example"]
