"""The SLA starter content. Its lists and numbers are our own."""
