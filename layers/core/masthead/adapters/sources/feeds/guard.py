"""A link in a feed is a stranger's, so it may not lead into the curator's own network."""

import socket
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from masthead.ports.sources import Unreadable

Resolver = Callable[[str], list[str]]

_CARRY_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"), ip_network("::/96"))


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def public_addresses(host: str, resolver: Resolver) -> list[str]:
    """Where a host is, if all of its addresses are public.

    Connect to one of these and not to the name, which could give another answer when asked again.
    """
    try:
        addresses = list(dict.fromkeys(resolver(host)))
    except (OSError, UnicodeError) as error:
        raise Unreadable(f"the name {host} was not found", passing=True) from error
    if not all(_is_public(ip_address(address)) for address in addresses):
        raise Unreadable(f"{host} is a private address, and none of your feeds is on that host")
    return sorted(addresses, key=lambda address: ":" in address)  # IPv4 first: a Lambda has no IPv6


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if any(address in network for network in _CARRY_IPV4):
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour or address.is_site_local or address.is_reserved:
            return False
    return address.is_global and not address.is_multicast
