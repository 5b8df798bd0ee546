"""How the house bots think. The levels share this code and differ in their weights."""
