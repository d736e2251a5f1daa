"""What every game concept is built from: state, commands, events, views and content."""
