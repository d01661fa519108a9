"""The second opinion on a run of random play: what the solver proves, and how `strong` fares."""
