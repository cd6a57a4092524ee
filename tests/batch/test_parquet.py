import json

import pytest
from archives import crawl, request_record
from command_line import run

parquet = pytest.importorskip("pyarrow.parquet")
duckdb = pytest.importorskip("duckdb")
pandas = pytest.importorskip("pandas")


@pytest.fixture
def archive(tmp_path):
    path = tmp_path / "a.warc.gz"
    path.write_bytes(crawl(range(30)))
    return path


def query(sql):
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        return database.sql(sql).fetchall()


def test_parquet_holds_the_records_in_bounded_groups(archive, tmp_path, monkeypatch):
    monkeypatch.setattr("streamx.batch.parquet.ROW_GROUP_SIZE", 4000)
    output = tmp_path / "out.parquet"
    assert run(archive, "-o", output, "--with", "meta_tags,comments").status == 0
    assert parquet.ParquetFile(output).num_row_groups > 3
    records = run(archive, "--with", "meta_tags,comments").records
    for row, record in zip(parquet.read_table(output).to_pylist(), records, strict=True):
        for name in ("density", "meta_tags"):
            row[name] = row[name] and json.loads(row[name])
        assert {name: row[name] for name in record} == record


def test_the_schema_never_varies(archive, tmp_path):
    run(archive, "-o", tmp_path / "full.parquet", "--with", "timing")
    piped = run("--format", "parquet", stdin=request_record(0))
    (tmp_path / "empty.parquet").write_bytes(piped.out)
    schemas = [parquet.read_schema(tmp_path / f"{name}.parquet") for name in ("full", "empty")]
    assert schemas[0] == schemas[1]


@pytest.mark.parametrize(
    "flags", [[], ["--compress", "gz"], ["--compress", "zst"], ["--format", "parquet"]]
)
def test_outputs_load_in_duckdb_and_pandas(archive, tmp_path, monkeypatch, flags):
    # Each checkpoint starts a new compressed member.
    monkeypatch.setattr("streamx.batch.task.CHECKPOINT_SECONDS", 0.001)
    run(archive, "--output-dir", tmp_path / "out", *flags)
    (output,) = (tmp_path / "out").glob("a-*")
    expected = [(each["title"], each["source"]["offset"]) for each in run(archive).records]
    assert query(f"SELECT title, source.offset FROM '{output}'") == expected
    if "parquet" in flags:
        assert len(pandas.read_parquet(tmp_path / "out")) == 30
    elif "zst" not in flags:  # pandas needs one more package for that
        assert len(pandas.read_json(output, lines=True)) == 30
