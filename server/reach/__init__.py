"""How friends reach a server on the GM's laptop: over the local network, or through a tunnel."""
