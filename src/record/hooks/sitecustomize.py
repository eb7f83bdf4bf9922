"""Runs cProfile in every Python process that finds this file on its PYTHONPATH.

`python -m cProfile` would turn the program's exit status into 0, break multiprocessing, and miss
other threads and processes. Each process adds its figures to one file, in `profiles`.
"""

import atexit
import cProfile
import fcntl
import os
import signal
import sys
import threading

FOLDER = os.path.dirname(__file__)
PROFILE = os.path.join(FOLDER, os.pardir, "profiles", "all.pstats")
DRAFT = os.path.join(FOLDER, "draft.pstats")
profilers: "list[cProfile.Profile]" = []
exit_at_once = os._exit


def profile_this_thread(*_: object) -> None:
    profilers.append(cProfile.Profile())
    profilers[-1].enable()


def forget_parent() -> None:
    for profiler in profilers:
        profiler.disable()
    profilers.clear()
    profile_this_thread()


def add_to_profile(finished: "list[cProfile.Profile]") -> None:
    import pstats

    with open(__file__, "rb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        stats = pstats.Stats(*finished)
        if os.path.exists(PROFILE):
            stats.add(PROFILE)
        stats.dump_stats(DRAFT)
        os.replace(DRAFT, PROFILE)


def save() -> None:
    # A pool ends its workers with a signal, even while they exit.
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGTERM])
    for profiler in profilers:
        profiler.create_stats()
    finished = [profiler for profiler in profilers if profiler.stats]
    profilers.clear()
    # A process may outlive the recording.
    if finished and os.path.isdir(FOLDER):
        add_to_profile(finished)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT, signal.SIGTERM])


def save_and_exit(status: int) -> None:
    try:
        save()
    finally:
        exit_at_once(status)


def save_and_die(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)
    try:
        save()
    finally:
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)


def step_aside() -> None:
    """Leaves the program its own modules called `profile` and `sitecustomize`."""
    sys.modules.pop("profile", None)
    sys.path.remove(FOLDER)
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this


step_aside()
atexit.register(save)
setattr(os, "_exit", save_and_exit)
os.register_at_fork(after_in_child=forget_parent)
if signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
    signal.signal(signal.SIGTERM, save_and_die)
# From 3.12, one profiler sees every thread.
if sys.version_info < (3, 12):
    threading.setprofile(profile_this_thread)
profile_this_thread()
