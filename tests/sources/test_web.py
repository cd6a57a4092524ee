import gzip
import os

import pytest
from archives import crawl, html, sentence
from command_line import outputs_in, records_in, run
from servers import Resource, web_server

from streamx.batch import task
from streamx.sources import retry

ARCHIVE = crawl(range(40))


@pytest.fixture
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr(retry, "sleep", pauses.append)
    return pauses


@pytest.fixture
def server(tmp_path, monkeypatch, pauses):
    monkeypatch.setenv("STREAMX_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with web_server() as server:
        yield server


def texts(records):
    return [record["text"] for record in records]


def test_redirects_and_the_headers_charset(server):
    server.resources["/old"] = Resource(status=302, headers={"Location": "/new"})
    server.resources["/new"] = Resource(
        gzip.compress("<p>Привет, мир</p><img src=/image.png>".encode("koi8-r")),
        headers={"Content-Type": "text/html; charset=koi8-r", "Content-Encoding": "gzip"},
    )
    for _ in ("fetched", "cached"):
        (record,) = run(f"{server.url}/old").records
        assert (record["text"], record["url"]) == ("Привет, мир", f"{server.url}/new")
    assert server.requests == [("/old", 0), ("/new", 0)]


def test_the_cache_can_be_bypassed_and_expires(server, tmp_path):
    url = f"{server.url}/page"
    server.resources["/page"] = Resource(html(1))
    run(url)
    server.resources["/page"] = Resource(html(2))
    cached = run(url, "--verbose")
    assert texts(cached.records) == [sentence(1)]
    assert "from the cache" in cached.err
    assert texts(run(url, "--no-cache").records) == [sentence(2)]
    (entry,) = (tmp_path / "cache" / "pages").iterdir()
    os.utime(entry, (0, 0))
    assert texts(run(url).records) == [sentence(2)]


@pytest.mark.parametrize(
    "resource",
    [
        Resource(html(), headers={"Cache-Control": "no-store"}),
        Resource(html(), headers={"Cache-Control": "public, max-age=0"}),
        Resource(html(), status=404),
        Resource(ARCHIVE),
    ],
)
def test_what_is_never_cached(server, resource):
    server.resources["/it"] = resource
    assert run(f"{server.url}/it") == run(f"{server.url}/it")
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("resource", "flags", "cause"),
    [
        (Resource(status=404), [], "HTTP 404"),
        (Resource(status=302, headers={"Location": "/it"}), [], "more than 10 redirects"),
        (Resource(mishaps=["stall"]), ["--timeout", "0.05", "--retries", "0"], "timed out"),
        (Resource(mishaps=["503"] * 3), ["--retries", "2"], "HTTP 503"),
        (Resource(html(0, "x" * 5000)), ["--max-page-size", "4KB"], "larger than 4096 bytes"),
        (Resource(b"%PDF-1.7"), [], "PDF"),
    ],
)
def test_a_failure_is_one_line(server, resource, flags, cause):
    server.resources["/it"] = resource
    ran = run(f"{server.url}/it", *flags)
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, b"", 1)
    assert f"{server.url}/it: " in ran.err
    assert cause in ran.err


@pytest.mark.parametrize("ranges", [True, False])
def test_an_archive_goes_on_from_the_last_offset(server, pauses, ranges):
    mishaps = ["503", 3000, "503", "503", 9000]
    server.resources["/a"] = Resource(ARCHIVE, mishaps=mishaps, ranges=ranges)
    ran = run(f"{server.url}/a")
    assert (ran.status, texts(ran.records)) == (0, list(map(sentence, range(40))))
    assert [start for _, start in server.requests] == [0, 0, 3000, 3000, 3000, 9000]
    assert pauses[1] < pauses[2] < pauses[3]


def test_an_archive_that_changes_midway_is_not_spliced(server, monkeypatch):
    resource = server.resources["/a"] = Resource(ARCHIVE, headers={"ETag": "1"}, mishaps=[5000])
    monkeypatch.setattr(retry, "sleep", lambda _: resource.headers.update(ETag="2"))
    ran = run(f"{server.url}/a")
    assert ran.status == 1
    assert "changed on the server" in ran.err


def test_a_lost_server_keeps_the_pages_that_arrived(server):
    server.resources["/a"] = Resource(ARCHIVE, mishaps=[len(ARCHIVE) // 2])
    ran = run(f"{server.url}/a", "--retries", "0")
    assert ran.status == 1
    assert texts(ran.records)[:16] == list(map(sentence, range(16)))


def test_a_later_run_resumes_with_a_range(server, tmp_path, monkeypatch):
    monkeypatch.setattr(task, "CHECKPOINT_SECONDS", 0.02)
    archive = crawl(range(1200), "plain")
    server.resources["/a"] = Resource(archive, mishaps=[len(archive) - 100])
    command = (f"{server.url}/a", "--output-dir", tmp_path / "out", "--retries", "0", "-j1")
    assert run(*command).status == 1
    assert not outputs_in(tmp_path / "out")
    assert run(*command).status == 0
    (output,) = outputs_in(tmp_path / "out").values()
    assert texts(records_in(output)) == list(map(sentence, range(1200)))
    assert server.requests[-1][1] > 0
