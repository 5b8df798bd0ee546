"""JSON Schemas for the messages, made from their types and from the docstrings beside them."""
