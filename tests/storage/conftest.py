from tests.server.conftest import peers

__all__ = ["peers"]
