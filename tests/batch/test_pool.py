import pytest
from archives import crawl, html, page_record, sentence
from command_line import environment, finish, run, set_traps, spawn

from streamx.batch import pool


@pytest.fixture
def archive(tmp_path):
    path = tmp_path / "a.warc"
    path.write_bytes(crawl(range(200), "plain"))
    return path


def texts(ran):
    return [record["text"] for record in ran.records]


@pytest.mark.parametrize("command", [[], ["--format", "json"], ["density"]])
def test_any_number_of_jobs_gives_the_same_bytes(archive, tmp_path, command):
    large = page_record(200, f"<!--{'x' * 3_000_000}-->")
    archive.write_bytes(archive.read_bytes() + b"junk" + large + crawl([201], "plain"))
    (tmp_path / "page.html").write_bytes(html(202))
    command = [*command, archive, tmp_path / "page.html"]
    alone = run(*command, "--jobs", 1)
    assert "203 pages written" in alone.err
    assert run(*command, "--jobs", 3) == alone


def test_duplicates_are_judged_in_input_order():
    notice = "The same long notice stands on each page of this site. " * 3
    data = b"".join(page_record(number, f"<p>{notice}</p>") for number in range(200))
    alone = run("--dedupe", "--jobs", 1, stdin=data)
    assert [notice.strip() in text for text in texts(alone)] == [True] * 3 + [False] * 197
    assert "197 paragraphs dropped (duplicate 197)" in alone.err
    assert run("--dedupe", "--jobs", 2, stdin=data) == alone


def test_workers_start_only_for_enough_work(archive, monkeypatch):
    started = []
    monkeypatch.setattr("os.process_cpu_count", lambda: 2)
    monkeypatch.setattr(
        pool, "Pool", lambda *given, real=pool.Pool: started.append(1) or real(*given)
    )
    assert (len(run(archive).records), started) == (200, [])
    assert (len(run(*[archive] * 3).records), started) == (600, [1])


def test_only_the_page_that_kills_a_worker_is_lost(archive, tmp_path):
    traps = set_traps(tmp_path / "traps", "70.die", "150.once")
    ran = finish(spawn(archive, "--jobs", 2, env=environment(traps)))
    assert (ran.status, texts(ran)) == (1, [sentence(n) for n in range(200) if n != 70])
    assert "https://example.com/70: the worker process died (signal 9)" in ran.err
    assert "worker-died 1" in ran.err


def test_a_page_that_hangs_is_given_up(archive, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(set_traps(tmp_path / "traps", "3.hang"))
    monkeypatch.setattr(pool, "_HANG_GRACE_SECONDS", 0.1)
    ran = run("--jobs", 2, "--max-seconds", 0.25, stdin=crawl(range(5)))
    assert (ran.status, texts(ran)) == (1, list(map(sentence, [0, 1, 2, 4])))
    assert "too-slow 1" in ran.err


def test_workers_end_with_a_killed_parent(archive, tmp_path):
    traps = set_traps(tmp_path / "traps", "70.parent")
    # Workers share the parent's standard error, so it closes only when they have all gone.
    ran = finish(spawn(archive, "--jobs", 2, env=environment(traps)))
    assert (ran.status, ran.err) == (-9, "")
