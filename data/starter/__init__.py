"""The starter packs: what all rulesets share, and a folder for each."""
