"""Runs tables: the table service, rooms, the umpire, the audience and settling."""
