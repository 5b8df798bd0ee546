"""How the house bots think. The levels share this code and differ in their weights.

It works on the core's `Game`, and chooses among the moves listed there. `answering` runs it as plain Python, for a
view and a prompt, and the compiled core runs the same code.
"""
