"""Measures everything and rewrites the figures in the docs: python -m bench.figures FOLDER"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import orjson

from bench import chart, corpus, quality, report, train
from bench.speed_tables import Speeds

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / ".benchmarks"
PAGES = [ROOT / "README.md", ROOT / "docs" / "benchmarks.md"]
_FIGURE = re.compile(r"(<!-- figure: (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def measure_quality(folder: Path) -> dict[str, Any]:
    samples = corpus.load(folder)
    records = quality.extract_all(folder, samples)
    records["auto"] = train.cross_validate(samples, seed=0)
    return {
        "pages": {name: sum(s.corpus == name for s in samples) for name in corpus.archives(folder)},
        "scores": {name: report.text_scores(samples, each) for name, each in records.items()},
        "tables": {
            "text": report.text_table(samples, records),
            "metadata": report.metadata_table(samples, records),
            "confidence": report.calibration(samples, records["auto"]),
        },
    }


def measure_speed(folder: Path, output: Path) -> None:
    flags = [f"--corpus={folder}", "--large", f"--benchmark-json={output}"]
    subprocess.run([sys.executable, "-m", "pytest", "-q", ROOT / "bench", *flags], check=True)


def headlines(scores: dict[str, dict[str, float]], speeds: Speeds) -> str:
    names = {"**streamx**": "auto", "trafilatura": "trafilatura", "Resiliparse": "Resiliparse"}
    corpora = list(speeds.pages)
    rows = [
        [
            label,
            *(scores[name][each] for each in corpora),
            f"{speeds.pages_a_second(name):.0f}",
            f"{speeds.of_archive(name, speeds.largest).peak_megabytes:.0f} MB",
        ]
        for label, name in names.items()
    ]
    header = ["", *(f"F1, {each}" for each in corpora), "pages a second", "memory"]
    return report.table(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.figures", description=__doc__)
    parser.add_argument("folder", type=Path, help="a corpus folder")
    parser.add_argument(
        "--reuse", nargs="+", default=[], choices=["quality", "speed"], help="from the last run"
    )
    arguments = parser.parse_args()
    RESULTS.mkdir(exist_ok=True)
    quality_file, speed_file = RESULTS / "quality.json", RESULTS / "speed.json"
    if "quality" not in arguments.reuse:
        quality_file.write_bytes(orjson.dumps(measure_quality(arguments.folder)))
    if "speed" not in arguments.reuse:
        measure_speed(arguments.folder, speed_file)
    found = orjson.loads(quality_file.read_bytes())
    speeds = Speeds(orjson.loads(speed_file.read_bytes()), found["pages"], arguments.folder)
    figures = found["tables"] | speeds.tables() | {"headlines": headlines(found["scores"], speeds)}
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        text = _FIGURE.sub(lambda match: f"{match[1]}{figures[match[2]]}\n{match[3]}", text)
        page.write_text(text, encoding="utf-8")
    chart.draw(found["scores"], speeds, ROOT / "docs" / "accuracy-and-speed.svg")


if __name__ == "__main__":
    main()
