from io import BytesIO

import pytest

from tabletale.cli.piped import PipedLines, UnknownEncoding


class Dripping(BytesIO):
    def read(self, size):
        return super().read(3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_the_same_however_they_were_saved(encoding, end):
    lines = PipedLines(Dripping(f"say Zoë 🎲{end}{end}roll d6".encode(encoding)))
    assert [line.strip() for line in lines if line.strip()] == ["say Zoë 🎲", "roll d6"]


def test_a_line_in_a_code_page_is_not_guessed_at():
    lines = PipedLines(BytesIO("roll d6\nsay Zoë\n".encode("cp1252")))
    assert lines.readline() == "roll d6\n"
    with pytest.raises(UnknownEncoding, match=r"'say Zo\?', which is not UTF-8"):
        lines.readline()
