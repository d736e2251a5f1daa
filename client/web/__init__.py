"""The browser client: ES modules that draw views and send commands, and hold no rules."""
