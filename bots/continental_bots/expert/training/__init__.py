"""Trains `expert`'s network: see docs/expert.md. It needs the extra `learn`."""
