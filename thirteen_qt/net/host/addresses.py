"""Lists this computer's addresses, starting with the one that a phone on the same Wi-Fi most likely reaches."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

_NOT_PHYSICAL = re.compile(
    r"^(br-|bridge|veth|virbr|lx[cd]|cni|cali|flannel|podman|u?tun|tap|wg|zt|ppp|ipsec|awdl|llw|vmnet|vbox|ham\d)"
    r"|docker|wsl|hyper-v|virtual|vmware|parallels|vpn|tailscale|zerotier|wireguard|wintun|nordlynx|hamachi|\btap\b"
    r"|tunnel|bluetooth|loopback|anyconnect",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_AT_HOME = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# These are VirtualBox's own network, and the range that Tailscale and mobile carriers use.
_SELDOM_SHARED = tuple(map(IPv4Network, ("192.168.56.0/24", "100.64.0.0/10")))


class Address(NamedTuple):
    ip: str
    adapter: str


def own_addresses() -> list[Address]:
    """Returns this computer's IPv4 addresses other than loopback, best first. With no network the list is empty."""
    try:
        adapters = list(ifaddr.get_adapters())
    except (OSError, ValueError):
        return []
    return ranked((one.ip, adapter.nice_name) for adapter in adapters for one in adapter.ips if isinstance(one.ip, str))


def ranked(found: Iterable[tuple[str, str]]) -> list[Address]:
    """Sorts pairs of an address and its adapter's name by how likely a phone is to reach them, and drops loopback."""
    places = {}
    for text, adapter in found:
        ip = IPv4Address(text)
        is_virtual = bool(_NOT_PHYSICAL.search(adapter)) or any(ip in network for network in _SELDOM_SHARED)
        home = next((place for place, network in enumerate(_AT_HOME) if ip in network), len(_AT_HOME))
        is_private = home < len(_AT_HOME)
        if not ip.is_loopback and not ip.is_unspecified:
            place = (ip.is_link_local, is_virtual, not is_private, not _WIRELESS.search(adapter), home)
            places[Address(text, adapter)] = place
    return sorted(places, key=places.__getitem__)
