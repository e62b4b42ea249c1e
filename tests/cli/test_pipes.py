import os
import subprocess
import sys

from tests.samples import MEI, ROOT


def test_a_reader_that_has_left_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "thirteen_qt", "arrange"]
    done = subprocess.run(command, cwd=ROOT, input=MEI.encode(), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")
