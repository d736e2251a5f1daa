"""Heroes, monsters and bystanders: how they arrive, suffer and recover."""
