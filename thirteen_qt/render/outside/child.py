"""The drawing process. It answers a line of JSON, and any bytes that follow it, with an `Answer`."""

import json
import os
import sys

from thirteen_qt.packs.limits import MAX_DRAWING_MEGABYTES
from thirteen_qt.system.child_process import die_with_the_game
from thirteen_qt.system.memory_cap import cap_own_memory


def main(lifeline: int) -> None:
    die_with_the_game(lifeline)
    cap_own_memory(MAX_DRAWING_MEGABYTES << 20)
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # resvg prints what it dislikes.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # The stacks of a thread for each core would count against the cap.
    os.environ["QT_NO_GUI_THREADPOOL"] = "1"

    # Only now: Qt must not be loaded before the fork.
    from thirteen_qt.render.bitmaps import allow_system_decoders
    from thirteen_qt.render.cache import return_freed_memory
    from thirteen_qt.render.outside.answer import Answer
    from thirteen_qt.render.outside.tasks import answer

    allow_system_decoders()
    Answer().write(answers)
    while line := questions.readline():
        head = json.loads(line)
        answer(head["task"], head["path"] or questions.read(head["length"]), head["details"]).write(answers)
        return_freed_memory()


if __name__ == "__main__":
    main(int(sys.argv[1]))
