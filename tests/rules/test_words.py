"""Names and times."""

import unicodedata

import pytest

from companion.core.errors import Refusal
from companion.core.words import clean_name, clean_names, fold, quoted, read_time


@pytest.mark.parametrize("name", ["Zoë", "李明", "O'Neil", "*Max*", "<b>Al</b>", "x" * 40])
def test_a_name_stays_as_typed(name):
    assert clean_name(f" {name}\t") == name


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "x" * 41, "two\nlines", "\ud800"])
def test_a_name_is_one_short_visible_line(name):
    with pytest.raises(Refusal, match="A name"):
        clean_name(name)


def test_a_pile_of_accents_is_never_normalised_whole(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    name = "a" + "\u0301\u0323" * 50_000
    with pytest.raises(Refusal, match="at most 40"):
        clean_name(name)
    assert fold(name.upper()) == fold(name)
    assert max(lengths) < 1000


@pytest.mark.parametrize("names", [("Zoë", "ZOE\u0308"), ("Al", " al "), ("Strauß", "STRAUSS")])
def test_two_spellings_of_one_name_cannot_share_a_table(names):
    with pytest.raises(Refusal, match="Two players"):
        clean_names(names)


def test_times_are_stored_in_utc():
    assert read_time("2026-03-01T00:30:00+01:00") == "2026-02-28T23:30:00.000+00:00"


@pytest.mark.parametrize("text", ["2026-03-01T19:30:00", "teatime", "0001-01-01T00:00:00+05:00"])
def test_a_time_needs_a_real_date_and_an_offset(text):
    with pytest.raises(Refusal, match="offset"):
        read_time(text)


def test_quoted_text_is_short_and_printable():
    assert str(quoted("\x1b" + "x" * 99)) == f"“\\x1b{'x' * 49}…”"
