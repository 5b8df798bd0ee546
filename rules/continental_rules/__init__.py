"""The game of Continental: pure, free of I/O, and driven by one `RuleSet` value.

Section numbers in this package refer to docs/play/rules.md.
"""
