"""What people use. Each tool stands on the machine, the session and the typed tree."""
