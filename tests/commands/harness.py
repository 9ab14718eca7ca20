"""What the tests of the command lines share."""

import resource
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

STREAMS = Path(__file__).resolve().with_name("streams.hs")
GREY, COLOUR, VIDEO, NUMBERS = "Copy<uchar[][]>", "Copy<uchar3[][]>", "Copy<yuv>", "Copy<int>"


def built(top):
    """The command for a stream of streams.hs, as a built program."""
    return [support.build(STREAMS, "--top", top)]


def interpreted(top):
    """Likewise in the interpreter, which reads and writes files through the same code."""
    return [support.HSC, "run", "--interpret", "--top", top, STREAMS]


def integers(*values):
    return np.array(values, "<i4").tobytes()


def ffmpeg(*arguments, stdin=b""):
    return support.run("ffmpeg", "-v", "error", *arguments, stdin=stdin).stdout


def limit_files():
    """For `preexec_fn`: makes writes fail as on a disk that is nearly full."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (3001, 3001))


class FolderTest(unittest.TestCase):
    """Each test has an empty folder, in which its commands run."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="hsc-commands-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def read(self, name):
        return (self.folder / name).read_bytes()

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def call(self, *command, **options):
        return support.run(*command, folder=self.folder, **options)

    def refuse(self, status, words, *command, **options):
        """Checks that a command fails with a message that holds `words`."""
        process = self.call(*command, status=status, **options)
        self.assertIn("error: ", process.stderr.decode())
        self.assertIn(words, process.stderr.decode())
        return process

    def relay(self, item, *arguments, **options):
        """What a program that copies such items writes to standard output, with no warning."""
        process = self.call(*interpreted(f"Copy<{item}>"), *arguments, **options)
        self.assertEqual(process.stderr, b"")
        return process.stdout

    def start(self, *command, **options):
        """Starts a command, with unbuffered pipes for the streams that `options` leaves out."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        words = [str(word) for word in command]
        process = subprocess.Popen(words, cwd=self.folder, bufsize=0, **(pipes | options))
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def receive(self, process, count):
        """Reads that many bytes from a process that is still running."""
        data = b""
        while len(data) < count:
            self.assertTrue(select.select([process.stdout], [], [], support.TIMEOUT)[0])
            piece = process.stdout.read(count - len(data))
            self.assertTrue(piece)
            data += piece
        return data

    def assert_close(self, actual, expected, tolerance):
        self.assertEqual(actual.shape, expected.shape)
        self.assertLessEqual(np.abs(actual.astype(float) - expected).max(), tolerance)
