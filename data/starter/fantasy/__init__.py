"""Content for the rulesets that count in gold."""
