"""What both engines share: the interface, the state, and how a player sees it."""
