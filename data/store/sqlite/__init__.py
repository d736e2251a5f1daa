"""The embedded store: one file, one writing process, any number of readers."""
