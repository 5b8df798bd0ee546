import pytest

from continental_client import Address, BadAddress


@pytest.mark.parametrize(
    ("text", "socket_url"),
    [
        ("127.0.0.1:9000", "ws://127.0.0.1:9000/v1/ws"),
        ("localhost", "ws://localhost:8765/v1/ws"),
        ("[::1]:9000", "ws://[::1]:9000/v1/ws"),
        ("  HTTP://Cards.Example:80/ \n", "ws://cards.example/v1/ws"),
        ("https://cards.example/rummy/index.html#table=abc", "wss://cards.example/rummy/v1/ws"),
        ("wss://cards.example:8443/v1/ws", "wss://cards.example:8443/v1/ws"),
        ("<ws://cards.example/v1/ws/>", "ws://cards.example/v1/ws"),
    ],
)
def test_each_way_to_write_a_server_leads_to_its_socket(text, socket_url):
    assert Address.parse(text).socket_url == socket_url


@pytest.mark.parametrize("text", ["", "ftp://host", "host:port", "host:99999", "two words", "http://", "a..b", "u:p@h"])
def test_what_is_no_address_is_refused_with_the_forms_that_are(text):
    with pytest.raises(BadAddress, match="HOST:PORT"):
        Address.parse(text)


def test_a_table_is_named_by_its_link_or_its_id():
    address = Address("http://host:9000", "abc")
    assert Address.of_table(address.link("abc")) == Address.of_table(" abc ", "host:9000") == address
    assert Address.of_table("host:9000/#table=abc&seat=1") == address
    with pytest.raises(BadAddress, match="names no table"):
        Address.of_table("http://host:9000/")


def test_only_this_machine_is_local():
    assert all(Address.parse(host).is_local for host in ("localhost", "a.localhost", "127.8.0.1", "[::1]", "0.0.0.0"))
    assert not any(Address.parse(host).is_local for host in ("localhost.example", "192.0.2.1", "notlocalhost"))
