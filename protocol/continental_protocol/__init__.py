"""The wire protocol (docs/protocol.md): typed messages, codecs, errors and the client-side mirror."""
