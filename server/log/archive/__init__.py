"""A whole log at once: verifying, exporting, importing and forking it. It needs no socket."""
