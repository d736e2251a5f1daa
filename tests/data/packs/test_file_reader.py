import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletale.data.packs.faults import Report
from tabletale.data.packs.file_reader import READERS, read_tree
from tabletale.data.packs.text import decode
from tabletale.data.packs.tree import List, Map


def plain(node):
    if isinstance(node, Map):
        return {key.text: plain(value) for key, value in node.pairs}
    if isinstance(node, List):
        return [plain(item) for item in node.items]
    return None if node.null else node.text


def attempt(extension, text):
    report = Report("f")
    node = read_tree(text if isinstance(text, bytes) else text.encode(), extension, report)
    return node, report.errors


def read(extension, text):
    node, errors = attempt(extension, text)
    assert errors == []
    return plain(node)


@pytest.mark.parametrize(
    "written", ["no", "On", "1-20", "96-00", "007", "2024-01-02", "0.140", "1:30", "1e3", "0x1F"]
)
def test_yaml_keeps_the_spelling_of_keys_and_values(written):
    assert read("yml", f"%YAML 1.1\n---\n{written}: {written}") == {written: written}


def test_json_keeps_decimals_as_written():
    assert read("json", '{"a": 0.140, "b": null, "c": "null"}') == {
        "a": "0.140",
        "b": None,
        "c": "null",
    }


def test_json_may_have_comments_and_trailing_commas():
    assert read("json", '// mine\n{"a": ["//", 2,], /* b */}') == {"a": ["//", "2"]}


def test_json_values_keep_their_lines_past_comments():
    node, _ = attempt("json", '/* a\nb */ {"a":\n [007, // "x"\n "\t]"],\n"b": {}}')
    (a, items), (b, empty) = node.pairs
    assert [part.line for part in (node, a, items, *items.items, b, empty)] == [2, 2, 3, 3, 4, 5, 5]
    assert plain(items) == ["007", "\t]"]


@pytest.mark.parametrize(
    ("name", "encoding", "called"),
    [
        *((name, "cp1252", "Windows-1252") for name in ("„Fuß“", "½", "£5", "Öl", "Maçã", "Þór")),
        ("Arc à poulies", "cp1252", "Windows-1252"),
        ("Lama è lunga", "cp1252", "Windows-1252"),
        ("Меч", "cp1251", "Windows-1251"),
        ("Зелье лечения", "cp1251", "Windows-1251"),
        ("ポーション", "cp932", "Shift JIS"),
    ],
)
def test_an_encoding_that_is_not_unicode_is_read_and_named(name, encoding, called):
    sheet = f"Name,Value\r\n{name},5\r\n"
    for saved_as, warned in ((encoding, [2]), ("utf-8", []), ("utf-16", [])):
        report = Report("f")
        node = read_tree(sheet.encode(saved_as), "csv", report)
        assert plain(node) == [{"Name": name, "Value": "5"}]
        assert [warning.line for warning in report.warnings] == warned
        assert all(called in w.message and name[-4:] in w.message for w in report.warnings)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Меч", "cp1251"), ("Лук", "cp1251"), ("剣", "cp932"), ("Épée", "cp1252")],
)
def test_english_headers_do_not_outvote_one_short_name(name, encoding):
    sheet = f"Name,Kind,Value\n{name},junk,5\n".encode(encoding)
    assert plain(read_tree(sheet, "csv", Report("f")))[0]["Name"] == name


def test_a_letter_at_the_end_of_a_long_file_is_read():
    text = "Name\n" + "Rope\n" * 50_000 + "Épée"
    assert decode(text.encode("cp1252"), Report("f")) == text


def test_merged_keys_yield_to_a_maps_own():
    text = "goblin: &g {health: 5, fight: 2}\nchief:\n  health: 9\n  <<: *g"
    assert read("yml", text)["chief"] == {"health": "9", "fight": "2"}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends_change_nothing(encoding, newline):
    node, errors = attempt("yml", f"a: Épée{newline}b: Ana’s{newline}".encode(encoding))
    assert (plain(node), errors) == ({"a": "Épée", "b": "Ana’s"}, [])
    assert node.pairs[1][0].line == 2


