"""Where the server listens, and which requests are meant for it."""

import socket
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
from attrs import field, frozen

from bridge.core.errors import GameError

# How the names of containers', virtual machines' and VPNs' adapters begin: on Unix, and on Windows.
_VIRTUAL_NAMES = (
    *("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "vmenet", "vnic"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt"),
    *("vmware", "virtualbox", "openvpn", "wireguard", "nordlynx", "zerotier", "hamachi", "radmin"),
)
# How the hardware addresses of VirtualBox's and VMware's adapters on the host begin. Windows often
# calls them no more than "Ethernet 2".
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0")


def _checked_url(url: str | None) -> str | None:
    """A --public-url without its last slash. Raises GameError if it is not a plain web address."""
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isascii() or not url.isprintable() or set(url) & set(" ?#;,@"):
        raise GameError(f"--public-url: {url!r} is not an address like https://example.org/bells")
    return parts.geturl().rstrip("/")


def _name_in(url: str) -> str:
    """The host name in a URL, or "" if it has none."""
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _is_loopback(name: str) -> bool:
    """Whether a host name or an IP address means this machine."""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name.lower() == "localhost"


@frozen
class Address:
    """The host and port that a server listens on, and its public address behind a proxy."""

    host: str
    port: int
    public_url: str | None = field(default=None, converter=_checked_url)

    @property
    def url(self) -> str:
        """The address that people open."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return self.public_url or f"http://{host}:{self.port}"

    @property
    def is_exposed(self) -> bool:
        """Whether other machines can reach it, directly or through a proxy."""
        return not (_is_loopback(self.host) and _is_loopback(_name_in(self.url)))

    def accepts_request(self, host: str, origin: str | None) -> bool:
        """Whether a request with these Host and Origin headers is meant for this server.

        Any site that the player visits can aim a socket, or its own name, at this machine.
        """
        name = _name_in(f"//{host}")
        if _is_loopback(self.host) and not _is_loopback(name) and name != _name_in(self.url):
            return False
        return self.is_own_page(host, origin)

    def is_own_page(self, host: str, origin: str | None) -> bool:
        """Whether a request comes from one of this server's own pages, or from no page at all."""
        own = {f"http://{host}", f"https://{host}", "/".join(self.url.split("/")[:3])}
        return origin is None or _bare(origin) in map(_bare, own)


def _bare(origin: str) -> str:
    """An origin as a browser spells it: in lower case, and without a default port."""
    return origin.lower().removesuffix(":443" if origin.startswith("https") else ":80")


def _is_virtual(name: str, addresses: Iterable[str]) -> bool:
    """Whether an adapter with this name and these addresses leads to no network in the room."""
    spelled = (each.lower().replace("-", ":") for each in addresses)
    return name.lower().startswith(_VIRTUAL_NAMES) or any(
        each.startswith(_VIRTUAL_HARDWARE) for each in spelled
    )


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses on live networks, with the likeliest to reach phones first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (_is_virtual(name, (each.address for each in addresses)), not ip.is_private, ip)
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (ip_address(each.address) for each in addresses if each.family == socket.AF_INET)
        if name in up and not ip.is_loopback and not ip.is_link_local
    ]
    return [str(ip) for *_, ip in sorted(found, key=lambda each: each[:2])]
