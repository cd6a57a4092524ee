"""Against a real S3 server on loopback."""

import gzip
import socket
import subprocess
import sys
import time

import pytest
from archives import crawl, html, sentence
from command_line import records_in, run

from streamx.sources import retry, storage

s3fs = pytest.importorskip("s3fs")
pytest.importorskip("moto")


@pytest.fixture(scope="module")
def s3(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    nowhere = tmp_path_factory.mktemp("aws")
    settings = {
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ENDPOINT_URL_S3": f"http://127.0.0.1:{port}",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": str(nowhere / "config"),
        "AWS_SHARED_CREDENTIALS_FILE": str(nowhere / "credentials"),
        "STREAMX_CACHE_DIR": str(nowhere / "cache"),
        "no_proxy": "127.0.0.1",
    }
    command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)]
    with pytest.MonkeyPatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(name, value)
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as server:
            try:
                while not is_listening(port):
                    assert server.poll() is None
                    time.sleep(0.05)
                system = s3fs.S3FileSystem(use_listings_cache=False)
                system.mkdir("crawl")
                system.pipe("crawl/in/a.warc.gz", crawl(range(3)))
                system.pipe("crawl/in/b.html", html(3))
                system.pipe("crawl/in/style.css", b"p { margin: 0 }")
                yield system
            finally:
                server.kill()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def texts(data):
    return [record["text"] for record in records_in(data)]


@pytest.mark.parametrize(
    ("name", "count"), [("in/a.warc.gz", 3), ("in/", 4), ("in", 4), ("*/*.warc.gz", 3)]
)
def test_files_folders_and_globs(s3, name, count):
    ran = run(f"s3://crawl/{name}")
    assert (ran.status, texts(ran.out)) == (0, list(map(sentence, range(count))))
    assert ran.records[0]["source"]["path"] == "s3://crawl/in/a.warc.gz"


def test_a_missing_object_does_not_stop_the_run(s3):
    ran = run("s3://crawl/absent.warc.gz", "s3://crawl/in/b.html", "--quiet")
    assert (ran.status, texts(ran.out)) == (1, [sentence(3)])
    assert ran.err == "streamx: s3://crawl/absent.warc.gz: No such file or directory\n"


def test_reading_goes_on_from_the_last_offset(s3, monkeypatch):
    archive = crawl(range(1000), "plain")
    s3.pipe("crawl/long.warc", archive)
    fetch, starts = s3fs.S3File._fetch_range, []

    def flaky(file, start, end):
        starts.append(start)
        assert end - start < len(archive)
        if len(starts) == 2:
            raise ConnectionResetError
        return fetch(file, start, end)

    monkeypatch.setattr(s3fs.S3File, "_fetch_range", flaky)
    monkeypatch.setattr(storage, "_BLOCK_SIZE", 1000)
    monkeypatch.setattr(retry, "sleep", lambda _: None)
    ran = run("s3://crawl/long.warc", "-j1")
    assert (ran.status, texts(ran.out)) == (0, list(map(sentence, range(1000))))
    assert starts.count(0) == 1


def test_one_output(s3):
    assert run("s3://crawl/in/b.html", "-o", "s3://crawl/one.jsonl.gz").status == 0
    assert run("s3://crawl/absent.html", "-o", "s3://crawl/one.jsonl.gz").status == 1
    assert texts(gzip.decompress(s3.cat("crawl/one.jsonl.gz"))) == [sentence(3)]


def test_an_output_that_cannot_be_written_is_named(s3):
    ran = run("s3://crawl/in/b.html", "-o", "s3://no-such-bucket/one.jsonl")
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert "s3://no-such-bucket/one.jsonl: cannot write" in ran.err


def test_an_output_folder_with_a_list_of_inputs(s3, tmp_path):
    s3.pipe("crawl/warc.paths.gz", gzip.compress(b"in/a.warc.gz\nin/b.html\n"))
    command = ["--inputs", "s3://crawl/warc.paths.gz", "--prefix", "s3://crawl", "-j1"]
    command += ["--output-dir", "s3://crawl/out", "--rejects", tmp_path / "rejects"]
    assert run(*command).status == 0
    first, second = s3.glob("crawl/out/*.jsonl")
    assert texts(s3.cat(first) + s3.cat(second)) == list(map(sentence, range(4)))
    s3.rm(second)
    assert "1 input finished in an earlier run" in run(*command).err
    assert texts(s3.cat(second)) == [sentence(3)]
    assert len(records_in((tmp_path / "rejects").read_bytes())) == 3
    assert run(*command, "--strategy", "cetd").status == 2
