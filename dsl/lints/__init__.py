"""Rules that are well typed, but probably not what their author meant."""
