"""What is particular to a ledger on a server."""

import socket
import sys
import threading
from contextlib import contextmanager, suppress
from unittest import mock

import pytest

from tests.conftest import season
from tests.officer import READING, Officer
from tests.server import PASSWORD, free_port


def test_role_that_may_only_select_can_run_every_reading_command(server, tmp_path):
    name = server.new_database()
    owner = season(Officer(tmp_path, server.url(name)).init())
    server.execute(
        name,
        f"CREATE ROLE r{name} LOGIN PASSWORD 'pw'",
        f"GRANT SELECT ON rating_ledger TO r{name}",
    )
    reader = Officer(tmp_path, server.url(name, f"r{name}", "pw"))
    for command in [*READING, ("export", "log.jsonl"), ("publish", "site")]:
        assert reader(*command) == owner(*command)
    assert "may not" in reader.refused("retire", "Ann")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://officer:{pw}@127.0.0.1:{unused}/x", "can't be reached"),
        ("postgresql://officer:{pw}x@127.0.0.1:{port}/postgres", "password"),
        ("postgresql://officer@127.0.0.1:{port}/nowhere?password={pw}", "no such database"),
        ("postgres://officer:{pw}@127.0.0.1:{port}/postgres", "no ledger"),
        ("postgresql://officer:{pw}@[::1/x", "malformed"),
        ("postgresql://officer:{pw}%zz@127.0.0.1/x", "malformed"),
        ("postgresql://officer:a@{pw}@127.0.0.1/x", "malformed"),
        ("postgresql://officer:{pw}/b@127.0.0.1/x", "malformed"),
        ("postgresql://officer:{pw}", "malformed"),
        ("postgresql:/officer:{pw}@127.0.0.1/x", "malformed"),
        ("postgressql://officer:{pw}@127.0.0.1/x", "malformed"),
        ("host=127.0.0.1 password={pw}", "malformed"),
    ],
)
def test_failures_to_connect_are_told_apart_without_the_password(server, url, cause):
    ran = Officer(".", url.format(pw=PASSWORD, port=server.port, unused=free_port())).run("list")
    assert (ran.code, cause in ran.err) == (1, True), ran.err
    assert PASSWORD not in ran.err


def test_password_is_never_printed_or_stored(server, tmp_path):
    officer = Officer(tmp_path, server.url(server.new_database()))
    commands = [
        ("init",),
        ("init",),
        ("status",),
        ("export", "-"),
        ("list", "--help"),
        ("list", "x"),
    ]
    assert PASSWORD not in str([officer.run(*command) for command in commands])


def test_without_the_extra_it_says_how_to_install_it():
    with mock.patch.dict(sys.modules, {"psycopg": None}):
        sys.modules.pop("ledger.store.postgres", None)
        assert "[postgres]" in Officer(".", "postgresql://127.0.0.1/x").run("list").err


@contextmanager
def losing_a_reply(port):
    """A relay that passes the first INSERT on, and hangs up when the server has committed it."""
    lost = []

    def relay(client):
        with client, socket.create_connection(("127.0.0.1", port)) as upstream, suppress(OSError):
            inserting = threading.Event()

            def forward():
                with suppress(OSError):
                    while data := client.recv(2**16):
                        if b"INSERT INTO" in data and not lost:
                            inserting.set()
                        upstream.sendall(data)

            threading.Thread(target=forward, daemon=True).start()
            while data := upstream.recv(2**16):
                if inserting.is_set() and b"INSERT 0" in data:
                    lost.append(data)
                    client.shutdown(socket.SHUT_RDWR)
                client.sendall(data)

    def serve():
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=listener.accept()[:1], daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1], lost


def test_connection_lost_at_commit_does_not_double_the_entry(server, tmp_path):
    name = server.new_database()
    for entry, command in enumerate([("init",), ("add", "Ann", "Bob", "win")], 1):
        with losing_a_reply(server.port) as (port, lost):
            assert Officer(tmp_path, server.url(name, port=port))(*command)["entry"] == entry
        assert lost
    assert len(Officer(tmp_path, server.url(name)).games()) == 1
