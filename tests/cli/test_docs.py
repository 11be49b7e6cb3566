"""A snippet in the docs that names a file is that file, which the build compiles and runs."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_snippets_are_the_compiled_examples() -> None:
    pages = "".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    snippets = re.findall(r"<!-- (\S+) -->\n```\w+\n(.*?)```", pages, re.DOTALL)
    assert len(snippets) == len(re.findall(r"```(?:c|cpp|cuda)\n", pages)) > 0
    for name, snippet in snippets:
        assert snippet in (ROOT / name).read_text(), name
