from tests.server.conftest import limited, peers

__all__ = ["limited", "peers"]
