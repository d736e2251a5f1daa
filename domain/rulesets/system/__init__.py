"""The ruleset that reads its rules from a pack's `system.yml`.

See docs/authors/system-reference.md.
"""
