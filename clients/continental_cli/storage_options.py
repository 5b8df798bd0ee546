"""The options that say where a server keeps its games, for every command that needs to know."""

from pathlib import Path
from typing import Annotated, Any

import typer
from platformdirs import user_data_path

from continental_server.runtime.settings import Settings


def option(variable: str, text: str, **more: Any) -> Any:
    """An option that an environment variable can give instead."""
    return typer.Option(envvar=f"CONTINENTAL_{variable}", help=text, **more)


DataDirOption = Annotated[Path | None, option("DATA_DIR", "Where the server keeps its games.", metavar="DIR")]
RedisUrlOption = Annotated[str | None, option("REDIS_URL", "Use this Redis, and run none.", metavar="URL")]
ArchiveOption = Annotated[
    str | None, option("ARCHIVE", "The folder or s3:// bucket that keeps games for good.", metavar="URL")
]


def storage_settings(data_dir: Path | None, redis_url: str | None, archive: str | None) -> Settings:
    """Settings with this storage, and the defaults for all else."""
    folder = data_dir or user_data_path("continental")
    return Settings(folder, redis_url=redis_url, archive=archive)
