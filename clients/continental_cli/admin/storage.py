"""The admin commands about the storage as a whole."""

import time

import typer

from continental_cli.admin.console import Console, YesOption, when


def status(console: Console) -> None:
    """Show what is stored, and whether all is well.

    The exit status is 1 if something is not.
    """
    from continental_server.app.admin.status import status

    found = console.run(status)
    limit, free = found.redis_memory_limit_bytes, found.disk_free_bytes
    rows = {
        "Version": found.version,
        "Server": {True: "running", False: "stopped", None: None}[found.server_running],
        "Redis memory": _size(found.redis_memory_bytes) + (f" of {_size(limit)}" if limit else ""),
        "Free disk": None if free is None else _size(free),
        "Archive": found.archive or "none",
        "Unfinished tables": f"{found.unfinished_tables:,}",
        "Finished games": f"{found.finished_games:,}",
        "Unsettled games": f"{found.unsettled_games:,}",
        "Players": f"{found.players:,}",
        "Newest backup": _age(found.backup_at) if found.backup_at else "none yet" if found.backups_kept else None,
    }
    verdict = [f"Problem: {problem}." for problem in found.problems] or ["All is well."]
    console.show(found, *(f"{name:19}{value}" for name, value in rows.items() if value), *verdict)
    raise typer.Exit(1 if found.problems else 0)


def forget_archive(console: Console, yes: YesOption = False) -> None:
    """Go on without an archive that is lost.

    The games that only it had are gone for good. Their scores stay in the players' lists.
    """
    from continental_server.app.admin import lost_archive

    def question() -> str:
        lost, where = console.run(lost_archive.foresee).lost, console.settings.archive_location
        return f"The archive is not at {where}. Give up the games that only it has ({lost:,}), even if it turns up?"

    console.confirm(yes, question)
    loss = console.run(lost_archive.forget)
    console.show(
        loss,
        f"Forgot the archive. Games lost: {loss.lost:,}. Games that Redis still had: {loss.kept:,}.",
        "The next server to start begins a new archive.",
    )


def _size(count: int) -> str:
    return f"{count / 2**30:,.1f} GiB" if count >= 2**30 else f"{count / 2**20:,.1f} MiB"


def _age(at: int) -> str:
    hours = (time.time() - at / 1000) / 3600
    return f"{when(at)}, " + (f"{hours:.1f} hours old" if hours < 48 else f"{hours / 24:.0f} days old")
