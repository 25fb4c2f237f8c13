"""From the bytes of a JSON or XML file to its root node."""

import io
import json
import re
from collections.abc import Mapping
from pathlib import Path
from xml.parsers import expat

from hitmask._base.errors import FormatError
from hitmask._documents.node import JsonObject, Node, shown

MAX_DEPTH = 100

# Elements to keep as one attribute each: see `parse`.
Columns = Mapping[tuple[str, str], str]

_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
# A whole string is one token, so that the brackets inside it do not count.
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]')
_JSON_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}


def read(path: Path, *, columns: Columns | None = None) -> Node:
    """The root of a JSON or XML file."""
    return parse(path.read_bytes(), path, columns=columns)


def looks_like_document(data: bytes) -> bool:
    """Whether the bytes begin as JSON or XML does."""
    return _start(_decode(data[:4096])).startswith(("<", "{", "["))


def parse(data: bytes, path: Path, *, columns: Columns | None = None) -> Node:
    """The root of the JSON or XML that was read from `path`, told apart by content.

    `columns` is for XML elements that come by the million. It maps (parent's tag, tag) to an
    attribute. Such an element gets no node: the attribute's value, or 0, and a comma are added
    to its parent's `content`.
    """
    text = _decode(data)
    start = _start(text)
    if start.startswith("<"):
        skipped_lines = text.count("\n", 0, len(text) - len(start))
        return _XmlReader(path, columns or {}, skipped_lines).read(start)
    if start.startswith(("{", "[")):
        return _read_json(text.lstrip("\ufeff"), path)
    problem = "the file is neither JSON nor XML" if start else "the file is empty"
    raise FormatError(f"{shown(path)}: {problem}")


def _start(text: str) -> str:
    return text.lstrip("\ufeff \t\r\n")


def _decode(data: bytes) -> str:
    # The bytes outrank an XML declaration, which editors leave as it was when they re-encode.
    # The detection goes by byte-order marks and zero bytes, so it serves XML as well as JSON.
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            return data.decode(encoding, "replace")
    if declared := _DECLARED_ENCODING.match(data):
        try:
            return data.decode(declared[1].decode())
        except (LookupError, ValueError):
            pass
    return data.decode("cp1252", "replace")


def _read_json(text: str, path: Path) -> Node:
    depth = 0
    for token in _JSON_TOKEN.finditer(text):
        depth += _JSON_STEP.get(text[token.start()], 0)
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise FormatError(f"{shown(path)}, line {line}: nested more than {MAX_DEPTH} deep")
    try:
        root = json.loads(text, object_pairs_hook=JsonObject, strict=False)
    except ValueError as error:
        raise FormatError(f"{shown(path)}: the JSON is cut off or malformed: {error}") from None
    if not isinstance(root, dict):
        raise FormatError(f"{shown(path)}: the JSON must be an object, not a list")
    return Node(path, "", root)


class _XmlReader:
    """Builds nodes from expat's events, which give the line numbers that ElementTree drops."""

    def __init__(self, path: Path, columns: Columns, skipped_lines: int) -> None:
        self.path = path
        self.columns = columns
        self.skipped_lines = skipped_lines
        self.parser = expat.ParserCreate("utf-8")
        # The open elements, each with its children and text so far. None stands for a column.
        self.open: list[tuple[Node, list[Node], io.StringIO] | None] = []

    def read(self, text: str) -> Node:
        roots: list[Node] = []
        self.open.append((Node(self.path, "", {}), roots, io.StringIO()))
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.end
        self.parser.CharacterDataHandler = self.characters
        self.parser.EntityDeclHandler = self.refuse_declaration
        self.parser.AttlistDeclHandler = self.refuse_declaration
        try:
            self.parser.Parse(text.encode("utf-8", "replace"), True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise self.error(f"the XML is cut off or malformed: {cause}") from None
        finally:
            del self.parser  # Its handlers point back here, and the cycle would hold the text.
        return roots[0]

    @property
    def line(self) -> int:
        return self.parser.CurrentLineNumber + self.skipped_lines

    def error(self, problem: str) -> FormatError:
        return FormatError(f"{shown(self.path)}, line {self.line}: {problem}")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_DEPTH:
            raise self.error(f"nested more than {MAX_DEPTH} deep")
        entry = None
        if self.open[-1]:
            parent, siblings, content = self.open[-1]
            if column := self.columns.get((parent.tag, tag)):
                content.write(attributes.get(column, "0") + ",")
            else:
                siblings.append(Node(self.path, f"line {self.line}, <{tag}>", attributes, tag))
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
