"""Trains `expert`'s network: see docs/bots/expert.md. It needs the extra `learn`."""
