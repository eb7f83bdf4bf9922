"""Prints the tables of docs/speed.md: bench.py PROGRAM [speed] [growth].

Each figure is the median CPU time, user and system, of several runs, each followed by md5sum on the
same file, whose time is the unit. Peers that are on the PATH run on the same inputs.
"""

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
PEER_RUNS = 1
BATCH_SIZE = 200
SNAPSHOTS = 1000


class Work(NamedTuple):
    title: str
    kind: str
    arguments: str
    peers: tuple[str, ...] = ()  # shell pipelines that read the file "input"


TO_SVG = "input -o out.svg"
WORKS = (
    Work("GHC `.prof` to SVG", "ghc_text", TO_SVG,
         ("inferno-collapse-ghcprof --ticks input | inferno-flamegraph",
          "ghc-prof-flamegraph --ticks input -o peer.svg")),
    Work("GHC `-pj` to SVG", "ghc_json", TO_SVG),
    Work("folded stacks to SVG", "folded", TO_SVG,
         ("inferno-flamegraph input", "flamegraph.pl input")),
    Work("`perf script` to SVG", "perf", TO_SVG,
         ("inferno-collapse-perf input | inferno-flamegraph",
          "stackcollapse-perf.pl input | flamegraph.pl")),
    Work("eventlog to totals", "eventlog", "timeline input --totals",
         ("ghc-events-analyze --totals input",)),
    Work("eventlog to latencies", "eventlog", "latency " + TO_SVG),
    Work("Chrome trace to SVG", "trace", TO_SVG),
    Work("`.hp` to SVG", "heap", "heap " + TO_SVG, ("hp2ps -c < input",)),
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


def peer_costs(pipelines: tuple[str, ...], repeat: str = "{}") -> str:
    results = []
    for pipeline in pipelines:
        programs = [part.split()[0] for part in pipeline.split("|")]
        if not all(map(shutil.which, programs)):
            continue
        try:
            cost = measure(repeat.format(pipeline), PEER_RUNS)
            results.append(f"{' + '.join(programs)}: {cost.md5sums:.1f} ({cost})")
        except subprocess.CalledProcessError:
            results.append(f"{' + '.join(programs)}: failed")
    return "; ".join(results) or "none found"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_speed(program: str) -> None:
    print_row("Work", "Input", "md5sums", "CPU time, peak memory", "Peers, in md5sums")
    print_row("---", "---:", "---:", "---", "---")
    for work in WORKS:
        size = make_input(work.kind, 1)
        cost = measure(f"{program} {work.arguments}", RUNS)
        print_row(work.title, size, f"{cost.md5sums:.2f}", str(cost), peer_costs(work.peers))

    make_input("folded", 1)
    small = shlex.quote(str(HERE.parent / "samples/interp.prof"))
    cost = measure(f"{program} {small} -o out.svg", RUNS)
    print_row("a 95 KB `.prof` to SVG", "unit: the folded file", f"{cost.md5sums:.2f}", str(cost),
              peer_costs((f"inferno-collapse-ghcprof --ticks {small} | inferno-flamegraph",)))
    os.mkdir("many")
    for number in range(BATCH_SIZE):
        shutil.copy(HERE.parent / "samples/interp.prof", f"many/{number}.prof")
    cost = measure(f"{program} batch many --formats png --out-dir out", RUNS)
    peers = peer_costs(
        ('inferno-collapse-ghcprof --ticks "$file" | inferno-flamegraph | rsvg-convert',),
        "for file in many/*; do {}; done")
    print_row(f"{BATCH_SIZE} profiles to PNG", "unit: the folded file", f"{cost.md5sums:.2f}",
              str(cost), peers)
    subprocess.run([sys.executable, HERE / "bench_inputs.py", "snapshots", str(SNAPSHOTS), "heaps"],
                   check=True)
    cost = measure(f"{program} heap heaps -o out.svg", GROWTH_RUNS)
    print_row(f"{SNAPSHOTS:,} snapshots of 100 KB to SVG", "unit: the folded file",
              f"{cost.md5sums:.2f}", str(cost), peer_costs(()))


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


def main(program: str, *tables: str) -> None:
    program = shlex.quote(os.path.abspath(program))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for table in tables or ("speed", "growth"):
            {"speed": print_speed, "growth": print_growth}[table](program)
            print()


if __name__ == "__main__":
    main(*sys.argv[1:])
