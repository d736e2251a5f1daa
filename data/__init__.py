"""What is on disk: the event stores, log files and content packs.

Internal: the formats are public, but not this code.
"""
