"""The starter packs. A ruleset lists the folders here that make up its own."""
