"""The student's working copy of the notebooks. Nothing that a student changed is overwritten."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

import nbformat

from .editions import for_students, notebooks_in

# What was last handed out, which tells a student's edit from an old edition.
RECORD = ".qsim-handed-out.json"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _student_files(book: Path) -> Iterator[tuple[Path, bytes]]:
    for path in notebooks_in(book):
        notebook = for_students(nbformat.read(path, as_version=4))
        yield path.relative_to(book), nbformat.writes(notebook).encode()
    for path in sorted(book.glob("*/figures/*.svg")):
        yield path.relative_to(book), path.read_bytes()


def hand_out(book: Path, folder: Path) -> list[Path]:
    """Bring `folder` up to date. Return the new editions put beside files that were edited."""
    record_path = folder / RECORD
    record = json.loads(record_path.read_bytes()) if record_path.exists() else {}
    put_beside = []
    for relative, content in _student_files(book):
        target, digest = folder / relative, _digest(content)
        last_given = record.get(relative.as_posix())
        record[relative.as_posix()] = digest
        if target.exists() and _digest(target.read_bytes()) not in (last_given, digest):
            if last_given == digest:
                continue
            target = target.with_stem(f"{target.stem}-new-{digest[:6]}")
            if target.exists():
                continue
            put_beside.append(target)
        target.parent.mkdir(parents=True, exist_ok=True)
        if not target.exists() or target.read_bytes() != content:
            target.write_bytes(content)
    draft = record_path.with_suffix(".tmp")
    draft.write_text(json.dumps(record, indent=1), encoding="utf-8")
    draft.replace(record_path)
    return put_beside
