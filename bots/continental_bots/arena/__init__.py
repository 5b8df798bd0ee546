"""Many games between the same bots, on all cores, with statistics: see docs/bots/arena.md."""
