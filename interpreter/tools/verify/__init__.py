"""The checks that play: examples, random games and the conformance suite."""
