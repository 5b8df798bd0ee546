"""Runs an entry under bubblewrap, where it sees only its own folder and the system, and can change neither."""

import os
import platform
import shutil
import site
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from continental_bots.bot import BadSpec, BotFailure
from continental_bots.competition import seccomp
from continental_bots.competition.limits import LimitedChild, SandboxLimits
from continental_bots.drivers import Driver, host
from continental_bots.drivers.child import ChildDriver, HostDriver
from continental_bots.drivers.interpreter import PYTHON_ENVIRONMENT, python_command
from continental_bots.specs import Spec

HOME = "/entry"
_NOBODY = "65534"
_KIT = ("continental_bots", "continental_protocol", "continental_rules", "continental_table")
_SYSTEM = ("usr", "bin", "sbin", "lib*", "etc/ld.so.cache", "etc/alternatives", "etc/java*", "etc/perl", "etc/python*")
_ENVIRONMENT = {
    "HOME": "/tmp",
    "USER": "entry",
    "LANG": "C.UTF-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    **PYTHON_ENVIRONMENT,
    # Numerical libraries would start a thread for each core.
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS", "GOMAXPROCS"], "1"),
}
_HOW_TO_GET_ONE = (
    "The sandbox needs Linux (or WSL 2) on x86-64 or ARM64, where users may make namespaces, with util-linux and "
    "bubblewrap 0.8 or later: `apt install bubblewrap`. For code that you wrote yourself, --trust does without it"
)


