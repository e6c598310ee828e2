"""Which of this machine's addresses the QR code shows."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from bridge.screens.together.address import own_addresses


@pytest.mark.parametrize(
    ("name", "hardware"),
    [
        ("docker0", "02:42:ac:11:00:01"),
        ("bridge100", "be:d0:74:10:00:64"),
        ("vEthernet (WSL)", "00-15-5D-01-02-03"),
        ("VMware Network Adapter VMnet8", "00-50-56-C0-00-08"),
        ("VirtualBox Host-Only Network", "0A-00-27-00-00-0C"),
        ("Ethernet 2", "0A-00-27-00-00-0C"),
        ("Ethernet 3", "00-50-56-C0-00-01"),
    ],
)
def test_a_virtual_adapter_comes_after_the_rooms_network(monkeypatch, name, hardware):
    def adapter(hardware, address):
        return [
            SimpleNamespace(family=psutil.AF_LINK, address=hardware),
            SimpleNamespace(family=socket.AF_INET, address=address),
        ]

    adapters = {
        name: adapter(hardware, "192.168.56.1"),
        "Wi-Fi": adapter("3C-22-FB-00-11-22", "192.168.1.20"),
    }
    states = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert own_addresses() == ["192.168.1.20", "192.168.56.1"]
