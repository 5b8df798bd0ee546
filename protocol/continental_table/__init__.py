"""A table as a pure fold of its log: seats, prompts and clocks around a game.

The server, the simulator and the verifier of records all run this one fold.
"""
