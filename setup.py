"""Compiles the hot modules with mypyc. Without a C compiler, the same source runs interpreted."""

import os
import runpy
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGE = Path("streamx")
BUILD = runpy.run_path(str(PACKAGE / "build.py"))
HOT_NAMES = {
    "": "urls",
    "scan": """attributes builder captures decoding events flags handler head hints letter_case
        linked_data listener math outline mathml scanner tags word_table writer""",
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
# GCC compiles twice, the second time by what the first binary did on the pages in corpora/.
COUNTING_FLAGS = ["-flto=auto", "-fprofile-generate"]
GUIDED_FLAGS = ["-flto=auto", "-fprofile-use", "-fprofile-partial-training"]
REHEARSAL = """
import pathlib, sys, streamx
for content in ["text"] * 20 + ["markdown", "html", "original"] * 3:
    for page in sorted(pathlib.Path(sys.argv[1]).glob("*.html")):
        streamx.extract(page.read_bytes(), "https://example.org/a/page", content=content)
"""
BUILD_ERRORS = (CCompilerError, ExecError, PlatformError)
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
        except BUILD_ERRORS as error:
            self.warn(f"streamx will run interpreted, as it could not be compiled: {error}")
            self.extensions = []
            return
        (target / BUILD["MANIFEST"]).write_text(MANIFEST)

    def build_extensions(self) -> None:
        shared, *shims = self.extensions
        with ThreadPoolExecutor(os.process_cpu_count()) as threads:
            list(threads.map(self.build_extension, shims))
        if self._has_gcc():
            try:
                self._build_with(shared, COUNTING_FLAGS)
                self._rehearse()
                self._build_with(shared, GUIDED_FLAGS)
                return
            except (*BUILD_ERRORS, subprocess.CalledProcessError) as error:
                self.warn(f"streamx will be compiled without a profile: {error}")
        self._build_with(shared, [])

    def _has_gcc(self) -> bool:
        if os.name != "posix" or not shutil.which(command := self.compiler.compiler_so[0]):
            return False
        version = subprocess.run([command, "--version"], capture_output=True)
        return b"Free Software Foundation" in version.stdout

    def _build_with(self, extension: Extension, flags: list[str]) -> None:
        flagged = copy(extension)
        flagged.extra_compile_args = [*extension.extra_compile_args, *flags]
        flagged.extra_link_args = flagged.extra_compile_args if flags else []
        Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
        self.build_extension(flagged)

    def _rehearse(self) -> None:
        for earlier_profile in Path(self.build_temp).rglob("*.gcda"):
            earlier_profile.unlink()
        with TemporaryDirectory() as folder:
            package = Path(folder, PACKAGE)
            shutil.copytree(PACKAGE, package)
            shutil.copytree(Path(self.build_lib, PACKAGE), package, dirs_exist_ok=True)
            (package / BUILD["MANIFEST"]).write_text(MANIFEST)
            command = [sys.executable, "-c", REHEARSAL, Path("corpora").resolve()]
            subprocess.run(command, cwd=folder, check=True)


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
