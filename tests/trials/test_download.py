"""Downloads, from a server of our own on the loopback address."""

from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from seqknow.errors import InputError
from seqknow.settings import validated
from seqknow.trials.read import read_data
from seqknow.trials.settings import DataSettings, paths

FILES = {"a.csv": b"subject,rt\n1,400\n1,410\n", "b #2.csv": b"subject,rt\n2,500\n2,510\n"}
CHECKSUMS = {name: sha256(content).hexdigest() for name, content in FILES.items()}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content = self.server.contents.get(self.path)
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[:10] if self.path in self.server.breaks_off else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.contents = {"/v1/a.csv": FILES["a.csv"], "/v1/b%20%232.csv": FILES["b #2.csv"]}
        server.breaks_off = []
        server.asked = []
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def section(port, **changes):
    download = {"url": f"http://127.0.0.1:{port}/v1/{{name}}", "checksums": CHECKSUMS} | changes
    return validated(DataSettings, {"files": "data/*.csv", "download": download})


def kept(folder):
    return {path.name: path.read_bytes() for path in (folder / "data").iterdir()}


def test_the_files_are_fetched_once_and_kept_as_they_are(server, tmp_path):
    for _ in range(2):
        assert read_data(section(server.server_port), tmp_path).rt.tolist() == [400, 410, 500, 510]
    assert kept(tmp_path) == FILES
    assert len(server.asked) == 2


def test_a_file_with_the_wrong_checksum_is_not_kept(server, tmp_path):
    server.contents["/v1/a.csv"] = b"subject,rt\n1,999\n1,410\n"
    with pytest.raises(InputError, match=r"sent as a\.csv does not have its checksum"):
        read_data(section(server.server_port), tmp_path)
    assert kept(tmp_path) == {}


def test_an_interrupted_transfer_leaves_nothing_and_the_next_run_goes_on(server, tmp_path):
    server.breaks_off = ["/v1/b%20%232.csv"]
    with pytest.raises(InputError, match=r"transfer of b #2\.csv broke off"):
        read_data(section(server.server_port), tmp_path)
    assert list(kept(tmp_path)) == ["a.csv"]

    server.breaks_off = []
    read_data(section(server.server_port), tmp_path)
    assert kept(tmp_path) == FILES
    assert server.asked.count("/v1/a.csv") == 1


def test_a_file_that_the_server_lacks(server, tmp_path):
    del server.contents["/v1/a.csv"]
    with pytest.raises(InputError, match=r"did not give a\.csv: 404"):
        read_data(section(server.server_port), tmp_path)


def test_without_a_network_it_says_which_files_to_put_where_and_those_then_serve(closed_port, tmp_path):
    with pytest.raises(InputError, match="Is there a network") as raised:
        read_data(section(closed_port), tmp_path)
    assert str(raised.value).splitlines()[-3:] == [
        f"  From:  http://127.0.0.1:{closed_port}/v1/{{name}}",
        f"  Into:  {tmp_path / 'data'}",
        "  Files: a.csv, b #2.csv",
    ]
    for name, content in FILES.items():
        (tmp_path / "data" / name).write_bytes(content)
    assert len(read_data(section(closed_port), tmp_path)) == 4


def test_a_changed_file_is_refused_and_never_replaced(server, tmp_path):
    settings = section(server.server_port)
    read_data(settings, tmp_path)
    (tmp_path / "data" / "a.csv").write_text("my own work")
    with pytest.raises(InputError, match=r"a\.csv does not have the checksum"):
        read_data(settings, tmp_path)
    assert kept(tmp_path)["a.csv"] == b"my own work"


def test_a_build_depends_on_the_same_files_before_and_after_the_download(server, tmp_path):
    settings = section(server.server_port)
    assert paths(settings, tmp_path) == [] and server.asked == []
    read_data(settings, tmp_path)
    assert paths(settings, tmp_path) == []

    for name in ("a.csv", "mine.csv"):
        (tmp_path / "data" / name).write_text("subject,rt\n3,600\n")
    assert [path.name for path in paths(settings, tmp_path)] == ["a.csv", "mine.csv"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"url": "127.0.0.1/{name}"}, "starts with https"),
        ({"url": "http://127.0.0.1/v1/"}, "needs {name}"),
        ({"checksums": {"a.csv": "abc"}}, "64 characters"),
        ({"checksums": {"../a.csv": CHECKSUMS["a.csv"]}}, "out of the folder"),
        ({"checksums": {r"..\a.csv": CHECKSUMS["a.csv"]}}, "out of the folder"),
        ({"checksums": {"C:a.csv": CHECKSUMS["a.csv"]}}, "out of the folder"),
    ],
)
def test_mistakes_in_the_settings(closed_port, changes, message):
    with pytest.raises(InputError, match=message):
        section(closed_port, **changes)
