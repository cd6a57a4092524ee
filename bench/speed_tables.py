"""pytest-benchmark's results as the tables of docs/benchmarks.md."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from bench import corpus
from bench.processes import Cost
from bench.report import table
from bench.shapes import SHAPES
from bench.test_speed import FEATURES, INTERFACES, SHAPE_MEGABYTES, STRATEGIES

_SNAPSHOT_MEGABYTES = 100_000 * 1000


class Speeds:
    def __init__(self, results: Mapping[str, Any], pages: Mapping[str, int], folder: Path) -> None:
        self.pages = dict(sorted(pages.items(), key=lambda item: -item[1]))
        self._machine = results["machine_info"]
        self._costs = {each["name"]: Cost(**each["extra_info"]) for each in results["benchmarks"]}
        self._sizes = {name: path.stat().st_size for name, path in corpus.archives(folder).items()}
        self.largest = max(self._sizes, key=self._sizes.__getitem__)

    def of_archive(self, name: str, archive: str) -> Cost:
        return self._costs[f"test_archive[{archive}-{name}]"]

    def pages_a_second(self, name: str) -> float:
        return self.pages[self.largest] / self.of_archive(name, self.largest).cpu_seconds

    def tables(self) -> dict[str, str]:
        machine = self._machine
        return {
            "machine": (
                f"Measured on {machine['cpu'].get('brand_raw') or machine['machine']}, "
                f"{machine['cpu']['count']} cores, Python {machine['python_version']}."
            ),
            "peers": self._peers(),
            "features": self._features(),
            "sizes": self._sizes_of_input(),
            "shapes": self._shapes(),
            "snapshot": self._snapshot(),
        }

    def _peers(self) -> str:
        corpora = list(self.pages)[:2]
        rows = []
        for name in ["auto", *STRATEGIES, "Resiliparse", "trafilatura", "lxml alone"]:
            row = [name]
            for each in corpora:
                seconds = self.of_archive(name, each).cpu_seconds
                ratio = seconds / self.of_archive("auto", each).cpu_seconds
                row += [f"{1000 * seconds / self.pages[each]:.2f}", f"{ratio:.2f}×"]
            rows.append([*row, _memory(self.of_archive(name, self.largest))])
        columns = [label for each in corpora for label in (f"ms a page, {each}", "against `auto`")]
        return table(["", *columns, "memory"], rows)

    def _features(self) -> str:
        costs = {name: self._costs[f"test_feature[{name}]"] for name in FEATURES}
        costs |= {name: self._costs[f"test_interface[{name}]"] for name in INTERFACES}
        plain = costs["text"].cpu_seconds
        rows = [
            [name, f"{cost.cpu_seconds / plain:.2f}×", _memory(cost)]
            for name, cost in costs.items()
        ]
        return table(["", "time against plain text", "memory"], rows)

    def _sizes_of_input(self) -> str:
        names = {
            "`streamx < page.html`, 2 KB": "test_small_page[streamx]",
            "`trafilatura < page.html`, the same page": "test_small_page[trafilatura]",
            "a folder of 10,000 small pages": "test_small_files",
            "a 50 MB page with 10 MB of visible text": "test_huge_page",
            "a 2 GB archive, `--jobs 1`": "test_large_archive[1]",
            "a 2 GB archive, `--jobs 2`": "test_large_archive[2]",
        }
        rows = [
            [label, f"{cost.cpu_seconds:.3g} s", f"{cost.wall_seconds:.3g} s", _memory(cost)]
            for label, name in names.items()
            if (cost := self._costs.get(name))
        ]
        return table(["", "CPU time", "wall time", "memory"], rows)

    def _shapes(self) -> str:
        cases = [(content, size) for content in ("text", "markdown") for size in SHAPE_MEGABYTES]
        rows = []
        for shape in SHAPES:
            costs = [self._costs[f"test_shape[{shape}-{kind}-{size}]"] for kind, size in cases]
            rows.append([shape, *(f"{each.cpu_seconds:.2f} s, {_memory(each)}" for each in costs)])
        return table(["", *(f"{content}, {size} MB" for content, size in cases)], rows)

    def _snapshot(self) -> str:
        rate = self._sizes[self.largest] / 1e6 / self.of_archive("auto", self.largest).cpu_seconds
        hours = _SNAPSHOT_MEGABYTES / rate / 3600
        return (
            f"One core reads {rate:.1f} MB of compressed archive a second. At that rate 100,000 "
            f"archives of 1 GB take {hours:,.0f} core-hours: {hours / 320:.1f} hours on 320 cores."
        )


def _memory(cost: Cost) -> str:
    return f"{cost.peak_megabytes:.0f} MB"
