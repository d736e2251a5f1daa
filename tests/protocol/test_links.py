import pytest

from tabletale.protocol.links import BadLink, HostLink, Link, base_url, parse_host_link, parse_link


@pytest.mark.parametrize(
    ("text", "socket"),
    [
        ("http://127.0.0.1:8000/s/oak#t0k", "ws://127.0.0.1:8000/ws/oak"),
        ("http://[::1]:8000/s/oak#t0k", "ws://[::1]:8000/ws/oak"),
        ("https://example.org/games/s/s/oak#t0k", "wss://example.org/games/s/ws/oak"),
    ],
)
def test_a_link_gives_its_session_token_and_socket(text, socket):
    link = parse_link(text)
    assert (link.session, link.token, link.socket_url, str(link)) == ("oak", "t0k", socket, text)
    assert parse_link(f" <{text}>\n") == link
    assert "t0k" not in repr(link)


def test_links_are_made_from_a_host_and_port():
    assert str(Link(base_url("::1", 80), "oak", "t")) == "http://[::1]:80/s/oak#t"
    host = HostLink(base_url("localhost", 443, secure=True), "t")
    assert str(host) == "https://localhost:443/host#t"
    assert host.socket_url == "wss://localhost:443/host"
    assert parse_host_link(str(host)) == host


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "starts with http"),
        ("localhost:8000/s/oak#t0k", "starts with http"),
        ("http:///s/oak#t0k", "names no server"),
        ("http://localhost:99999/s/oak#t0k", "host or port"),
        ("http://[::1/s/oak#t0k", "host or port"),
        ("http://a..b/s/oak#t0k", "host or port"),
        ("http://localhost/#t0k", "names no session"),
        ("http://localhost/host#t0k", "host's link"),
        ("http://localhost/s/oak", "lost its token"),
        ("http://localhost/s/o\x1bak#t0k", "control characters"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause_and_without_its_token(text, cause):
    with pytest.raises(BadLink, match=cause) as refusal:
        parse_link(text)
    assert "t0k" not in str(refusal.value)


def test_a_seats_link_is_not_the_hosts():
    with pytest.raises(BadLink, match="not the host's link"):
        parse_host_link("http://localhost/s/oak#t")
