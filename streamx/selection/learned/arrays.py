"""Packed arrays of zeros."""

from librt.vecs import vec
from mypy_extensions import i64


def floats(count: i64) -> vec[float]:
    return vec[float]([0.0] * count)


def integers(count: i64) -> vec[i64]:
    return vec[i64]([0] * count)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole > 0.0 else 0.0
