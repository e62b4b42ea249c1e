import io
import sys

import pytest

from thirteen_qt.cli.main import main


@pytest.fixture
def thirteen(capsys, monkeypatch):
    def run(*arguments, text=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run
