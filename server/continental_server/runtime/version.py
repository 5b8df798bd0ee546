"""The number of this release."""

from importlib import metadata

VERSION = metadata.version("continental-rummy")
