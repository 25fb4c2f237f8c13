"""From the bytes of a JSON or XML file to its root node."""

import io
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.parsers import expat

from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text
from hitmask._documents.node import JsonObject, Node
from hitmask._input import read_bytes, refuse_foreign

MAX_DEPTH = 100
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep"

# Elements to keep as one attribute each: see `parse`.
Columns = Mapping[tuple[str, str], str]

# The first character of a file, which tells the syntax. It may follow a byte-order mark and white
# space, and in UTF-16 each of those characters has a zero byte beside it.
_FIRST_CHARACTER = re.compile(
    rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)*+(?:\0?[ \t\r\n])*+\0?(.?)", re.DOTALL
)
_ENCODINGS = "UTF-8 or UTF-16"
# A whole string is one token, so that the brackets inside it do not count.
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_JSON_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def read(path: Path, *, columns: Columns | None = None) -> Node:
    """The root of a JSON or XML file."""
    return parse(read_bytes(path), path, columns=columns)


def looks_like_document(data: bytes) -> bool:
    """Whether the bytes begin as JSON or XML does."""
    return _first_character(data) in (b"<", b"{", b"[")


def parse(data: bytes, path: Path, *, columns: Columns | None = None) -> Node:
    """The root of the JSON or XML that was read from `path`, told apart by content.

    `columns` is for XML elements that come by the million. It maps (parent's tag, tag) to an
    attribute. Such an element gets no node: the attribute's value, or 0, and a comma are added
    to its parent's `content`.
    """
    refuse_foreign(data, safe_text(path))
    first = _first_character(data)
    if first == b"<":
        return _XmlReader(path, columns or {}).read(data)
    if first in (b"{", b"["):
        return _read_json(data, path)
    problem = f"neither JSON nor XML in {_ENCODINGS}" if first else "empty"
    raise FormatError(f"{safe_text(path)}: the file is {problem}")


def _first_character(data: bytes) -> bytes:
    match = _FIRST_CHARACTER.match(data)
    return match[1] if match else b""


def _read_json(data: bytes, path: Path) -> Node:
    try:
        root = json.loads(data, cls=_JsonReader, path=path)
    except FormatError:
        raise
    except UnicodeDecodeError as error:
        raise FormatError(
            f"{safe_text(path)}: the JSON is cut off, or is not in {_ENCODINGS}: {error}"
        ) from None
    except ValueError as error:
        raise FormatError(f"{safe_text(path)}: the JSON is cut off or malformed: {error}") from None
    if not isinstance(root, dict):
        raise FormatError(f"{safe_text(path)}: the JSON must be an object, not a list")
    return Node(path, "", root)


class _JsonReader(json.JSONDecoder):
    """The standard decoder, with the limit on nesting checked before it recurses."""

    def __init__(self, path: Path) -> None:
        super().__init__(object_pairs_hook=JsonObject, strict=False)
        self.path = path

    def decode(self, text: str) -> Any:  # type: ignore[override]  # has a private parameter
        depth = 0
        for token in _JSON_TOKEN.finditer(text):
            depth += _JSON_STEP.get(text[token.start()], 0)
            if depth > MAX_DEPTH:
                line = text.count("\n", 0, token.start()) + 1
                raise _error_at(self.path, line, _TOO_DEEP)
        return super().decode(text)


def _error_at(path: Path, line: int, problem: str) -> FormatError:
    return FormatError(f"{safe_text(path)}, line {line}: {problem}")


class _XmlReader:
    """Builds nodes from expat's events, which give the line numbers that ElementTree drops."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self.path = path
        self.columns = columns
        # Given an encoding, expat ignores the declared one, which is often stale after a file has
        # been saved again. It still recognises UTF-16 by the first bytes.
        self.parser = expat.ParserCreate("utf-8")
        # The open elements, each with its children and text so far. None stands for a column.
        self.open: list[tuple[Node, list[Node], io.StringIO] | None] = []

    def read(self, data: bytes) -> Node:
        roots: list[Node] = []
        self.open.append((Node(self.path, "", {}), roots, io.StringIO()))
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.characters
        self.parser.EntityDeclHandler = self.refuse_declaration
        self.parser.AttlistDeclHandler = self.refuse_declaration
        try:
            self.parser.Parse(data, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            if cause == expat.errors.XML_ERROR_INVALID_TOKEN:
                cause += f"; look for a stray character, or text that is not in {_ENCODINGS}"
            raise self.error(f"the XML is cut off or malformed: {cause}") from None
        finally:
            del self.parser  # Its handlers point back here, and the cycle would hold the data.
        return roots[0]

    def error(self, problem: str) -> FormatError:
        return _error_at(self.path, self.parser.CurrentLineNumber, problem)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise self.error(_TOO_DEEP)
        entry = None
        if self.open[-1]:
            parent, siblings, content = self.open[-1]
            if column := self.columns.get((parent.tag, tag)):
                content.write(attributes.get(column, "0") + ",")
            else:
                place = f"line {self.parser.CurrentLineNumber}, <{tag}>"
                siblings.append(Node(self.path, place, attributes, tag))
                entry = (siblings[-1], list[Node](), io.StringIO())
        self.open.append(entry)

    def end(self, tag: str) -> None:
        if entry := self.open.pop():
            node, elements, content = entry
            node.elements, node.content = elements, content.getvalue()

    def characters(self, text: str) -> None:
        if entry := self.open[-1]:
            entry[2].write(text)

    def refuse_declaration(self, *details: object) -> None:
        raise self.error(
            "entity and attribute declarations are refused, since they can expand without limit"
        )
