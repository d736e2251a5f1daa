"""What is on disk: the event stores, log files and content packs."""
