"""A referee for game records. The package holds a command, and has nothing to import."""
