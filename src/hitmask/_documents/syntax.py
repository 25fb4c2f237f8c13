"""From the bytes of a JSON or XML file to its root node."""

import json
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn
from xml.parsers import expat

from hitmask._base.errors import FormatError
from hitmask._base.messages import safe_text
from hitmask._documents.node import JsonObject, Node
from hitmask._input import read_bytes, refuse_foreign

MAX_DEPTH = 100
_TOO_DEEP = f"nested more than {MAX_DEPTH} deep"
_DECLARATION = "entity and attribute declarations are refused, since they can expand without limit"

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
        return _read_xml(data, path, columns or {})
    if first in (b"{", b"["):
        return _read_json(data, path)
    problem = f"neither JSON nor XML in {_ENCODINGS}" if first else "empty"
    raise FormatError(f"{safe_text(path)}: the file is {problem}")


def _first_character(data: bytes) -> bytes:
    match = _FIRST_CHARACTER.match(data)
    return match[1] if match else b""


def _read_json(data: bytes, path: Path) -> Node:
    root = Node(path, "", {})
    try:
        depth, text = 0, data.decode(json.detect_encoding(data), "surrogatepass")
        for token in _JSON_TOKEN.finditer(text):  # The decoder would recurse without a limit.
            if (depth := depth + _JSON_STEP.get(text[token.start()], 0)) > MAX_DEPTH:
                line = text.count("\n", 0, token.start()) + 1
                raise Node(path, f"line {line}", {}).error(_TOO_DEEP)
        root.fields = json.loads(text, object_pairs_hook=JsonObject, strict=False)
    except FormatError:
        raise
    except UnicodeDecodeError as error:
        raise root.error(f"the JSON is cut off, or is not in {_ENCODINGS}: {error}") from None
    except ValueError as error:
        raise root.error(f"the JSON is cut off or malformed: {error}") from None
    if not isinstance(root.fields, dict):
        raise root.error("the JSON must be an object, not a list")
    return root


def _read_xml(data: bytes, path: Path, columns: Columns) -> Node:
    """Builds nodes from expat's events, which give the line numbers that ElementTree drops."""
    texts: list[str] = []
    # The open elements, each with where its text starts. `ignored` stands for all in a column.
    document, ignored = Node(path, "", {}), Node(path, "", {})
    stack = [(document, 0)]

    def refuse(problem: str) -> NoReturn:
        raise Node(path, f"line {parser.CurrentLineNumber}", {}).error(problem) from None

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > MAX_DEPTH:
            refuse(_TOO_DEEP)
        parent, node = stack[-1][0], ignored
        if column := columns.get((parent.tag, tag)):
            texts.append(sys.intern(attributes.get(column, "0") + ","))
        elif parent is not ignored:
            node = Node(path, f"line {parser.CurrentLineNumber}, <{tag}>", attributes, tag)
            parent.elements.append(node)
        stack.append((node, len(texts)))

    def end(tag: str) -> None:
        node, first = stack.pop()
        node.content = "".join(texts[first:])
        del texts[first:]

    # Given an encoding, expat ignores the declared one, which is often stale after a file has
    # been saved again. It still recognises UTF-16 by the first bytes.
    parser: Any = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = texts.append
    parser.EntityDeclHandler = parser.AttlistDeclHandler = lambda *_: refuse(_DECLARATION)
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause == expat.errors.XML_ERROR_INVALID_TOKEN:
            cause += f"; look for a stray character, or text that is not in {_ENCODINGS}"
        refuse(f"the XML is cut off or malformed: {cause}")
    finally:
        parser = None  # Its handlers point back at it, and the cycle would hold the data.
    return document.elements[0]
