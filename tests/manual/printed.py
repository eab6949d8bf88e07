"""Finds the commands that the manual prints."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["*.md", "docs/*.md", "cli/README.md", "core/README.md", "recorders/*/README.md"]
FENCE = re.compile(r"(?ms)^(`{3,})(\w*)\n(.*?)^\1$")
PROGRAM = re.compile(r"(tickscope|\./dev|cargo|dotnet|pip|npm|node|python3?|PYTHONPATH=\S+|recorders/test) ")


def passages():
    """Each page's name with some commands that run in turn, and the output that the page shows for them."""
    for path in sorted(path for pattern in PAGES for path in ROOT.glob(pattern)):
        page = path.relative_to(ROOT).as_posix()
        text = path.read_text(encoding="utf-8")
        for _, language, block in FENCE.findall(text):
            yield page, *of_block(language, block)
        for span in re.findall(r"`([^`\n]+)`", FENCE.sub("", text)):
            if PROGRAM.match(span):
                yield page, [span.replace("\\|", "|")], []


def of_block(language, block):
    lines = block.splitlines()
    if language == "sh":
        return [re.sub(r"\s+# .*", "", line) for line in lines], []
    if language == "console" and lines[0].startswith("$ "):
        return [lines[0][2:]], lines[1:]
    return re.findall(r"(?m)- run: (.*)", block), []


def example(page, language):
    """The page's first block in that language."""
    blocks = FENCE.findall((ROOT / page).read_text(encoding="utf-8"))
    return next(block for _, own, block in blocks if own == language)