@pytest.mark.parametrize(
    "text",
    [
        "Name,Hard Ness\nDirt,5\nno,\n",
        "Name;Hard Ness\nDirt;5\nno;\n",
        "Name,Hard Ness\nDirt,5\nno,\n\x1a",
        "Name\tHard Ness\nDirt\t5\nno\n",
        "sep=;\nName;Hard Ness\nDirt;5\nno;\n",
        '"Best" of mine, newest; materials\n\nName,Hard Ness\nDirt,5\nno,\n',
        "Materials,,\n,,\nName,Hard Ness,\n\nDirt,5,\n,,\n# more\nno,,\n\n",
        ',Name , "Hard Ness" \n, "Dirt" , 5\n,Name,Hard Ness\n,no,',
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(text):
    assert read("csv", text) == [{"Name": "Dirt", "Hard Ness": "5"}, {"Name": "no"}]


def test_a_cell_of_several_lines_does_not_shift_the_lines_after_it():
    node, _ = attempt("csv", 'Name,Description\nDirt,"one\n""two"" , three"\nStone,x')
    assert [row.line for row in node.items] == [2, 4]
    assert plain(node)[0]["Description"] == 'one\n"two" , three'


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 40))


@pytest.mark.parametrize(
    ("extension", "text", "line", "words"),
    [
        ("yml", "a: 1\nb: 2\na: 3", 3, '"a" is given twice, first on line 1'),
        ("json", '{"a": 1,\n"a": 3}', 2, '"a" is given twice, first on line 1'),
        ("csv", "Name,Acidity,acidity\nA,1,2\nB,1,2", 1, '"acidity" is given twice'),
        ("yml", "a:\n\tb: 1", 2, "spaces, not tabs"),
        ("yml", "a: 1\nb: @gems", 2, "in quotes"),
        ("yml", "a: 1\nb: Use: heal", 2, "with a colon in quotes"),
        ("yml", 'a: "open\nb: 1\nc: 2\n', 1, "Close the quotes"),
        ("yml", "a: !!python/object/apply:print [1]", 1, "takes no tags"),
        ("yml", "a: 1\n---\nb: 2", 3, "second document"),
        ("yml", "a: &a [*a]", 1, "names no anchor"),
        ("yml", LAUGHS, 14, "50,000 values"),
        ("yml", CHAIN, 32, "32 deep"),
        ("yml", "[" * 5000, 1, "32 deep"),
        ("json", "[" * 5000, 1, "32 deep"),
        ("json", "[\n" * 40 + "]" * 40, 33, "32 deep"),
        ("json", '{"a": 1\n "b": 2}', 2, "a comma"),
        ("json", '{"a": NaN}', 1, "Expected a value"),
        ("json", "{“a”: 1}", 1, "straight double quotes"),
        ("json", '{"a": [1,\n2', 2, "cut short"),
        ("json", '{"a": "C:\\dir"}', 1, "backslash"),
        ("json", '{"a": "open,\n"b": 2}', 1, "do not close"),
        ("json", '{"a": 1}\n{"b": 2}', 2, "one map or one list"),
        ("json", "[1,\n,2]", 2, "Expected a value"),
        ("json", "[1,\n/* open\n2]", 2, "Expected a value"),
        ("yml", r"{\rtf1\ansi a: 1}", 0, "rich text"),
        ("yml", "a: \x1b[2J", 0, "control characters"),
        ("csv", "Dirt,5\nStone,1", 1, "No row has a Name column"),
        ("csv", "Name,Value\nDirt,1,000", 2, "column 3, which has no heading"),
        ("csv", 'Name,Value\n"Dirt,1\nStone,2', 2, "Close its quotes"),
        ("csv", b"PK\x03\x04", 0, "workbook"),
        ("yml", f"a: {'long ' * 30}\nb: \x1b[2J", 2, "U+001B"),
        ("yml", "a: é\n".encode() + b"b: \xe9", 2, "Save it as UTF-8"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_fault_has_its_line_and_its_cause(extension, text, line, words):
    (error,) = attempt(extension, text)[1]
    assert error.line == line
    assert words in error.message


@given(
    st.recursive(
        st.none() | st.text(), lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner)
    ),
    st.sampled_from([None, 2, "\t"]),
)
def test_json_is_read_as_the_standard_parser_reads_it(value, indent):
    assert read("json", json.dumps(value, indent=indent).replace("\x7f", "\\u007f")) == value


PIECES = [*"{}[]:,;-?&*!|>'\"%@#\\ \t\n", "a", "Name", "<<", "---", "\\U", "99999999", "%YAML 1.9"]


@given(st.binary() | st.lists(st.sampled_from(PIECES)).map("".join))
@pytest.mark.parametrize("extension", READERS)
def test_any_file_gives_a_tree_or_a_printable_fault(extension, text):
    node, errors = attempt(extension, text)
    assert node is not None or errors
    assert all(str(error).isprintable() for error in errors)
