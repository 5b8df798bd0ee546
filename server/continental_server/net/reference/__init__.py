"""The protocol's description as this server gives it: the AsyncAPI document, and a page made from it."""
