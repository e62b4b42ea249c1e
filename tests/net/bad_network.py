"""Runs a command beside a network that delays, reorders and loses packets. Start it in a network namespace of its own.

What is sent to THERE comes back to HERE, as if from THERE. It needs no netem, which many kernels lack.
"""

import fcntl
import heapq
import os
import select
import struct
import subprocess
import sys
import time
from pathlib import Path
from random import Random

HERE, THERE = "10.13.0.1", "10.13.0.2"
DELAYS, LOSS = (0.02, 0.08), 0.08
_SET_INTERFACE, _BARE_PACKETS = 0x400454CA, 0x1001


def main(command):
    assert len(Path("/proc/self/net/route").read_text().splitlines()) <= 1, "this is no new namespace"
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, _SET_INTERFACE, struct.pack("16sH22x", b"bad0", _BARE_PACKETS))
    for words in ("link set lo up", f"address add {HERE}/24 dev bad0", "link set bad0 up"):
        subprocess.run(["ip", *words.split()], check=True, env={"PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin"})
    child = subprocess.Popen(command, env={**os.environ, "TABLE_ADDRESSES": f"{HERE} {THERE}"})
    rng, on_the_way, passed, lost = Random(1), [], 0, 0
    while child.poll() is None:
        if select.select([device], [], [], 0.005)[0] and (packet := os.read(device, 1 << 16))[0] >> 4 == 4:
            if rng.random() < LOSS:
                lost += 1
            else:
                # No checksum minds which address is the source.
                turned = packet[:12] + packet[16:20] + packet[12:16] + packet[20:]
                heapq.heappush(on_the_way, (time.monotonic() + rng.uniform(*DELAYS), turned))
        while on_the_way and on_the_way[0][0] <= time.monotonic():
            os.write(device, heapq.heappop(on_the_way)[1])
            passed += 1
    print(f"packets: {passed} delayed, {lost} lost")
    return child.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
