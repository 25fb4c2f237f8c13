import codecs
import os
from pathlib import Path

import pytest

from hitmask import FormatError
from hitmask._documents import as_path, find, looks_like_document, parse, resolve
from hitmask._documents.syntax import MAX_DEPTH

JSON = '{"name": "Höhle",\n"size": 3,\n"item": [{"on": true}, {"on": 0}]}'
XML = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE a SYSTEM "a.dtd">\n'
    '<a name="Höhle" size="3">\n<item on="true"/><item on="0"/></a>'
)
SAVED_AS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be with a mark": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"{text}\n \n\n".encode(),
}


def node(text, **options):
    return parse(text.encode(), Path("file"), **options)


@pytest.mark.parametrize("text", [JSON, XML], ids=["json", "xml"])
@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_every_way_of_saving_reads_the_same(text, save):
    assert looks_like_document(save(text))
    root = parse(save(text), Path("file"))
    assert (root.text("name"), root.integer("size")) == ("Höhle", 3)
    assert [item.flag("on") for item in root.children("item")] == [True, False]


@pytest.mark.parametrize("text", ['{"name": "洞窟"}', '<a name="洞窟"/>'], ids=["json", "xml"])
@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_white_space_may_come_first(text, save):
    assert parse(save(f"\n \t{text}"), Path("file")).text("name") == "洞窟"


def test_utf_8_may_declare_utf_16():
    assert node(XML.replace("UTF-8", "UTF-16")).text("name") == "Höhle"


def test_ascii_may_declare_a_legacy_encoding():
    text = XML.replace("UTF-8", "ISO-8859-1").replace("ö", "&#246;")
    assert node(text).text("name") == "Höhle"


@pytest.mark.parametrize("text", [JSON, XML], ids=["json", "xml"])
@pytest.mark.parametrize("encoding", ["ISO-8859-1", "windows-1252", "utf-32"])
def test_other_encodings_are_refused_with_the_cause(text, encoding):
    with pytest.raises(FormatError, match=r"^file.*in UTF-8 or UTF-16"):
        parse(text.replace("UTF-8", encoding).encode(encoding), Path("file"))


@pytest.mark.parametrize("text", [JSON, XML], ids=["json", "xml"])
def test_utf_16_that_is_cut_off_within_a_character(text):
    with pytest.raises(FormatError, match="cut off"):
        parse(text.encode("utf-16")[:-1], Path("file"))


