"""Measurements of the server and of its peers. `python -m benchmarks --help` lists them."""
