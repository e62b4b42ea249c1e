"""Runs an export in a child process, since drawing at print size would hold up the window even on a thread."""

import os
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import msgpack
from PySide6.QtGui import QGuiApplication

from thirteen_qt.packs.parts import Deck, Mix, Numerals, Picture, Suits
from thirteen_qt.render.pending import ArtError
from thirteen_qt.studio.gift import Carried, Gift
from thirteen_qt.studio.gift_file import GiftTooLarge, files_of, with_files_replaced
from thirteen_qt.system.child_messages import Reply, Request
from thirteen_qt.system.child_process import ChildError, ChildProcess, Failure
from thirteen_qt.system.files import drafting
from thirteen_qt.system.steps import Steps

Export = partial[Steps[None]]
"""A module's function that is still to be given its path. Its arguments are plain data, a Mix or a Gift."""

_SECONDS_A_STEP = 900
"""One step may wait for a dozen images from outside, each of which has up to a minute."""
_MIX, _MIX_WITH_DECK, _GIFT, _GIFT_FILE = range(4)
"""The MessagePack extension codes of the arguments that are not plain data."""


class CutShort(Exception):
    """The export's process died, as it does when memory runs out, or it hung."""


def export_in_child(export: Export, target: Path) -> Steps[None]:
    """Makes `target` appear whole or not at all. Closing this cancels it.

    Raises CutShort, the export's own OSError, ArtError or GiftTooLarge, or ChildError for a fault in the game.
    """
    arguments = _encode((list(map(_pack, export.args)), export.keywords))
    with drafting(target) as draft, ChildProcess(__name__) as child:
        order = (export.func.__module__, export.func.__name__, str(draft))
        try:
            reply = yield from child.call_in_steps(write.__name__, order, arguments, seconds=_SECONDS_A_STEP)
        except ChildError as error:
            if error.failure is Failure.RAISED:
                raise
            raise CutShort from error
        match reply.value:
            case ["system", *details]:
                raise OSError(*details)
            case ["art", file, cause]:
                raise ArtError(Path(file), cause)
            case ["too large"]:
                raise GiftTooLarge
            case ["memory"]:
                raise CutShort


def write(request: Request) -> Reply:
    """Runs the export, in the child. Replies with None, or with a failure that the window can explain."""
    _application = QGuiApplication(["thirteen", "-platform", "offscreen"])
    module, function, draft = request.value
    arguments, keywords = _decode(request.data, Any)
    try:
        for step in getattr(import_module(module), function)(*arguments, Path(draft), **keywords):
            if step is None:
                request.report_progress(None)
    except OSError as error:
        return Reply(["system", *error.args])
    except ArtError as error:
        return Reply(["art", str(error.file), error.cause])
    except GiftTooLarge:
        return Reply(["too large"])
    except MemoryError:
        return Reply(["memory"])
    return Reply()


def _pack(value: object) -> object:
    if isinstance(value, Mix):
        code = _MIX_WITH_DECK if isinstance(value.picture, Deck) else _MIX
        return msgpack.Ext(code, _encode((value.picture, value.suits, value.numerals)))
    if isinstance(value, Gift):
        files = {file: msgpack.Ext(_GIFT_FILE, _encode(file)) for file in files_of(value)}
        return msgpack.Ext(_GIFT, _encode(Gift(with_files_replaced(value.manifest, files), value.by_name)))
    return value


def _unpack(code: int, data: memoryview) -> object:
    if code == _MIX:
        return Mix(*_decode(data, tuple[Picture, Suits, Numerals]))
    if code == _MIX_WITH_DECK:
        return Mix(*_decode(data, tuple[Deck, Suits, Numerals]))
    return _decode(data, Gift if code == _GIFT else Carried)


def _encode(value: object) -> bytes:
    """Encodes a value as MessagePack. Paths go as bytes, since a file's name need not be valid Unicode."""
    return msgpack.encode(value, enc_hook=os.fsencode)


def _decode(data: bytes | memoryview, kind: Any) -> Any:
    return msgpack.decode(data, type=kind, dec_hook=lambda _kind, path: Path(os.fsdecode(path)), ext_hook=_unpack)
