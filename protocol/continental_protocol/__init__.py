"""The wire protocol (docs/clients/protocol.md): typed messages, codecs, errors and the client-side mirror."""
