"""The folders that a server gives to browsers: the web table, and the JavaScript SDK that it is built on."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

PAGE = _PACKAGE / "static"
# A wheel carries the SDK inside this package. A checkout has it in clients/js alone.
SDK = _PACKAGE / "sdk" if (_PACKAGE / "sdk").is_dir() else _PACKAGE.parents[1] / "js" / "src"
