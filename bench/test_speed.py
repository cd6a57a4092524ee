"""Time and peak memory of whole processes: against the peers, by feature, and by shape of page."""

import shutil
import sys
from pathlib import Path

import pytest

from bench import corpus
from bench.conftest import Run
from bench.peers import PEERS
from bench.processes import peer, script
from bench.shapes import SHAPES

STREAMX = [script("streamx"), "--jobs", "1"]
SMALL_PAGE = corpus.DEFAULT_FOLDER / "article.html"
MEGABYTE = 10**6
STRATEGIES = ["cetd", "cetd-article", "paragraphs"]

FEATURES = {
    "text": "",
    "Markdown": "--content markdown",
    "HTML": "--content html",
    "Markdown with links and images": "--content markdown --links --images",
    "original markup": "--content original",
    "blocks and comments": "--with blocks,comments",
    "metadata only": "--metadata-only",
    "50 rules loaded": "--rules {rules}",
    "a selector": "--select p,h2 --remove nav",
    "stop words": "--stopword-density 0.32",
    "language filter": "--language en",
    "dedupe": "--dedupe",
    "gzip output": "-o {scratch}/out.jsonl.gz",
    "zstd output": "-o {scratch}/out.jsonl.zst",
    "Parquet": "--format parquet -o {scratch}/out.parquet",
    "YAML": "--format yaml",
}
_RULE = "urls: site{0}.example\nextract:\n  name: h1\n  document: {{select: main, content: p}}\n"
_LIBRARY_CALLS = {
    "streamx.read": "for article in streamx.read(sys.argv[1]): pass",
    "streamx.extract": (
        "from fastwarc.warc import ArchiveIterator, WarcRecordType\n"
        "for record in ArchiveIterator(open(sys.argv[1], 'rb'), WarcRecordType.response):\n"
        "    streamx.extract(record.reader.read(), record.headers['WARC-Target-URI'])"
    ),
}
INTERFACES = ["from a pipe", "density", *_LIBRARY_CALLS]
SHAPE_MEGABYTES = [2, 20]


@pytest.mark.parametrize("name", ["auto", *PEERS, *STRATEGIES])
def test_archive(run: Run, name: str, archive: Path) -> None:
    if name in PEERS:
        run(peer(name, archive), rounds=1 if name == "trafilatura" else None)
    else:
        run([*STREAMX, "--strategy", name, archive])


@pytest.mark.parametrize("name", ["streamx", "trafilatura"])
def test_small_page(run: Run, name: str) -> None:
    run([script(name)], stdin=SMALL_PAGE, rounds=10)


@pytest.mark.parametrize("name", FEATURES)
def test_feature(run: Run, name: str, largest_archive: Path, tmp_path: Path) -> None:
    rules = tmp_path / "rules"
    rules.mkdir()
    for number in range(50):
        (rules / f"{number}.yaml").write_text(_RULE.format(number))
    flags = [flag.format(rules=rules, scratch=tmp_path) for flag in FEATURES[name].split()]
    run([*STREAMX, *flags, largest_archive], rounds=2)


@pytest.mark.parametrize("name", INTERFACES)
def test_interface(run: Run, name: str, largest_archive: Path) -> None:
    if name == "from a pipe":
        run(["/bin/sh", "-c", 'cat "$1" | "$0" --jobs 1', script("streamx"), largest_archive])
    elif name == "density":
        run([script("streamx"), "density", "--jobs", "1", largest_archive], rounds=1)
    else:
        program = f"import sys, streamx\n{_LIBRARY_CALLS[name]}"
        run([sys.executable, "-P", "-c", program, largest_archive])


def test_small_files(run: Run, tmp_path: Path) -> None:
    pages = [path.read_bytes() for path in sorted(corpus.DEFAULT_FOLDER.glob("*.html"))]
    for number in range(10_000):
        (tmp_path / f"{number}.html").write_bytes(pages[number % len(pages)])
    run([*STREAMX, tmp_path])


@pytest.mark.parametrize("megabytes", SHAPE_MEGABYTES)
@pytest.mark.parametrize("content", ["text", "markdown"])
@pytest.mark.parametrize("shape", SHAPES)
def test_shape(run: Run, shape: str, content: str, megabytes: int, tmp_path: Path) -> None:
    page = tmp_path / "page.html"
    page.write_bytes(SHAPES[shape](megabytes * MEGABYTE))
    run([*STREAMX, "--content", content], stdin=page, rounds=1)


def test_huge_page(run: Run, tmp_path: Path) -> None:
    page = tmp_path / "page.html"
    page.write_bytes(SHAPES["typical"](50 * MEGABYTE))
    run(STREAMX, stdin=page, rounds=1)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_large_archive(
    run: Run, jobs: str, largest_archive: Path, tmp_path: Path, pytestconfig: pytest.Config
) -> None:
    if not pytestconfig.getoption("--large"):
        pytest.skip("takes minutes: pass --large")
    large = tmp_path / "large.warc.gz"
    with large.open("wb") as sink:
        while sink.tell() < 2000 * MEGABYTE:
            with largest_archive.open("rb") as source:
                shutil.copyfileobj(source, sink)
    try:
        run([script("streamx"), "--jobs", jobs, large], rounds=1)
    finally:
        large.unlink()
