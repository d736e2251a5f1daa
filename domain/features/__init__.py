"""One folder for each feature, with its commands, events, sentences and view."""
