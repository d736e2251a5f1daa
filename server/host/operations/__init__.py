"""An `Operation` in any module here is offered to the host's connection and the command line."""
