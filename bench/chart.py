"""The chart of accuracy against speed."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from bench.speed_tables import Speeds

_LABELS = {
    "auto": "streamx",
    "cetd": "streamx --strategy cetd",
    "trafilatura": "trafilatura",
    "Resiliparse": "Resiliparse",
}


def draw(scores: Mapping[str, Mapping[str, float]], speeds: Speeds, path: Path) -> None:
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    for name, label in _LABELS.items():
        point = speeds.pages_a_second(name), scores[name][speeds.largest]
        colour = "#0b6e99" if label.startswith("streamx") else "#6b6b6b"
        axes.scatter(*point, s=90 if name == "auto" else 45, color=colour, zorder=2)
        is_slow = name == "trafilatura"
        axes.annotate(
            label,
            point,
            xytext=(9 if is_slow else -9, -3),
            textcoords="offset points",
            ha="left" if is_slow else "right",
            color=colour,
        )
    axes.set(xlabel="pages a second on one core", ylabel=f"F1 on {speeds.largest}", xlim=(0, None))
    axes.margins(y=0.15)
    axes.grid(color="#e6e6e6", zorder=0)
    axes.spines[["top", "right"]].set_visible(False)
    # The same figures give the same file.
    with matplotlib.rc_context({"svg.hashsalt": "streamx", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