def test_an_image_is_no_document():
    assert not looks_like_document(b"\x89PNG\r\n\x1a\n")
    # A run-length TGA that is 60 wide: zeros, a line feed, zeros and "<".
    assert not looks_like_document(b"\0\0\n" + bytes(9) + b"<\0")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "file: the file is empty"),
        ("hello", "neither JSON nor XML"),
        ("[1]", "must be an object"),
        ('{"a":\n[1,', "cut off or malformed.*line 2"),
        ('{"a": ' + "9" * 5000 + "}", "malformed"),
        ('{"a": "' + '\\"' * 100_000, "cut off"),
        ("\n<a>\n<b>", "line 3: the XML is cut off"),
        (f"\n{XML}", "line 2: .* declaration not at start"),
        ("\ufeff\ufeff{}", "malformed.*column 1"),
        ("<a>&unknown;</a>", "undefined entity"),
        ('<!DOCTYPE a [<!ENTITY e "ha">]><a>&e;</a>', "entity .* refused"),
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><a>&e;</a>', "entity .* refused"),
        ('<!DOCTYPE a [<!ATTLIST a b CDATA "long">]><a/>', "declarations are refused"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_are_refused(text, message):
    with pytest.raises(FormatError, match=message):
        node(text)


@pytest.mark.parametrize(
    "nest",
    [lambda n: "<a>" * n + "</a>" * n, lambda n: '{"a":' * n + '"[[{{"' + "}" * n],
    ids=["xml", "json"],
)
def test_the_depth_limit_from_both_sides(nest):
    assert node(nest(MAX_DEPTH)).child("a")
    for depth in (MAX_DEPTH + 1, 100_000):
        with pytest.raises(FormatError, match="line 1: nested more than 100 deep"):
            node(nest(depth))


@pytest.mark.parametrize(
    ("method", "value", "expected"),
    [
        ("text", "1", "text"),
        ("number", '"wide"', "a number"),
        ("number", "[]", "a number"),
        ("number", "1" + "0" * 400, "a number"),
        ("number", "NaN", "a finite number"),
        ("number", "true", "a finite number"),
        ("integer", "1.5", "a whole number"),
        ("flag", "2", "true or false"),
        ("children", "{}", "a list"),
        ("members", "[]", "an object"),
    ],
    ids=lambda value: value[:10],
)
def test_a_wrong_field_says_where_and_what_is_right(method, value, expected):
    inner = node('{"a": [{}, {"b": {"c": ' + value + "}}]}").children("a")[1].child("b")
    with pytest.raises(FormatError, match=rf"^file, a\[1\]\.b: 'c' must be {expected}, not "):
        getattr(inner, method)("c")


def test_an_element_knows_its_line():
    with pytest.raises(FormatError, match=r"^file, line 2, <b>: 'x' must be at least 1, not '0'"):
        node('<a>\n<b x="0"/></a>').child("b").integer("x", minimum=1)


def test_null_is_absent():
    root = node('{"a": null}')
    assert "a" not in root
    assert (root.integer("a", 7), root.children("a"), root.optional_child("a")) == (7, [], None)
    for read in (root.number, root.child):
        with pytest.raises(FormatError, match="'a' is missing"):
            read("a")


def test_members_keep_their_order_and_repeats():
    members = node('{"m": {"b": {"n": 1}, "a": {"n": 2}, "b": {"n": 3}}}').members("m")
    assert [(name, item.integer("n")) for name, item in members] == [("b", 1), ("a", 2), ("b", 3)]


def test_columns_become_text():
    root = node('<a><b n="4"/><b><c/></b><c><b/></c></a>', columns={("a", "b"): "n"})
    assert (root.content, [e.tag for e in root.elements]) == ("4,0,", ["c"])
    assert root.child("c").child("b")


def test_control_characters_never_reach_a_message():
    root = parse(b'{"a": "\\u001b[2J"}', Path("\x1b[2J"))
    with pytest.raises(FormatError) as caught:
        resolve(root.text("a"), root, "image")
    assert str(caught.value).isprintable()


@pytest.mark.parametrize(
    "reference",
    ["../Art/Café.png", r"..\Art\Café.png", "../ART/cafe\u0301.PNG", "./../art/CAFÉ.png"],
)
def test_paths_are_found_as_other_systems_spell_them(tmp_path, reference):
    (tmp_path / "maps").mkdir()
    (tmp_path / "Art").mkdir()
    (tmp_path / "Art" / "Café.png").touch()
    assert find(reference, tmp_path / "maps" / "a.tmx").samefile(tmp_path / "Art" / "Café.png")


@pytest.mark.parametrize(
    "reference", ["", ".", "no/such.png", "a\0b", "x" * 5000, "\ud800"], ids=len
)
def test_what_is_no_file_is_not_found(tmp_path, reference):
    assert find(reference, tmp_path / "a.tmx") is None


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert find("pipe", tmp_path / "a.tmx") is None


def test_a_missing_file_names_both_files(tmp_path):
    with pytest.raises(FormatError) as caught:
        resolve("art/b.png", parse(b"{}", tmp_path / "a.json"), "image")
    assert isinstance(caught.value, FileNotFoundError)
    assert str(tmp_path / "a.json") in str(caught.value)
    assert str(tmp_path / "art" / "b.png") in str(caught.value)


def test_a_path_argument_is_checked():
    with pytest.raises(TypeError, match="path must be a str or a Path, not int"):
        as_path(3)
