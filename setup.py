"""Compiles the hot modules with mypyc. Without a C compiler, the same source runs interpreted."""

import os
import runpy
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGE = Path("streamx")
BUILD = runpy.run_path(str(PACKAGE / "build.py"))
HOT_NAMES = {
    "": "urls",
    "scan": """attributes builder captures decoding events flags handler head hints linked_data
        listener math outline mathml scanner tags word_table writer""",
    "metadata": """authors bylines claims dates dating details evidence names plain resolve segments
        site titles urls vicinity""",
    "selection": "cetd density distillery spans",
    "render": """escapes html images inline languages markdown nodes notation original safety
        scope scripts structure tables text walk words""",
    "rules": "builtin gathering listeners matching platforms",
    "selection/learned": """arrays articles attempt auto claims comments confidence consent context
        decide features forest lexicon page_type stages survey view wording""",
}
HOT_MODULES = [
    PACKAGE / folder / f"{name}.py" for folder, names in HOT_NAMES.items() for name in names.split()
]
COMPILER_FLAGS = [
    "-fvisibility=hidden",  # exported functions would never be inlined
    "-ffp-contract=off",  # round as the interpreter does, for the same records on any machine
    "-fno-plt",
    "-fomit-frame-pointer",
]
# Taken before compiling, so that an edit during the build counts as a change.
MANIFEST = "".join(
    f"{path.relative_to(PACKAGE).as_posix()} {BUILD['checksum'](path)}\n" for path in HOT_MODULES
)


class BuildIfPossible(build_ext):
    def run(self) -> None:
        target = PACKAGE if self.inplace else Path(self.build_lib, PACKAGE)
        # An earlier build may have compiled a module that this one does not.
        for folder in {target, Path(self.build_lib, PACKAGE)}:
            for binary in folder.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
                binary.unlink()
            (folder / BUILD["MANIFEST"]).unlink(missing_ok=True)
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            self.warn(f"streamx will run interpreted, as it could not be compiled: {error}")
            self.extensions = []
            return
        (target / BUILD["MANIFEST"]).write_text(MANIFEST)


def extensions() -> list:
    if os.environ.get("STREAMX_INTERPRETED"):
        return []
    # The build has no type stubs for libraries, and needs none: it calls them as any Python does.
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    built = mypycify([*flags, *map(str, HOT_MODULES)], group_name="streamx.hot", debug_level="0")
    if os.name == "posix":
        for extension in built:
            extension.extra_compile_args = [*extension.extra_compile_args, *COMPILER_FLAGS]
    return built


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildIfPossible})
