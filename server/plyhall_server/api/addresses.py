"""Finds the address at which a phone on the same network can open the page."""

import ipaddress

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet")


def lan_address() -> str | None:
    """This machine's IPv4 address on its network. Phones seldom resolve a machine's name."""
    found = [
        (adapter.nice_name.startswith(_VIRTUAL_ADAPTERS), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in [ipaddress.IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4]
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(found, key=lambda each: each[:2])[2] if found else None
