"""Reading a log back as a story, a trace or a chart. Nothing here needs a socket."""
