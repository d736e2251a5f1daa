"""Content packs: from files as people save them to checked content."""
