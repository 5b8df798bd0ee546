"""The way to Redis, which knows nothing of cards: one server, Sentinel or Cluster, or a child of our own."""
