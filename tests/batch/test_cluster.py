import os
import socket

import pytest
from archives import crawl
from command_line import environment, finish, outputs_in, run, set_traps, spawn

distributed = pytest.importorskip("distributed")


def test_a_cluster_gives_a_local_runs_results_though_a_worker_dies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    for part in range(3):
        archive = crawl(range(100 * part, 100 * part + 80))
        (tmp_path / "in" / f"{part}.warc.gz").write_bytes(archive + b"junk" * (part == 2))
    local = run("in", "absent", "--output-dir", "local", "--rejects", "local.rejects", "-j1")

    # The process that extracts page 170 kills its parent, which is a Dask worker.
    traps = set_traps(tmp_path / "traps", "170.parent")
    monkeypatch.syspath_prepend(traps)
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=os.fspath(tmp_path / "dask"),
        env={"PYTHONPATH": environment()["PYTHONPATH"]},
    ) as cluster:
        command = ["in", "absent", "--output-dir", "out", "--rejects", "out.rejects"]
        command += ["--scheduler", cluster.scheduler_address]
        ran = run(*command)
        again = run(*command)
        events = cluster.scheduler.get_events()

    assert not (traps / "170.parent").exists()
    assert outputs_in(tmp_path / "out") == outputs_in(tmp_path / "local")
    assert (tmp_path / "out.rejects").read_bytes() == (tmp_path / "local.rejects").read_bytes()
    assert ran.status == 1
    assert set(local.err.splitlines()) <= set(ran.err.splitlines())
    assert "3 inputs finished in an earlier run" in again.err
    assert any(topic.startswith("streamx-") for topic in events)


def test_a_scheduler_that_cannot_be_used_is_one_line(tmp_path):
    command = ["page.html", "--output-dir", tmp_path, "--timeout", "0.1", "--scheduler"]
    assert run(*command, "tcp://127.0.0.1:port").status == 2
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        ran = finish(spawn(*command, f"tcp://127.0.0.1:{deaf.getsockname()[1]}"))
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert "cannot reach a Dask scheduler" in ran.err
