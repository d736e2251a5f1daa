"""TCP, HTTP and WebSocket. The websockets library parses and writes; this package does the I/O."""
