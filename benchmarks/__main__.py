"""Measures the server on loopback, and prints the figures as Markdown."""

import argparse
import dataclasses
import json
import os
import resource
import shutil
import sys
import time
from pathlib import Path

from benchmarks import cost, crowd, fairness, fsync, growth, page, scale, spread, watchers
from benchmarks.report import Report
from benchmarks.servers import others_cpu_seconds
from benchmarks.settings import Failure, Settings
from continental_protocol.codecs import CODECS

PARTS = {
    part.__name__.rpartition(".")[2]: part
    for part in (cost, spread, fsync, scale, crowd, fairness, growth, watchers, page)
}


def _parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:10}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="the parts to run (default: all)")
    parser.add_argument("--quick", action="store_true", help="small and brief: shows only that each part works")
    parser.add_argument("--only-us", action="store_true", help="leave out the peers, which need node and npm")
    parser.add_argument("--codec", choices=[codec.name for codec in CODECS.values()], default="msgpack")
    parser.add_argument("--also", metavar="PROGRAM", help="cost, page: another `continental`, side by side")
    parser.add_argument("--connections", type=int, metavar="N", help="crowd: how many (default: 50000)")
    parser.add_argument("--repeat", type=int, default=1, metavar="N", help="take medians of N, or run fairness N times")
    parser.add_argument("--seconds", type=float, metavar="S", help="the length of one measurement (default: 10)")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures to this file")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="scale: draw latency against load as SVG")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}; choose from {', '.join(PARTS)}")
    if arguments.repeat < 1 or not (arguments.seconds is None or 0 < arguments.seconds <= 600):
        parser.error("--repeat must be at least 1, and --seconds above 0 and at most 600")
    if arguments.connections is not None and not 100 <= arguments.connections <= 1_000_000:
        parser.error("--connections must be from 100 to 1000000")
    if arguments.also and not shutil.which(arguments.also):
        parser.error(f"cannot run {arguments.also}: name the `continental` program of another installation")
    for path in (arguments.json, arguments.plot):
        if path and (path.is_dir() or not path.parent.is_dir()):
            parser.error(f"cannot write {path}: name a file in a folder that exists")
    if sys.platform != "linux":
        parser.error("the benchmarks read other processes' CPU clocks, which needs Linux")
    return arguments


def main() -> None:
    arguments = _parse()
    settings = Settings(
        quick=arguments.quick,
        codec=CODECS[f"continental.v1.{arguments.codec}"],
        peers=not arguments.only_us,
        repeat=arguments.repeat,
        seconds=arguments.seconds or (0.3 if arguments.quick else 10),
        plot=arguments.plot,
        also=arguments.also,
        connections=arguments.connections,
    )
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    figures: dict[str, list[Report]] = {}
    for name in arguments.parts or PARTS:
        began, others = time.monotonic(), others_cpu_seconds()
        try:
            figures[name] = PARTS[name].run(settings)
        except (Failure, OSError) as failure:
            sys.exit(f"{name} failed: {str(failure) or 'the server did not answer in time'}")
        except KeyboardInterrupt:
            sys.exit(130)
        cores = max(0, others_cpu_seconds() - others) / (time.monotonic() - began)
        figures[name][-1].notes.append(f"Meanwhile, other programs used {cores:.1f} of {os.cpu_count()} cores.")
        print(*figures[name], sep="\n", flush=True)
        if arguments.json:
            text = json.dumps(figures, default=dataclasses.asdict, indent=2, ensure_ascii=False)
            arguments.json.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
