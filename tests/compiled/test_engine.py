"""The engine against the interpreter on random graphs, and on a live pipe.

HSC_SEEDS=FIRST:LAST chooses other graphs than the few that always run.
"""

import os
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import numpy as np

import support
from control_graphs import program

SEEDS = range(*map(int, os.environ.get("HSC_SEEDS", "0:4").split(":")))
WAYS = [("--threads", 1), ("--batch", 1), ("--threads", 3, "--batch", 7), ("--threads", 2)]

# For each pair (n, x), it prints n, and pushes n running totals of x.
LIVE = """
int -> int pipeline Main {
  add int -> int filter {
    work pop * push * {
      int count = pop();
      println(count);
      int item = pop();
      for (int i = 0; i < count; i++) push(item);
    }
  }
  add feedbackloop {
    join roundrobin;
    body int -> int filter { work pop 2 push 1 { push(pop() + pop()); } }
    split duplicate;
    enqueue 0;
  }
}
"""

# One branch makes ten items of each that the next takes singly. The last ends with its file.
UNEVEN = """
int -> void splitjoin Main(String short_file) {
  split duplicate;
  add pipeline {
    add int -> int filter { work pop 1 push * { for (int i = 0; i < 10; i++) push(i); pop(); } }
    add int -> void filter {
      int seen;
      work pop 1 { pop(); if (++seen % 300000000 == 0) println(seen); }
    }
  }
  add int -> void filter { int total; work pop 1 { total += pop(); } }
  add pipeline {
    add splitjoin {
      split roundrobin(1, 0);
      add Identity<int>;
      add FileReader<int>(short_file);
      join roundrobin;
    }
    add int -> void filter { work pop 1 { pop(); } }
  }
  join roundrobin(0);
}
"""


class Engine(unittest.TestCase):
    parallel = True

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def save(self, text):
        source = self.folder / "graph.hs"
        source.write_text(text)
        return source

    def start(self, *command):
        pipe = subprocess.PIPE
        process = self.enterContext(subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe))
        watchdog = threading.Timer(support.TIMEOUT, process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)
        self.addCleanup(process.kill)
        return process

    def test_a_live_pipe_is_not_held_back(self):
        executable = support.build(self.save(LIVE))
        for flags in (("--batch", "1"), ()):
            process = self.start(executable, "--input-format", "raw", *flags)
            total = 0
            for count, item in ((2, 10), (0, 5), (3, 1), (1, 7)):
                process.stdin.write(np.array([count, item], np.int32).tobytes())
                process.stdin.flush()
                self.assertEqual(process.stderr.readline(), b"%d\n" % count)
                pushed = np.frombuffer(process.stdout.read(4 * count), np.int32)
                self.assertEqual(pushed.tolist(), [total + item * (i + 1) for i in range(count)])
                total += item * count

    def test_an_endless_input_does_not_pile_up_in_a_slow_or_ended_branch(self):
        short = self.folder / "short.raw"
        short.write_bytes(bytes(40))
        executable = support.build(self.save(UNEVEN))
        flags = ("--short_file", short, "--input-format", "raw", "--threads", "1")
        process = self.start(executable, *flags)
        for _ in range(30):
            process.stdin.write(bytes(4_000_000))
        process.stdin.flush()
        self.assertEqual(process.stdout.readline(), b"300000000\n")
        status = Path(f"/proc/{process.pid}/status").read_text()
        peak_kilobytes = int(status.split("VmHWM:")[1].split()[0])
        self.assertLess(peak_kilobytes, 50_000)

    def written(self, *command, stdin):
        support.run(*command, "--folder", self.folder, stdin=stdin)
        files = {path.name: path.read_bytes() for path in self.folder.glob("*.raw")}
        for name in files:
            (self.folder / name).unlink()
        return files

    def check_graph(self, seed):
        has_input = seed % 2 == 0
        source = self.save(program(seed, 4 if has_input else 2, has_input))
        executable = support.build(source, *(["-O0"] if seed % 5 == 4 else []))
        items = np.random.default_rng(seed).integers(1024, size=3000, dtype=np.int32)
        if has_input:
            runs = [(("--input-format", "raw"), items[:count].tobytes()) for count in (23, 3000)]
        else:
            runs = [(("-i", count), b"") for count in (1, 30)]
        for arguments, data in runs:
            interpreter = (support.HSC, "run", "--interpret", source)
            expected = self.written(*interpreter, *arguments, stdin=data)
            for way in WAYS:
                actual = self.written(executable, *arguments, *way, stdin=data)
                self.assertEqual(actual.keys(), expected.keys())
                for name, content in expected.items():
                    with self.subTest(name, arguments=arguments, bytes=len(data), way=way):
                        support.assert_same(
                            np.frombuffer(actual[name], np.int32), np.frombuffer(content, np.int32)
                        )
        self.assertGreater(sum(map(len, expected.values())), 0)


for number in SEEDS:
    setattr(Engine, f"test_graph_{number}", lambda self, seed=number: self.check_graph(seed))
