"""What goes wrong on the client's side. A command that the server turns down raises `Refused`."""


class ClientError(Exception):
    """The base of this package's errors. Each one's text is a line fit to show to a person."""


class BadAddress(ClientError, ValueError):
    """The text names no server, or no table where one is needed."""


class CannotConnect(ClientError):
    """The first attempt failed, or the server stayed away for longer than the client's `patience`."""


class OutcomeUnknown(ClientError):
    """A command that is not safe to repeat got no answer. It may or may not have been carried out."""


class Closed(ClientError):
    """The client was closed, or the table left."""