class NoSandbox(Exception):
    """This machine cannot make one. The message says how to get one."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"there is no sandbox, so no entry was run: {cause}. {_HOW_TO_GET_ONE}")


@dataclass(frozen=True)
class Sandbox:
    """Entries can read the `visible` paths, but for the `hidden` folders in them. Make one with `prepare`."""

    bwrap: str
    visible: tuple[Path, ...]
    hidden: tuple[Path, ...]
    node_libraries: Path | None
    limits: SandboxLimits

    @classmethod
    def prepare(
        cls,
        private: Iterable[Path],
        allowed: Iterable[Path],
        node_libraries: Path | None,
        limits: SandboxLimits,
        empty: Path,
    ) -> "Sandbox":
        """Tries it out on the `empty` folder. `private` folders stay unseen wherever they lie. Raises `NoSandbox`."""
        if sys.platform != "linux" or platform.machine() not in seccomp.MACHINES:
            raise NoSandbox(f"this is {platform.system()} on {platform.machine()}")
        if not (bwrap := shutil.which("bwrap")):
            raise NoSandbox("bubblewrap is not installed")
        visible: list[Path] = []
        for path in sorted({*_system_paths(), *(path.resolve() for path in allowed)}):
            if path.exists() and not any(map(path.is_relative_to, visible)):
                visible.append(path)
        hidden = [
            root / folder.resolve().relative_to(root.resolve())
            for folder in private
            for root in visible
            if folder.resolve().is_relative_to(root.resolve())
        ]
        sandbox = cls(bwrap, tuple(visible), tuple(hidden), node_libraries and node_libraries.resolve(), limits)
        child = sandbox._start([sys.executable, "-c", f"import {host.__name__}; print('ready')"], empty, True)
        try:
            is_ready = child.output.read() == b"ready\n"
        finally:
            child.close()
        if not is_ready:
            raise NoSandbox((child.errors.strip().splitlines() or ["bubblewrap failed"])[-1])
        return sandbox

    def driver(self, spec: Spec, timeout: float | None, game_seconds: float | None, own_group: bool) -> Driver:
        """As `Spec.driver`."""
        if spec.bot:
            return spec.driver()

        def inside(word: str) -> str:
            return word.replace(str(spec.folder), HOME)

        kind: type[ChildDriver]
        if source := spec.source:
            path = [folder for folder in sys.path if folder in self._kit_path() or self._shows(Path(folder))]
            source = replace(source, origin=HOME, file=source.file and inside(source.file))
            command, kind = python_command(host.__name__, replace(spec, source=source).job(path)), HostDriver
        elif self._shows(program := Path(spec.command[0])) or program.is_relative_to(spec.folder):
            command, kind = list(map(inside, spec.command)), ChildDriver
        else:
            raise BadSpec(f"{program.name} is outside the sandbox: the organiser can add its folder with --allow")
        try:
            child = self._start(command, spec.folder, own_group)
        except (OSError, ValueError) as error:
            raise BotFailure(f"could not be started: {error}") from None
        return kind(child, timeout, game_seconds)

    def _shows(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self.visible))

    def _kit_path(self) -> list[str]:
        """Where Continental's packages are, if that is a checkout and not the Python installation."""
        return sorted({str(path.parent) for path in _kit_folders() if not self._shows(path.parent)})

    def _start(self, command: Sequence[str], folder: Path, own_group: bool) -> LimitedChild:
        (filter_out, filter_in), (info_out, info_in) = os.pipe(), os.pipe()
        with open(filter_in, "wb") as file:
            file.write(seccomp.program(platform.machine()))
        words = [*self._drop_root(folder), self.bwrap, "--seccomp", str(filter_out), "--info-fd", str(info_in)]
        words += [*self._namespaces(folder), "--", *self._process_limits(), *command]
        programs = [path if path.is_dir() else path.parent for path in self.visible if path.name in ("bin", "node")]
        search = [Path(sys.executable).parent, *programs, "/usr/local/bin", "/usr/bin", "/bin"]
        # bubblewrap's own environment can be read from inside, so it gets no more than the entry does.
        environment = _ENVIRONMENT | {"PATH": os.pathsep.join(dict.fromkeys(map(str, search)))}
        environment["PYTHONPATH"] = os.pathsep.join(self._kit_path())
        try:
            return LimitedChild(
                words, info_out, self.limits, own_group, env=environment, cwd="/", pass_fds=[filter_out, info_in]
            )
        except BaseException:
            os.close(info_out)
            raise
        finally:
            os.close(filter_out)
            os.close(info_in)

    def _namespaces(self, folder: Path) -> list[str]:
        disk = ["--size", str(self.limits.disk_mib * 2**20), "--tmpfs"]
        words = ["--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent", "--new-session"]
        words += ["--hostname", "sandbox", "--proc", "/proc", "--dev", "/dev", *disk, "/tmp", *disk, "/dev/shm"]
        words += _mounts(self.visible)
        for path in self.hidden:
            words += ["--tmpfs", str(path), *_mounts(own for own in _system_paths() if own.is_relative_to(path))]
        words += ["--ro-bind", str(folder), HOME, "--chdir", HOME]
        if self.node_libraries:
            words += ["--ro-bind", str(self.node_libraries), "/node_modules"]
        return words + [word for path in (*self.hidden, "/dev", "/") for word in ("--remount-ro", str(path))]

    def _process_limits(self) -> list[str]:
        limits = self.limits
        # Runtimes set aside more than they touch, so this only stops a process that outruns the checks on the whole.
        data = (limits.memory_mib + 1024) * 2**20
        return ["prlimit", f"--nproc={limits.tasks}", f"--nofile={limits.open_files}", f"--data={data}", "--core=0"]

    def _drop_root(self, folder: Path) -> list[str]:
        """No limit on processes holds for root. Another user may not reach the paths, so they are mounted for it."""
        if sys.platform != "linux" or os.getuid():
            return []
        paths = [*self.visible, folder, *filter(None, [self.node_libraries])]
        paths += [] if self._shows(Path(self.bwrap)) else [Path(self.bwrap).parent.parent]
        words = [self.bwrap, "--die-with-parent", "--bind", "/proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
        words += [*_mounts(paths), "--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--"]
        return [*words, "setpriv", "--reuid", _NOBODY, "--regid", _NOBODY, "--clear-groups", "--inh-caps=-all"]


def _mounts(paths: Iterable[Path]) -> list[str]:
    words, made = [], {Path("/"), Path("/tmp")}
    for path in paths:
        for parent in sorted(set(path.parents) - made):
            words += ["--perms", "0755", "--dir", str(parent)]
        made.update(path.parents)
        words += ["--ro-bind", str(path), str(path)]
    return words


def _kit_folders() -> list[Path]:
    return [Path(import_module(package).__path__[0]) for package in _KIT]


def _system_paths() -> list[Path]:
    """Only the parts of a Python installation that it needs, as its folder may hold more."""
    python = Path(sys.executable)
    linked = python.parent / os.readlink(python) if python.is_symlink() else python
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), linked.parent.parent, python.resolve().parent.parent}
    paths = [path for pattern in _SYSTEM for path in Path("/").glob(pattern)] + _kit_folders()
    paths += [prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    paths += [Path(path) for path in (shutil.which("node"), site.ENABLE_USER_SITE and site.USER_SITE) if path]
    return [path for path in paths if path.exists()]
