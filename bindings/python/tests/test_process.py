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
