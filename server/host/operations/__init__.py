"""An `Operation` in any module here is offered on the host's socket and to the command line."""
