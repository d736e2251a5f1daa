"""What every game feature is built from: state, commands, events, views and content."""
