"""Play through what lies between real devices: a TLS proxy, and a network that delays and loses packets."""

import asyncio
import shutil
import ssl
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import pytest

from tests.tables import PATIENCE, GuestOnSocket, play_out
from thirteen_qt.net.guest.joined_table import JoinedTable, Status
from thirteen_qt.net.protocol.links import parse_link


@contextmanager
def tls_proxy(certificate, port):
    """Gives its own port, and a function that cuts every connection."""
    context, writers = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    context.load_cert_chain(certificate, certificate.with_suffix(".key"))

    async def pass_on(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            while data := await reader.read(700):
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        back, onward = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(pass_on(reader, onward), pass_on(back, writer))

    def cut():
        loop.call_soon_threadsafe(lambda: [writer.transport.abort() for writer in writers])

    with asyncio.Runner() as runner:
        loop, server = runner.get_loop(), runner.run(asyncio.start_server(relay, "127.0.0.1", 0, ssl=context))
        thread = threading.Thread(target=loop.run_forever, daemon=True)
        thread.start()
        try:
            yield server.sockets[0].getsockname()[1], cut
        finally:
            cut()
            loop.call_soon_threadsafe(server.close)
            loop.call_soon_threadsafe(loop.stop)
            thread.join()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_match_through_a_tls_proxy_that_cuts_its_connections(host, store, plugins, tmp_path, monkeypatch):
    certificate = tmp_path / "proxy.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    files = ["-out", certificate, "-keyout", certificate.with_suffix(".key")]
    # Windows has no standard place for openssl's settings.
    (tmp_path / "openssl.cnf").write_text("[req]\ndistinguished_name = name\n[name]\n")
    files += ["-config", tmp_path / "openssl.cnf"]
    subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
    room = host().listen()

    def visit():
        own = JoinedTable(store, plugins, room.loop.post, link, store.players()[1], "Mei")
        own.changed.subscribe(lambda: seen.append(own.status))
        own.start()
        room.loop.until(lambda: own.status is not Status.CONNECTING)
        return own

    with tls_proxy(certificate, room.server.port) as (port, cut):
        room.server.public_url, seen = f"https://127.0.0.1:{port}", []
        link = parse_link(f"{room.server.public_url}/#{room.table.saved.secret}")
        assert visit().ending == "unreachable", "an unknown certificate is refused"
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        own = visit()
        cut()
        room.loop.until(lambda: Status.RECONNECTING in seen and own.status is Status.SEATED)
        page = GuestOnSocket(room.loop, link, origin=link.address).join()
        room.table.start()
        room.loop.until(lambda: own.client)
        play_out(room, own, [page])
        own.stop(wait=True)
        page.drop()
    assert [one.plays for one in store.rounds()] == [one.plays for one in room.store.rounds()] != []


@pytest.mark.long
def test_a_match_over_a_network_that_delays_and_loses_packets():
    def in_own_network(*command):
        words = ["unshare", "--map-root-user", "--net", sys.executable, "-m", "tests.net.bad_network", *command]
        return subprocess.run(words, capture_output=True, text=True, timeout=5 * PATIENCE)

    if not shutil.which("unshare") or in_own_network("true").returncode:
        pytest.skip("needs a network namespace of its own, and a TUN device")
    tests = ("test_a_visit_goes_into_the_visitors_own_record", "test_it_comes_back_by_itself_to_a_host_that_was_killed")
    chosen = (f"tests/net/test_visit.py::{name}" for name in (tests[0], f"{tests[1]}[played]"))
    ran = in_own_network(sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *chosen)
    assert "2 passed" in ran.stdout and " 0 lost" not in ran.stdout, ran.stdout
