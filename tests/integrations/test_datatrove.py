import gzip

import pytest
from archives import crawl, html, sentence
from command_line import records_in

pytest.importorskip("datatrove")

from datatrove.data import Document
from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.writers import JsonlWriter

from streamx.integrations.datatrove import Streamx, StreamxReader

# datatrove's executor forks.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


def run_pipeline(folder, *steps, tasks=1):
    steps = [*steps, JsonlWriter(str(folder / "out"))]
    executor = LocalPipelineExecutor(
        steps, tasks=tasks, workers=1, logging_dir=str(folder / "logs")
    )
    statistics = executor.run()
    outputs = sorted((folder / "out").iterdir())
    return records_in(b"".join(gzip.decompress(path.read_bytes()) for path in outputs)), statistics


def test_the_extractor_survives_pages_that_it_refuses(tmp_path):
    pages = [html(0).decode(), "<div>" * 5000, "", "<meta charset=latin1><p>Grüße \ud800</p>"]
    documents = [Document(page, str(number)) for number, page in enumerate(pages)]
    records, statistics = run_pipeline(
        tmp_path, documents, Streamx(favour_precision=True, timeout=5)
    )
    assert [(each["id"], each["text"]) for each in records] == [
        ("0", sentence(0)),
        ("3", "Grüße ?"),
    ]
    assert statistics.stats[0]["skipped_too-deep"].total == 1


def test_extract_takes_one_page():
    assert Streamx().extract(html().decode()) == sentence(0)
    assert Streamx().extract("") == ""


def test_the_reader_gives_documents_with_metadata_past_damage(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.warc.gz").write_bytes(crawl([0]) + b"junk" + crawl([1]))
    (tmp_path / "in" / "b.warc.zst").write_bytes(crawl([2], "zstd"))
    reader = StreamxReader(str(tmp_path / "in"), glob_pattern="*.warc.*", strategy="cetd")
    records, statistics = run_pipeline(tmp_path, reader, tasks=2)
    assert [each["text"] for each in records] == list(map(sentence, range(3)))
    assert records[1]["id"] == "<urn:test:response:1>"
    expected = {"title": "Title 1", "strategy": "cetd", "date": "2024-05-06T07:08:09Z"}
    assert records[1]["metadata"].items() >= expected.items()
    assert statistics.stats[0]["skipped_damaged"].total == 1
