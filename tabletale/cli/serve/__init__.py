"""`tabletale serve`: the server, until it is told to stop."""
