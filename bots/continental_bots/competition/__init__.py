"""A match between bots that were handed in, and that nobody trusts: see docs/bots/competitions.md."""
