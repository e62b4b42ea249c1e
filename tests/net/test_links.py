import pytest

from thirteen_qt.net.host.addresses import own_addresses, ranked
from thirteen_qt.net.protocol.links import Link, parse_link, public_address
from thirteen_qt.net.protocol.seats import new_secret

SECRET = "Ab-_0123456789abcdefghi"


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        (f"http://192.168.1.5:8013/#{SECRET}", "http://192.168.1.5:8013"),
        (f"來玩！http://192.168.1.5:8013/?openExternalBrowser=1#{SECRET}。快點", "http://192.168.1.5:8013"),
        (f"Join:<HTTPS://Cards.Example.org:443/13/#{SECRET}>.\r\n", "https://cards.example.org/13"),
        (f"  192.168.1.5：8013/＃{SECRET}", "http://192.168.1.5:8013"),
        (f"cards.example.org/#{SECRET}", "https://cards.example.org"),
        (f"[link](http://[fd00::5]:8013/#{SECRET})", "http://[fd00::5]:8013"),
    ],
)
def test_a_link_is_found_in_what_was_pasted(pasted, address):
    assert parse_link(pasted) == Link(address, SECRET) == parse_link(str(Link(address, SECRET)))


@pytest.mark.parametrize(
    "pasted",
    ["", "http://a:8013/", "http://a/#short", "a" * 10**6]
    + [f"{start}/#{SECRET}" for start in ("ftp://a", "http://a:99999", "http://me@a", "http://[a", "http://")],
)
def test_what_is_no_link_is_refused(pasted):
    with pytest.raises(ValueError, match=r"no link|no web address"):
        parse_link(pasted)


def test_a_public_address_is_tidied_and_gives_a_secure_socket():
    assert Link(public_address(" Cards.Example.org/ "), SECRET).socket_url == "wss://cards.example.org/ws"


def test_a_secret_survives_a_chat_app():
    assert all(new_secret()[-1].isalnum() for _ in range(200))


def test_home_networks_come_before_containers_and_tunnels():
    found = [
        ("127.0.0.1", "lo"),
        ("169.254.3.4", "eth1"),
        ("172.17.0.1", "docker0"),
        ("192.168.64.1", "bridge100"),
        ("172.29.0.1", "Hyper-V Virtual Ethernet Adapter"),
        ("192.168.56.1", "Ethernet 2"),
        ("100.101.1.2", "tailscale0"),
        ("10.8.0.2", "utun3"),
        ("203.0.113.9", "eth2"),
        ("192.168.0.7", "enp3s0"),
        ("172.20.10.2", "Intel(R) Wi-Fi 6 AX201"),
    ]
    addresses = ranked(found)
    assert [one.ip for one in addresses][:3] == ["172.20.10.2", "192.168.0.7", "203.0.113.9"]
    assert addresses[-1].ip == "169.254.3.4"
    assert "127.0.0.1" not in [one.ip for one in own_addresses()]
