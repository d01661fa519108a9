"""One module for each command. Each defines `command`."""
