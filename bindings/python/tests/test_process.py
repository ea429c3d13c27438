"""How calls behave in a process: threads, signals, forks and memory. Each runs in its own."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")

# Minutes of work in little memory: a result takes none until it is written.
ENDLESS = "np.broadcast_to(me.generate(13, 13, 1, tilts=40), (50_000_000, 13, 13))"


def run(script):
    source = "import numpy as np, marble_escape as me\n" + textwrap.dedent(script)
    command = [sys.executable, "-c", source]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, timeout=60).stdout


@pytest.mark.parametrize("threads", [1, 3, None])
@pytest.mark.parametrize(
    "call",
    [
        "me.move_values(grids, threads=THREADS)",
        "me.generate(10, 10, 1_000_000, tilts=(30, None), threads=THREADS)",
    ],
)
def test_a_call_releases_the_gil_uses_its_threads_and_stops_on_ctrl_c(call, threads):
    # The watcher is Python code, so it only gets to its end if the GIL is free.
    printed = run(f"""
        import os, signal, threading, time
        grids = {ENDLESS}
        def threads():
            return len(os.listdir("/proc/self/task"))
        def interrupt():
            while time.process_time() < start + 0.3 or threads() < before + min({threads or 2}, cores):
                time.sleep(0.001)
            print("busy", flush=True)
            os.kill(os.getpid(), signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        before, start, cores = threads(), time.process_time(), len(os.sched_getaffinity(0))
        threading.Thread(target=interrupt).start()
        try:
            {call.replace("THREADS", str(threads))}
        except KeyboardInterrupt:
            print("stopped", me.min_tilts_batch(grids[:1]))
    """)
    assert printed == "busy\nstopped [40]\n"


def test_ctrl_c_stops_the_reading_of_notes():
    # A signal that waits for the end of the call is handled only once, however often it was sent.
    printed = run("""
        import signal
        notes, calls = b"a note\\n" * 50_000_000, []
        def third_time(*_):
            calls.append(1)
            if len(calls) == 3:
                raise KeyboardInterrupt
        signal.signal(signal.SIGALRM, third_time)
        signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
        try:
            me.min_tilts_batch(notes)
        except BaseException as error:
            signal.setitimer(signal.ITIMER_REAL, 0)
            print(type(error).__name__)
    """)
    assert printed == "KeyboardInterrupt\n"


@pytest.mark.parametrize(
    "call",
    [
        "me.generate(7, 7, 600_000, threads=1)",
        "me.min_tilts_batch(itertools.repeat(board))",
        "me.min_tilts_batch(text)",
    ],
)
def test_a_cap_on_memory_raises_memory_error(call):
    # The cap leaves room for the generated grids, and not for the generator's memory of them.
    printed = run(f"""
        import itertools, resource
        board = "3 5\\n#####\\n#BOR#\\n#####\\n"
        text = board * 2_000_000
        cap = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + (40 << 20)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
        try:
            {call}
        except MemoryError as error:
            print("memory allocation failed" in str(error), me.solve(board))
    """)
    assert printed == "True L\n"


def test_workers_after_a_fork():
    printed = run("""
        import multiprocessing
        def label(seed):
            return me.min_tilts_batch(me.generate(10, 10, 50_000, seed), threads=2).sum()
        expected = [label(seed) for seed in range(4)]
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(label, range(4)) == expected)
    """)
    assert printed == "True\n"


@pytest.mark.parametrize("view", ["grids", "grids[:, ::-1]"])
def test_a_batch_takes_the_memory_of_its_result_and_a_constant(view):
    printed = run(f"""
        import re
        def peak():
            return 1024 * int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
        grids = np.tile(me.generate(10, 10, 1000), (2000, 1, 1))
        before = peak()
        tilts = me.min_tilts_batch({view}, limit=10, threads=1)
        print(peak() - before - tilts.nbytes)
    """)
    assert -(2 << 20) < int(printed) < 3 << 20
