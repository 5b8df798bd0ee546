"""Version 1 of the log and of records. It is released, so nothing here may change.

Each struct is the stored shape of the engine's struct of the same name, and shares no type with the engine.
"""
