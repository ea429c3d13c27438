"""How calls behave in a process: threads, signals, forks and memory. Each runs in its own."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")

# Minutes of work in little memory: a result takes none until it is written.
ENDLESS = "np.broadcast_to(me.generate(13, 13, 1, tilts=40), (50_000_000, 13, 13))"


def run(script, imports="import numpy as np, marble_escape as me"):
    source = f"{imports}\n{textwrap.dedent(script)}"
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


CAP = """
import resource
def cap(room):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + room, resource.RLIM_INFINITY))
"""


@pytest.mark.parametrize(
    "call",
    [
        "me.to_text(grids)",
        "me.to_boards(grids)",
        "me.to_grids(grids)",
        "me.solve_batch(grids)",
        "me.min_tilts_batch(grids)",
        "me.move_values(grids)",
        "me.count_solutions(grids)",
        "me.step(grids, letters)",
        "me.end_cells(grids, numbers)",
        "me.generate(7, 7, count)",
        "me.review(grids[0], letters)",
        "me.review(grids[0], numbers)",
        "me.solve([letters])",
    ],
)
def test_an_oversized_batch_raises_memory_error(call):
    printed = run(
        CAP
        + textwrap.dedent(f"""
        count = 100_000_000
        grids = np.broadcast_to(me.generate(10, 10, 1), (count, 10, 10))
        letters, numbers = "L" * count, np.zeros(count, np.int8)
        cap(30 << 20)
        try:
            {call}
        except MemoryError:
            print(me.solve("##### #BOR# #####"))
    """)
    )
    assert printed == "L\n"


def test_a_small_batch_needs_no_memory_to_spare():
    printed = run(
        CAP
        + textwrap.dedent("""
        # No other call comes first, as the memory that it frees could stay with the process.
        grids = np.tile(np.frombuffer(b"######BOR######", np.uint8).reshape(3, 5), (64, 1, 1))
        cap(2 << 20)
        print(me.min_tilts_batch(grids).sum())
    """)
    )
    assert printed == "64\n"


def test_a_cap_on_address_space_does_not_override_threads():
    printed = run(
        CAP
        + textwrap.dedent(f"""
        import os, threading, time
        grids = {ENDLESS}
        before = len(os.listdir("/proc/self/task"))
        cap(1500 << 20)
        threading.Thread(target=me.min_tilts_batch, args=(grids, None, 16), daemon=True).start()
        while len(os.listdir("/proc/self/task")) < before + 16:
            time.sleep(0.01)
        print("all have started")
    """)
    )
    assert printed == "all have started\n"


def test_numpy_is_imported_with_the_package():
    assert run("print('numpy' in sys.modules)", imports="import sys, marble_escape") == "True\n"


def test_python_exits_while_a_daemon_thread_imports_numpy():
    printed = run(
        """
        started = threading.Event()
        class SlowImport:
            def find_spec(self, name, *_):
                while name == "numpy":
                    started.set()
                    time.sleep(0.001)
        class SlowToGo:
            def __del__(self, sleep=time.sleep):
                sleep(0.05)
        def solve():
            import marble_escape
            marble_escape.min_tilts_batch("##### #BOR# #####")
        sys.meta_path.insert(0, SlowImport())
        time.slow = SlowToGo()
        threading.Thread(target=solve, daemon=True).start()
        started.wait()
        print("done")
        """,
        imports="import sys, threading, time",
    )
    assert printed == "done\n"


def test_a_call_from_another_thread_works_on_without_the_gil():
    # The main thread keeps the GIL, so a look for signals would stop the call for good.
    printed = run(f"""
        import os, sys, threading, time
        grids = {ENDLESS}
        sys.setswitchinterval(1000)
        thread = threading.Thread(target=me.move_values, args=(grids, 1), daemon=True)
        thread.start()
        clock = time.pthread_getcpuclockid(thread.ident)
        while time.clock_gettime(clock) < 0.02:
            time.sleep(0.001)
        while time.clock_gettime(clock) < 0.3:
            pass
        print("still busy", flush=True)
        os._exit(0)
    """)
    assert printed == "still busy\n"


@pytest.mark.parametrize(
    "call",
    [
        "me.min_tilts_batch(path)",
        "me.min_tilts_batch(open(path))",
        "me.min_tilts_batch(open(path, 'rb'))",
        "me.min_tilts_batch(time.sleep(0.001) or board for _ in range(100))",
        "me.review(board, np.zeros(100_000, np.int8))",
        "me.min_tilts_batch(SlowToStart([board]))",
        "me.solve(SlowToStart(board.split()))",
        "me.move_values(board)",
    ],
)
def test_python_exits_while_a_daemon_thread_is_in_a_call(call, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("a note\n" * 1_000_000 + "##### #BOR# #####")
    for _ in range(10):
        printed = run(f"""
            import pathlib, threading, time
            path, started = pathlib.Path({str(path)!r}), threading.Event()
            board = "##### #BOR# #####"
            me.to_grids(board)
            class SlowToStart(list):
                def __iter__(self):
                    time.sleep(0.001)
                    return super().__iter__()
            def read():
                while True:
                    started.set()
                    {call}
            class SlowToGo:
                def __del__(self, sleep=time.sleep):
                    sleep(0.05)
            me.slow = SlowToGo()
            for _ in range(4):
                threading.Thread(target=read, daemon=True).start()
            started.wait()
            time.sleep(0.02)
            print("done")
        """)
        assert printed == "done\n"


@pytest.mark.parametrize("call", ["me.generate(10, 10, 2)", "me.step(grids, numbers)"])
def test_a_small_call_does_not_even_count_the_cores(call):
    # That would read files. Of many calls, one is sure to run undisturbed.
    printed = run(f"""
        grids, numbers = me.generate(5, 5, 1).repeat(8192, axis=0), np.zeros(8192, int)
        def reads(call):
            def so_far():
                return int(open("/proc/thread-self/io").read().split("syscr:")[1].split()[0])
            before = so_far()
            call()
            return so_far() - before
        print(min(reads(lambda: {call}) for _ in range(100)) - reads(lambda: None))
    """)
    assert printed == "0\n"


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
