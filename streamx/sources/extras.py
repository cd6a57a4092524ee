"""Libraries that only an extra installs."""

from importlib.util import find_spec

from streamx.errors import UsageError


def require(module: str, extra: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise UsageError(f"{purpose} needs {module}: install streamx with its [{extra}] extra")
