"""A second engine, made for speed: see docs/bots/search.md.

It is written in the part of Python that numba compiles. `core.compiler` and what imports it need the extra
`learn`. The other modules also run as they stand, which is how `expert` plays without it.
"""
