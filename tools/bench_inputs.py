"""Writes the benchmark's inputs, the same on every run: bench_inputs.py KIND SCALE PATH.

At scale 1 each has the size and shape of a large real profile: the GHC reports have 270,000 stacks
of 9,000 functions, as pandoc's does.
"""

import gzip
import json
import marshal
import random
import struct
import sys
from pathlib import Path
from typing import BinaryIO, Callable, Iterator

rng = random.Random(1)
FUNCTIONS = [(f"Text.Package{i % 7}.Module{i % 300}", f"function{i}") for i in range(9000)]


def ghc_rows(scale: float) -> list[tuple[int, int, int, int]]:
    """Depth, function, ticks and bytes of each stack, callers first."""
    rows, depth = [], 0
    for _ in range(int(270_000 * scale)):
        depth = max(1, min(depth + 1, 80) - rng.choice([0, 0, 0, 0, 1, 1, 4]))
        ticks = rng.randrange(1, 12) if rng.random() < 0.006 else 0
        allocated = 8 * rng.randrange(9999) if rng.random() < 0.25 else 0
        rows.append((depth, rng.randrange(len(FUNCTIONS)), ticks, allocated))
    return rows


def ghc_text(out: BinaryIO, scale: float) -> None:
    rows = ghc_rows(scale)
    ticks, allocated = sum(row[2] for row in rows), sum(row[3] for row in rows)

    def line(label: str, module: str, source: str, numbers: str) -> None:
        out.write(f"{label:98}{module:48}{source:66}{numbers}\n".encode())

    out.write(
        "\tMon Jan  1 00:00 2024 Time and Allocation Profiling Report  (Final)\n\n"
        "\t   bench +RTS -P -RTS\n\n"
        f"\ttotal time  = {ticks / 1000:11.2f} secs   ({ticks} ticks @ 1000 us, 1 processor)\n"
        f"\ttotal alloc = {allocated:,} bytes  (excludes profiling overheads)\n\n"
        "COST CENTRE MODULE SRC %time %alloc  ticks     bytes\n\n\n".encode()
    )
    line("COST CENTRE", "MODULE", "SRC",
         "no.        entries  %time %alloc   %time %alloc  ticks     bytes\n")
    shares = "    0.0    0.0     0.0    0.0"
    line("MAIN", "MAIN", "<built-in>", f"{1:<6} {0:11}{shares}{0:7}{0:10}")
    for number, (depth, function, ticks, allocated) in enumerate(rows, 2):
        module, name = FUNCTIONS[function]
        line(" " * depth + name, module, f"src/{module}.hs:{function}:1-40",
             f"{number:<6} {1:11}{shares}{ticks:7}{allocated:10}")


def ghc_json(out: BinaryIO, scale: float) -> None:
    rows = ghc_rows(scale)
    centres = ", ".join(
        f'{{"id": {i}, "label": "{name}", "module": "{module}", '
        f'"src_loc": "src/{module}.hs:{i}:1-40", "is_caf": false}}'
        for i, (module, name) in enumerate([("MAIN", "MAIN"), ("GC", "GC"), *FUNCTIONS])
    )
    out.write(
        '{\n"program": "bench",\n"arguments": ["./bench"],\n"rts_arguments": ["-pj"],\n'
        f'"tick_interval": 1000,\n"cost_centres": [\n{centres}],\n"profile": '
        '{"id": 0, "entries": 0, "alloc": 0, "ticks": 0, "children": ['
        '{"id": 1, "entries": 0, "alloc": 0, "ticks": 900, "children": ['.encode()
    )
    previous = 1
    for depth, function, ticks, allocated in rows:
        closed = previous + 1 - depth
        out.write(b"]}\n" * closed + (b"," if closed else b""))
        out.write(b'{"id": %d, "entries": 1, "alloc": %d, "ticks": %d, "children": ['
                  % (function + 2, allocated, ticks))
        previous = depth
    out.write(b"]}\n" * (previous + 1) + b"}\n")


