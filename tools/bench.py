"""Prints the table of docs/speed.md, and how time and memory grow with the input.

Each figure is the median CPU time, user and system, of several runs, each followed by md5sum on the
same file, whose time is the unit. Peers that are on the PATH run on the same inputs.
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
RUNS = 7
GROWTH_RUNS = 3
# A rival that takes longer than this runs only once.
QUICK_SECONDS = 2
BATCH_SIZE = 200
SNAPSHOTS = 1000


class Work(NamedTuple):
    title: str
    kind: str
    arguments: str
    peers: tuple[str, ...] = ()  # shell pipelines that read the file "input"
    repeat: str = "{}"  # the shell line that a peer's pipeline stands in


TO_SVG = "input -o out.svg"
PERF_PEERS = ("inferno-collapse-perf input | inferno-flamegraph",
              "stackcollapse-perf.pl input | flamegraph.pl")
WORKS = (
    Work("GHC `.prof` to SVG", "ghc_text", TO_SVG,
         ("inferno-collapse-ghcprof --ticks input | inferno-flamegraph",
          "ghc-prof-flamegraph --ticks input -o peer.svg")),
    Work("GHC `-pj` to SVG", "ghc_json", TO_SVG),
    Work("folded stacks to SVG", "folded", TO_SVG,
         ("inferno-flamegraph input", "flamegraph.pl input")),
    Work("`perf script` to SVG", "perf", TO_SVG, PERF_PEERS),
    Work("the same, with no address twice", "perf_unique", TO_SVG, PERF_PEERS),
    Work("eventlog to totals", "eventlog", "timeline input --totals",
         ("ghc-events-analyze --totals input",)),
    Work("eventlog to latencies", "eventlog", "latency " + TO_SVG),
    Work("Chrome trace to SVG", "trace", TO_SVG),
    Work("the same, with `--order time`", "trace", TO_SVG + " --order time"),
    Work("`.hp` to SVG", "heap", "heap " + TO_SVG, ("hp2ps -c < input",)),
)
# Their inputs are small or many, so the unit is that of the folded stacks.
SMALL_WORKS = (
    Work("a 95 KB `.prof` to SVG", "folded", "many/0.prof -o out.svg",
         ("inferno-collapse-ghcprof --ticks many/0.prof | inferno-flamegraph",)),
    Work(f"{BATCH_SIZE} of those to PNG", "folded", "batch many --formats png --out-dir out",
         ('inferno-collapse-ghcprof --ticks "$file" | inferno-flamegraph | rsvg-convert',),
         "for file in many/*; do {}; done"),
    Work(f"{SNAPSHOTS:,} snapshots of 100 KB to SVG", "folded", "heap heaps -o out.svg"),
    Work("the folded stacks as pprof, to a table", "folded", "top input.pb.gz",
         ("go tool pprof -top input.pb.gz", "pprof -top input.pb.gz")),
)
SMALLER_FORMATS = (
    Work("callgrind to SVG", "callgrind", TO_SVG),
    Work("pstats to SVG", "pstats", TO_SVG),
    Work("JFR to SVG", "jfr", TO_SVG),
    Work("bpftrace to SVG", "bpftrace", TO_SVG),
    Work("DTrace to SVG", "dtrace", TO_SVG),
    Work("Firefox profile to SVG", "firefox", TO_SVG),
    Work("`.heapprofile` to SVG", "heapprofile", TO_SVG),
    Work("massif to SVG", "massif", TO_SVG),
)
SHAPES = (
    Work("100,000 frames deep", "deep", TO_SVG),
    Work("a million siblings", "wide", TO_SVG),
)


class Cost(NamedTuple):
    seconds: float
    md5sums: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def run_once(line: str) -> tuple[float, float]:
    quiet = subprocess.DEVNULL
    child = subprocess.Popen(["sh", "-ec", line], stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(status, line)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(line: str, runs: int) -> Cost:
    pairs = [(run_once(line), run_once("md5sum input")[0]) for _ in range(runs)]
    return Cost(statistics.median(run[0] for run, _ in pairs),
                statistics.median(run[0] / max(unit, 1e-6) for run, unit in pairs),
                max(run[1] for run, _ in pairs))


def make_input(kind: str, scale: float) -> str:
    """In a process of its own, since a child's peak memory counts its parent's."""
    writer = HERE / "bench_inputs.py"
    subprocess.run([sys.executable, writer, kind, str(scale), "input"], check=True)
    return f"{os.path.getsize('input') / 1e6:,.0f} MB"


def rival_figure(line: str) -> str:
    """In md5sums, for a peer or another version, which may be slow or lack the command."""
    try:
        cost = measure(line, 1)
        return f"{(measure(line, RUNS) if cost.seconds < QUICK_SECONDS else cost).md5sums:.3g}"
    except subprocess.CalledProcessError:
        return "failed"


def peer_costs(work: Work) -> str:
    results = []
    for pipeline in work.peers:
        programs = [part.split()[0] for part in pipeline.split("|")]
        if all(map(shutil.which, programs)):
            name = "pprof" if programs == ["go"] else " + ".join(programs)
            results.append(f"{name}: {rival_figure(work.repeat.format(pipeline))}")
    return "; ".join(results)


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_work(work: Work, size: str, programs: list[str]) -> None:
    cost = measure(f"{programs[0]} {work.arguments}", RUNS)
    others = [rival_figure(f"{program} {work.arguments}") for program in programs[1:]]
    print_row(work.title, size, f"{cost.mebibytes:.0f} MiB", f"{cost.md5sums:.3g}", *others,
              peer_costs(work))


def print_speed(programs: list[str]) -> None:
    versions = [subprocess.getoutput(f"{program} --version") for program in programs]
    print_row("Work", "Input", "Peak memory", *versions, "Peers")
    print_row("---", "---:", "---:", *["---:"] * len(programs), "---")
    for work in WORKS:
        print_work(work, make_input(work.kind, 1), programs)
    make_input("folded", 1)
    run_once(f"{programs[0]} fold input -o input.pb.gz")
    os.mkdir("many")
    for number in range(BATCH_SIZE):
        shutil.copy(HERE.parent / "samples/interp.prof", f"many/{number}.prof")
    subprocess.run([sys.executable, HERE / "bench_inputs.py", "snapshots", str(SNAPSHOTS), "heaps"],
                   check=True)
    for work in SMALL_WORKS:
        print_work(work, "", programs)


def print_growth(program: str) -> None:
    print_row("Work", "Small", "Ten times as large", "Time", "Memory")
    print_row("---", "---", "---", "---:", "---:")
    for work in WORKS + SMALLER_FORMATS + SHAPES:
        cells, costs = [], []
        for scale in (0.1, 1) if work in SHAPES else (1, 10):
            size = make_input(work.kind, scale)
            costs.append(measure(f"{program} {work.arguments}", GROWTH_RUNS))
            cells.append(str(costs[-1]) if work in SHAPES else f"{size}: {costs[-1]}")
        small, large = costs
        print_row(work.title, *cells, f"{large.seconds / small.seconds:.1f}×",
                  f"{large.mebibytes / small.mebibytes:.1f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--against", action="append", default=[], metavar="PROGRAM",
                        help="another flamefold, to measure beside it")
    parser.add_argument("--growth", action="store_true",
                        help="measure each format at ten times its size instead")
    options = parser.parse_args()
    programs = [shlex.quote(os.path.abspath(path)) for path in [options.program, *options.against]]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if options.growth:
            print_growth(programs[0])
        else:
            print_speed(programs)


if __name__ == "__main__":
    main()
