"""The built-in rulesets, one package each. None imports another."""