def native_stacks() -> Iterator[list[str]]:
    """Variations on a few hundred stacks, in no order, as a busy server's are."""
    names = [f"io/server/part{i % 40}/Handler{i % 400}:.method{i}" for i in range(9000)]
    bases = [names[:8]]
    while len(bases) < 400:
        base = rng.choice(bases)
        bases.append(base[: rng.randint(len(base) // 2, len(base))] + rng.sample(names, 12))
    while True:
        base = rng.choice(bases)
        yield base[: rng.randint(len(base) // 2, len(base))] + rng.sample(names, 2)


def folded(out: BinaryIO, scale: float) -> None:
    stacks = native_stacks()
    while out.tell() < 100e6 * scale:
        out.write(f"{';'.join(next(stacks))} {rng.randint(1, 5)}\n".encode())


def perf(out: BinaryIO, scale: float) -> None:
    stacks = native_stacks()
    samples = [
        "".join(f"\t    7f{len(name):010x} {name}+0x1f (/usr/lib/libserver.so)\n"
                for name in reversed(next(stacks)))
        for _ in range(5000)
    ]
    while out.tell() < 100e6 * scale:
        header = f"server 41/42 [001] {out.tell() / 1e6:.6f}:    1000000 cpu-clock:\n"
        out.write(f"{header}{rng.choice(samples)}\n".encode())


def perf_unique(out: BinaryIO, scale: float) -> None:
    """As from code that is compiled while it runs: the functions repeat, and no address does."""
    stacks = native_stacks()
    samples = [list(reversed(next(stacks))) for _ in range(5000)]
    while out.tell() < 100e6 * scale:
        header = f"server 41/42 [001] {out.tell() / 1e6:.6f}:    1000000 cpu-clock:\n"
        frames = "".join(
            f"\t    {rng.getrandbits(47):12x} {name}+{rng.getrandbits(12):#x} (/lib/libserver.so)\n"
            for name in rng.choice(samples))
        out.write(f"{header}{frames}\n".encode())


def eventlog(out: BinaryIO, scale: float) -> None:
    """Two capabilities run short-lived threads, each with a user span, and now and then collect."""
    sizes = {0: 4, 1: 4, 2: 10, 9: 0, 10: 0, 18: 14, 19: 0xFFFF}
    out.write(b"hdrbhetb")
    for kind, size in sizes.items():
        out.write(struct.pack(">4sHHII4s", b"etb", kind, size, 0, 0, b"ete"))
    out.write(b"hetehdredatb")
    slice_of_work = struct.Struct(">HQI HQH13s HQH12s HQIHI")
    start = thread = 0
    while out.tell() < 123e6 * scale:
        for capability in range(2):
            block = bytearray()
            for step in range(25_000):
                now = start + 10_000 * step + 5000 * capability
                if step % 200 == 0:
                    thread += 1
                    block += struct.pack(">HQ HQ HQI", 9, now, 10, now + 90, 0, now + 95, thread)
                block += slice_of_work.pack(
                    1, now + 100, thread, 19, now + 200, 13, b"START request",
                    19, now + 4000, 12, b"STOP request",
                    2, now + 4500, thread, 5 if step % 200 == 199 else 3, 0)
            marker = struct.pack(">HQIQH", 18, start, 24 + len(block), now + 4500, capability)
            out.write(marker + block)
        start += 10_000 * 25_000
    out.write(b"\xff\xff")


def heap(out: BinaryIO, scale: float) -> None:
    """Censuses of 1,500 bands, of which one leaks."""
    out.write(b'JOB "bench"\nDATE "today"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n')
    for census in range(int(2000 * scale)):
        out.write(b"BEGIN_SAMPLE %.6f\n" % (census / 10))
        for band in range(1500):
            size = 800 * census if band == 9 else 8 * rng.randint(1, 9 + 90_000 // (band + 1))
            out.write(b"(%d)step%d/stage%d/run/main\t%d\n" % (300 + band, band, band % 40, size))
        out.write(b"END_SAMPLE %.6f\n" % (census / 10))


def trace(out: BinaryIO, scale: float) -> None:
    """Nested events on four threads, each written when it ends."""
    out.write(b'{"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"bench"}}')
    for call in range(int(200_000 * scale)):
        for depth in range(4, -1, -1):
            out.write(b',\n{"pid":1,"tid":%d,"ph":"X","cat":"work","ts":%d,"dur":%d,'
                      b'"name":"step%d_%d","args":{"n":%d}}'
                      % (call % 4, call * 100 + depth * 5, 90 - depth * 12,
                         rng.randrange(3 ** depth), depth, call))
    out.write(b"]}\n")


def call_graph(scale: float) -> Iterator[tuple[int, list[int]]]:
    """Each function with its callees, which come later but for a few that close cycles."""
    count = int(10_000 * scale)
    for function in range(count):
        yield function, [(function + rng.randrange(-2, 200)) % count for _ in range(5)]


def callgrind(out: BinaryIO, scale: float) -> None:
    out.write(b"# callgrind format\nevents: Ir Dr Dw\n")
    for function, callees in call_graph(scale):
        out.write(b"fl=main.c\nfn=f%d\n" % function + b"+1 40 9 3\n" * 90)
        for callee in callees:
            out.write(b"cfn=f%d\ncalls=2 1\n1 900 200 70\n" % callee)


def pstats(out: BinaryIO, scale: float) -> None:
    def key(function: int) -> tuple[str, int, str]:
        return f"package/module{function % 300}.py", function, f"f{function}"

    marshal.dump({key(function): (5, 5, 0.01, 0.05, {key(f): (1, 1, 0.002, 0.01) for f in others})
                  for function, others in call_graph(scale)}, out)


def jfr(out: BinaryIO, scale: float) -> None:
    """A long recording is many chunks, and each stands alone."""
    chunk = gzip.decompress((Path(__file__).parent.parent / "samples/shop.jfr.gz").read_bytes())
    while out.tell() < 10e6 * scale:
        out.write(chunk)


def traced_stacks(out: BinaryIO, scale: float, entry: str, frame: str) -> None:
    stacks = native_stacks()
    while out.tell() < 10e6 * scale:
        frames = "".join(frame.format(name) for name in reversed(next(stacks)))
        out.write(entry.format(frames, rng.randint(1, 5)).encode())


def bpftrace(out: BinaryIO, scale: float) -> None:
    traced_stacks(out, scale, "@[\n{}]: {}\n", "    {}+12\n")


def dtrace(out: BinaryIO, scale: float) -> None:
    traced_stacks(out, scale, "\n{}        {}\n", "      server`{}+0xc\n")


def firefox(out: BinaryIO, scale: float) -> None:
    stacks, samples = int(50_000 * scale), int(500_000 * scale)
    functions = list(range(len(FUNCTIONS)))
    thread = {
        "name": "main",
        "stringArray": [name for _, name in FUNCTIONS],
        "funcTable": {"name": functions},
        "frameTable": {"func": functions},
        "stackTable": {"frame": rng.choices(functions, k=stacks),
                       "prefix": [rng.randrange(i) if i else None for i in range(stacks)]},
        "samples": {"stack": rng.choices(range(stacks), k=samples), "time": list(range(samples))},
    }
    profile = {"meta": {"preprocessedProfileVersion": 50}, "threads": [thread]}
    out.write(json.dumps(profile).encode())


def heapprofile(out: BinaryIO, scale: float) -> None:
    out.write(b'{"head":{"callFrame":{"functionName":"(root)"},"selfSize":0,"children":[')
    previous = 0
    for depth, function, _, allocated in ghc_rows(scale / 3):
        closed = previous + 1 - depth
        out.write(b"]}" * closed + (b"," if closed else b""))
        out.write(b'{"callFrame":{"functionName":"f%d","url":"file:///app/m%d.js","lineNumber":7},'
                  b'"selfSize":%d,"children":[' % (function, function % 300, allocated))
        previous = depth
    out.write(b"]}" * (previous + 1) + b"}")


def massif(out: BinaryIO, scale: float) -> None:
    out.write(b"desc: (none)\ncmd: ./bench\ntime_unit: i\n")
    for snapshot in range(int(100 * scale)):
        sizes = [8 * rng.randint(1, 999) for _ in range(1000)]
        out.write(b"snapshot=%d\ntime=%d\nmem_heap_B=%d\nheap_tree=detailed\nn1000: %d (heap)\n"
                  % (snapshot, 1000 * snapshot, sum(sizes), sum(sizes)))
        for site, size in enumerate(sizes):
            out.write(b" n1: %d 0x1%04X: make%d(int) (site.cpp:9)\n" % (size, site, site))
            out.write(b"  n0: %d 0x20000: main (main.cpp:30)\n" % size)


def varint(number: int) -> bytes:
    if number < 128:
        return bytes([number])
    return bytes([number & 127 | 128]) + varint(number >> 7)


def field(tag: int, value: int | bytes) -> bytes:
    if isinstance(value, int):
        return varint(tag << 3) + varint(value)
    return varint(tag << 3 | 2) + varint(len(value)) + value


def go_heap(functions: int, stacks: int) -> bytes:
    """Stacks start in the program's packages and end in the standard library."""
    texts = ["", "inuse_space", "bytes"]
    parts = [field(1, field(1, 1) + field(2, 2)), field(11, field(1, 1) + field(2, 2)),
             field(12, 1 << 19)]
    for number in range(1, functions + 1):
        package = f"example.com/shop/p{number % 30}" if number % 2 else "encoding/json"
        parts.append(field(5, field(1, number) + field(2, len(texts)) + field(4, len(texts) + 1)))
        parts.append(field(4, field(1, number) + field(4, field(1, number) + field(2, 7))))
        texts += [f"{package}.F{number}" if number > 1 else "main.main", f"{package}/f.go"]
    for _ in range(stacks):
        inner = [2 * rng.randint(1, functions // 2) for _ in range(3)]
        outer = [2 * rng.randint(1, functions // 2) - 1] + [rng.choice((3, 5)) for _ in range(8)]
        stack = b"".join(map(varint, inner + outer + [1]))
        parts.append(field(2, field(1, stack) + field(2, varint(rng.randint(1, 9) << 19))))
    return b"".join(parts + [field(6, text.encode()) for text in texts])


def snapshots(folder: Path, count: int) -> None:
    """Go's heap profiles, of 100 KB each before they are packed, in which one function leaks."""
    steady = go_heap(functions=600, stacks=2200)
    folder.mkdir()
    for number in range(1, count + 1):
        leak = field(2, field(1, bytes([7, 1])) + field(2, varint(number << 22)))
        profile = steady + leak + field(9, number * 10**9)
        (folder / f"{number}.pprof").write_bytes(gzip.compress(profile, 1))


def deep(out: BinaryIO, scale: float) -> None:
    out.write(";".join(f"f{i}" for i in range(int(100_000 * scale))).encode() + b" 1\n")


def wide(out: BinaryIO, scale: float) -> None:
    for i in range(int(1_000_000 * scale)):
        out.write(b"main;f%d 1\n" % i)


WRITERS: dict[str, Callable[[BinaryIO, float], None]] = {
    writer.__name__: writer
    for writer in (ghc_text, ghc_json, folded, perf, perf_unique, eventlog, heap, trace, callgrind,
                   pstats, jfr, bpftrace, dtrace, firefox, heapprofile, massif, deep, wide)
}

if __name__ == "__main__":
    if sys.argv[1] == "snapshots":
        snapshots(Path(sys.argv[3]), int(sys.argv[2]))
    else:
        with open(sys.argv[3], "wb") as file:
            WRITERS[sys.argv[1]](file, float(sys.argv[2]))
