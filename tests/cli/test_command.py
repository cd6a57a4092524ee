import contextlib
import gzip
import io
import json
import os
import pty
import random
import re
import signal
import subprocess
import sys
import termios
from compression import zstd
from dataclasses import fields
from pathlib import Path

import pytest
import yaml
from archives import crawl, html, page_record, request_record, sentence
from command_line import environment, finish, records_in, run, spawn

from streamx.cli import console
from streamx.cli.arguments import SUBCOMMANDS, Parser
from streamx.cli.option_flags import add_option_flags, options_from
from streamx.extractor import Extractor
from streamx.options import Options


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, data):
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    Path(name).write_bytes(data)
    return name


def texts(records):
    return [record["text"] for record in records]


def on_a_terminal(*arguments, stream):
    """All that the command shows on a terminal that is one of its streams."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 80))
    with spawn(*arguments, **dict.fromkeys(stream, device)) as process:
        os.close(device)
        shown = b""
        with contextlib.suppress(OSError):
            while data := os.read(screen, 4096):
                shown += data
        os.close(screen)
    return process.returncode, shown


@pytest.mark.parametrize("pack", [bytes, gzip.compress, zstd.compress])
def test_a_page_from_a_file_or_a_pipe(pack):
    ran = run(write("page", pack(html())), "--url", "https://example.com/a")
    (record,) = ran.records
    assert (ran.status, ran.err) == (0, "")
    assert (record["id"], record["source"]["path"]) == ("page", "page")
    assert (record["url"], record["text"]) == ("https://example.com/a", sentence(0))
    assert texts(run(stdin=pack(html())).records) == [sentence(0)]


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (b"", ""),
        (b"just words", "just words"),
        ("<p>Grüße</p>".encode("utf-16"), "Grüße"),
        (b'<?xml version="1.0"?>\n<html xmlns="http://www.w3.org/1999/xhtml"><p>x</p></html>', "x"),
        (b"<p>a</p><!--\0-->", "a"),
        (b"<html><body><!--\n" + page_record(1) + b"--><p>About WARC</p>", "About WARC"),
    ],
)
def test_unusual_pages_are_still_pages(page, text):
    ran = run(stdin=page)
    assert (ran.status, len(ran.records)) == (0, 1)
    assert texts(ran.records) == [text]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"%PDF-1.7\n", "a PDF document"),
        (gzip.compress(b"%PDF-1.7\n"), "a PDF document"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a PNG image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a JPEG image"),
        (
            b'<?xml version="1.0"?>\n<Error><Code>SlowDown</Code></Error>',
            "XML error reply (SlowDown)",
        ),
        (b'<?xml version="1.0"?><rss><channel/></rss>', "an XML document"),
        (b'{"error": "not found"}', "JSON"),
        (random.Random(0).randbytes(5000), "binary data"),
        (gzip.compress(html())[:-20], "cut off"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("path", ["input", "input.html"])
def test_other_files_are_refused_by_name(content, name, path):
    ran = run(write(path, content))
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, b"", 1)
    assert ran.err.startswith(f"streamx: {path}: ")
    assert name in ran.err


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"<Error><Code>NoSuchKey</Code></Error>", "NoSuchKey")]
)
def test_a_failed_download_is_not_taken_for_an_archive(content, cause):
    ran = run(write("crawl.warc.gz", content))
    assert (ran.status, ran.out) == (1, b"")
    assert cause in ran.err


def test_folders_and_globs_are_read_in_order():
    for number, name in enumerate(["site/a.html", "site/b", "site/sub/c.HTM"]):
        write(name, html(number))
    write("site/logo.png", b"\x89PNG\r\n")
    write("site/style.css", b"p { margin: 0 }")
    os.mkfifo("site/pipe")
    write("site/.git/page.html", html(9))
    ran = run("site")
    assert (ran.status, texts(ran.records)) == (0, list(map(sentence, range(3))))
    assert "2 skipped (not-html 2)" in ran.err
    assert texts(run("site/**/*.HTM", "site/?.html").records) == [sentence(2), sentence(0)]


def test_a_file_name_that_is_not_utf8():
    assert run(write(os.fsdecode(b"caf\xe9.html"), html())).records[0]["id"] == "caf\ufffd.html"


def test_every_record_is_accounted_for():
    good = crawl(range(3))
    write("a.warc.gz", good + b"junk" + crawl([3]) + crawl([4])[:-30])
    ran = run("a.warc.gz", "absent.html", write("b.html", html(5)), "--rejects", "rejects.jsonl")
    assert (ran.status, texts(ran.records)) == (1, list(map(sentence, [0, 1, 2, 3, 5])))
    junk, cut, absent, summary = ran.err.splitlines()
    assert junk.startswith(f"streamx: a.warc.gz: offset {len(good)}: ")
    assert cut.endswith("https://example.com/4: the file is cut off")
    assert absent == "streamx: absent.html: No such file or directory"
    assert summary == (
        "streamx: 13 records read, 5 pages written, "
        "8 skipped (not-response 5, damaged 2, unreadable 1)"
    )
    rejects = records_in(Path("rejects.jsonl").read_bytes())
    assert len(rejects) == 8
    assert [each["reason"] for each in rejects if each["fault"]] == ["damaged"] * 2 + ["unreadable"]


@pytest.mark.parametrize(
    ("flags", "reason", "status"),
    [(["--max-depth", "9"], "too-deep", 1), (["--max-elements", "9"], "too-many-elements", 0)],
)
def test_a_limit_is_a_fault_and_a_filter_is_not(flags, reason, status):
    ran = run(*flags, stdin=page_record(0, "<div>" * 20) + page_record(1))
    assert (ran.status, texts(ran.records)) == (status, [sentence(1)])
    assert f"({reason} 1)" in ran.err


def test_an_unexpected_error_costs_one_page(monkeypatch):
    extract_all = Extractor.extract_all

    def faulty(self, page):
        return 1 / 0 if page.url.endswith("/1") else extract_all(self, page)

    monkeypatch.setattr(Extractor, "extract_all", faulty)
    ran = run(stdin=crawl(range(3)))
    assert (ran.status, texts(ran.records)) == (1, [sentence(0), sentence(2)])
    assert "https://example.com/1: extraction failed with ZeroDivisionError" in ran.err


@pytest.mark.parametrize("count", [0, 1, 3])
def test_formats_hold_the_same_records(count):
    write("a.warc.gz", crawl(range(count)) + gzip.compress(request_record(9)))
    records = run("a.warc.gz").records
    assert json.loads(run("a.warc.gz", "--format", "json").out) == records
    assert list(yaml.safe_load_all(run("a.warc.gz", "--format", "yaml").out)) == records
    raw = run("a.warc.gz", "--format", "raw").out.decode()
    assert raw == "\n".join(f"{text}\n" for text in texts(records))
    titles = run("a.warc.gz", "--text", "title").out.decode().splitlines()
    assert titles == [record["title"] for record in records]


def test_density():
    write("page.html", html(0, "<a href=/x>link</a>"))
    elements = run("density", "page.html").records
    assert {"id", "path", "depth", "chars", "density_sum", "selected"} <= set(elements[0])
    (top,) = run("density", "page.html", "--top", "1").records
    assert top["id"] == "page.html"
    assert sentence(0) in top["text"]
    assert top["composite_density"] == max(each["composite_density"] for each in elements)


@pytest.mark.parametrize(
    ("name", "unpack"), [("out", bytes), ("out.gz", gzip.decompress), ("out.ZST", zstd.decompress)]
)
def test_output_is_compressed_by_its_ending(name, unpack):
    expected = run(write("a.warc.gz", crawl(range(3)))).out
    assert run("a.warc.gz", "-o", name).out == b""
    assert unpack(Path(name).read_bytes()) == expected
    assert sorted(path.name for path in Path().iterdir()) == ["a.warc.gz", name]


def test_a_failure_leaves_an_earlier_output(monkeypatch):
    write("out", b"earlier")
    assert run("absent.html", "-o", "out").status == 1

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Extractor, "extract_all", interrupt)
    assert run("-o", "out", stdin=html()) == (130, b"", "")
    assert [path.read_bytes() for path in Path().iterdir()] == [b"earlier"]


def test_a_replaced_output_keeps_its_link_and_mode():
    Path(write("private", b"earlier")).chmod(0o600)
    Path("link").symlink_to("private")
    run("-o", "link", stdin=html())
    assert texts(records_in(Path("private").read_bytes())) == [sentence(0)]
    assert Path("private").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("source", ["site/a.html", "site", "site/*", "link"])
@pytest.mark.parametrize("flag", ["-o", "--rejects"])
def test_an_input_is_never_overwritten(source, flag):
    Path("link").symlink_to(write("site/a.html", html()))
    ran = run(source, flag, "./site/a.html")
    assert (ran.status, Path("site/a.html").read_bytes()) == (2, html())


def test_an_output_inside_an_input_folder_is_not_read():
    write("site/a.html", html())
    assert (
        run("site", "-o", "site/out.jsonl") == run("site", "-o", "site/out.jsonl") == (0, b"", "")
    )


@pytest.mark.parametrize(
    "encode",
    [str.encode, lambda text: gzip.compress(text.encode()), lambda text: text.encode("utf-16")],
)
def test_shards_of_a_list_cover_it_once(encode):
    for number in range(5):
        write(f"crawl/{number}.html", html(number))
    write("list", encode("".join(f"{number}.html\r\n" for number in range(5)) + "\r\n"))
    shards = [run("--inputs", "list", "--prefix", "crawl", "--shard", f"{k}/2") for k in (1, 2)]
    assert texts(shards[0].records + shards[1].records) == list(map(sentence, [0, 2, 4, 1, 3]))


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("--stratgy cetd", "did you mean --strategy"),
        ("--strategy best", "--strategy"),
        ("--with everything", "json_ld"),
        ("--max-page-size big", "128MB"),
        ("--max-depth 0", "--max-depth must be above 0"),
        ("--links", "--links need --content"),
        ("--jobs 0", "above 0"),
        ("--shard 0/4", "from 1 to N"),
        ("--inputs absent", "absent: No such file"),
        ("--text titel", "title"),
        ("--output-dir out", "standard input"),
        ("-o out --output-dir out", "not both"),
        ("-o out --rejects ./out", "of its own"),
        ("density --top 0", "above 0"),
    ],
)
def test_a_wrong_call_is_one_line(arguments, hint):
    ran = run(*arguments.split())
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, b"", 1)
    assert hint in ran.err


def test_every_option_has_a_flag():
    parser = Parser()
    add_option_flags(parser)
    assert set(vars(parser.parse([]))) == {each.name for each in fields(Options)}
    flags = "--with timing --with JSON_LD,comments --max-page-size 1.5MiB --no-exact-removal"
    assert options_from(parser.parse(flags.split())) == Options(
        include=["timing", "json_ld", "comments"], max_page_size=1536 * 1024, remove_exact=False
    )


def test_version_names_the_build():
    assert re.fullmatch(rb"streamx [\d.]+, (compiled|interpreted.*)\n", run("--version").out)


def test_a_bare_call_on_a_terminal_shows_help():
    status, shown = on_a_terminal(stream=["stdin", "stdout"])
    assert status == 0
    assert all(f"streamx {name}".encode() in shown for name in SUBCOMMANDS)


def test_a_page_cannot_steer_the_terminal():
    write("page.html", html(0, "<p>a\x1b[2Jb\x9b1mc\x07</p><meta charset=utf-8>"))
    _, shown = on_a_terminal("page.html", "--format", "raw", stream=["stdout"])
    assert sentence(0) in shown.decode()
    assert not set(shown.decode()) & {"\x1b", "\x9b", "\x07"}
    assert "\x1b" not in run("absent\x1b[2J.html").err


def test_long_work_on_a_terminal_shows_progress(monkeypatch):
    monkeypatch.setattr(console, "_SECONDS_BEFORE_BAR", 0)
    monkeypatch.setattr("sys.stderr", screen := io.StringIO())
    screen.isatty = lambda: True
    with console.Console(lambda: 4, quiet=False) as reporter:
        reporter.advance(1, 10)
    assert " 25%" in screen.getvalue()


@pytest.mark.parametrize("jobs", [1, 2])
def test_head_ends_quietly(jobs):
    with spawn(write("a.warc", crawl(range(2000), "plain")), "--jobs", jobs) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_ends_quietly(jobs):
    write("a.warc", crawl(range(2000), "plain"))
    # A shell's background job ignores SIGINT, and its children would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = spawn("a.warc", "--jobs", jobs, start_new_session=True)
    signal.signal(signal.SIGINT, inherited)
    assert process.stdout.read(1)
    os.killpg(process.pid, signal.SIGINT)
    ran = finish(process)
    assert (ran.status, ran.err) == (130, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        ran = finish(spawn(write("page.html", html()), stdout=full))
    assert ran.status == 1
    assert ran.err == "streamx: standard output: cannot write: No space left on device\n"


def test_one_page_imports_only_what_it_needs():
    script = "import sys; from streamx.cli.main import main; main([]); print(*sys.modules)"
    ran = subprocess.run(
        [sys.executable, "-c", script], input=html(), capture_output=True, env=environment()
    )
    record, modules = ran.stdout.decode().splitlines()
    assert sentence(0) in record
    heavy = "multiprocessing subprocess tqdm fsspec yaml logging requests fastwarc pyarrow tempfile"
    assert not set(modules.split()) & set(heavy.split())
