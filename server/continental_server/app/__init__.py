"""Start-up, workers, and the wiring of a node."""
