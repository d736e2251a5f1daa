"""The terminal client. It holds no rules: it sends lines, and draws entries and views."""
