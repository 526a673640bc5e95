"""No connection is made here: the resolver and the transport are both fakes."""

import httpx2
import pytest

from masthead.adapters.sources.feeds.http import Http
from masthead.ports.sources import Unreadable

PUBLIC = "93.184.216.34"
PRIVATE_V4 = ["127.0.0.1", "10.1.2.3", "192.168.0.9", "169.254.7.7", "100.64.0.1", "0.0.0.0", "224.0.0.1"]
PRIVATE_V6 = ["::1", "fe80::1", "fd00::1", "::ffff:10.1.2.3", "64:ff9b::a01:203", "2002:a01:203::"]


class Network:
    def __init__(self, names, redirect=None):
        self.requests = []
        self._redirect = redirect
        self._http = Http("test", 5, lambda name: names.get(name, [name]), httpx2.MockTransport(self._answer))

    def get(self, url, trusted=()):
        return self._http.get(url, limit=100, trusted=set(trusted), headers={})

    def _answer(self, request):
        self.requests.append(request)
        if self._redirect and len(self.requests) == 1:
            return httpx2.Response(302, headers={"location": self._redirect})
        return httpx2.Response(200, text="page")


@pytest.mark.parametrize("address", PRIVATE_V4 + PRIVATE_V6)
def test_a_name_with_any_private_address_is_never_asked(address):
    network = Network({"inside.example": [PUBLIC, address]})
    with pytest.raises(Unreadable, match="private"):
        network.get("https://inside.example/")
    assert not network.requests


@pytest.mark.parametrize("target", ["http://10.1.2.3/", "http://[::1]/", "//inside.example/", "file:///notes"])
def test_a_redirect_is_guarded_even_from_the_curators_own_host(target):
    network = Network({"inside.example": ["10.1.2.3"]}, redirect=target)
    with pytest.raises(Unreadable, match=r"private|not an http"):
        network.get("https://ledger.example/", trusted=["ledger.example"])
    assert len(network.requests) == 1


def test_the_host_of_the_curators_own_feed_may_be_private():
    network = Network({"inside.example": ["10.1.2.3"]})
    assert network.get("https://inside.example/post", trusted=["inside.example"]).body == b"page"


def test_the_address_that_was_checked_is_the_one_connected_to():
    network = Network({"ledger.example": [PUBLIC]})
    assert network.get("https://ledger.example:8443/post").url == "https://ledger.example:8443/post"
    (request,) = network.requests
    assert (request.url.host, request.headers["host"]) == (PUBLIC, "ledger.example:8443")
    assert request.extensions["sni_hostname"] == "ledger.example"
