"""The manual's examples run, its links lead somewhere, and its schema describes the records."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import jsonschema
import orjson
import pytest
from hypothesis import given
from pages import CORPORA, article, tag_soup

import streamx
from streamx.options import Options

ROOT = CORPORA.parent
PAGES = [ROOT / "README.md", CORPORA / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCHEMA = orjson.loads((ROOT / "docs" / "record.schema.json").read_bytes())
RECORD = jsonschema.Draft202012Validator(SCHEMA)
EXTRAS = ["meta_tags", "json_ld", "timing", "comments", "blocks"]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: str(path.relative_to(ROOT)))


def examples(page, *languages):
    fenced = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)
    return [(language, code) for language, code in fenced if language in languages]


def commands_in(session):
    """The `$ ` lines of a console session, with their continuations and here-documents."""
    pattern = r"^\$ ((?:.*<<'?(\w+)'?.*\n(?:.*\n)*?\2$)|(?:.*\\\n)*.*)"
    return [command for command, _ in re.findall(pattern, session, re.MULTILINE)]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if examples(page, "python", "console")], ids=lambda p: p.name
)
def test_examples_run(page, tmp_path):
    shutil.copytree(CORPORA, tmp_path / "corpora")
    environment = os.environ | {"PYTHONPATH": str(Path(streamx.__file__).parents[1])}
    for language, code in examples(page, "python", "console"):
        script = f'streamx() {{ "{sys.executable}" -m streamx "$@"; }}\n' + "\n".join(
            commands_in(code)
        )
        command = [sys.executable, "-c", code] if language == "python" else ["bash", "-ec", script]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, capture_output=True
        )
        assert done.returncode == 0, f"{code}\n{done.stderr.decode()}"


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in slugs, f"{name}#{anchor}"


def test_the_readme_shows_the_real_record():
    ((_, shown),) = examples(ROOT / "README.md", "json")
    (real,) = streamx.read(CORPORA / "article.html")
    real.id = real.source.path = "corpora/article.html"
    assert orjson.loads(shown) == real.to_dict()


def test_every_option_is_documented():
    text = (ROOT / "docs" / "library.md").read_text()
    assert [each.name for each in fields(Options) if f"`{each.name}`" not in text] == []


@pytest.mark.parametrize(
    "options",
    [{}, {"include": EXTRAS}, {"strategy": "cetd"}, {"metadata_only": True}, {"select": "h1"}],
    ids=str,
)
def test_records_follow_the_schema(options):
    records = [each.to_dict() for each in streamx.read(CORPORA / "sample.warc.gz", **options)]
    assert records
    for record in records:
        RECORD.validate(record)


@given(tag_soup)
def test_so_do_those_of_any_markup(soup):
    record = streamx.extract(article(soup), include=EXTRAS).to_dict()
    RECORD.validate(orjson.loads(orjson.dumps(record)))


def test_the_schema_has_every_field():
    assert set(SCHEMA["properties"]) == {each.name for each in fields(streamx.Article)}
