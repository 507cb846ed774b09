from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linreg_gui.experiment.dates import from_decimal_year, to_decimal_year
from linreg_gui.experiment.refusal import Refusal
from linreg_gui.experiment.tables import (
    ReadOptions,
    choose_columns,
    read_text,
)


def dates(*cells, order=None):
    text = "date;y\n" + "".join(f"{cell};7\n" for cell in cells)
    chosen = choose_columns(read_text(text, ReadOptions(date_order=order)))
    assert chosen.input_dates == (True,)
    return [from_decimal_year(year) for year in chosen.inputs[:, 0]]


def test_decimal_years_allow_for_leap_years():
    assert to_decimal_year(datetime(2020, 7, 2)) == 2020.5
    assert to_decimal_year(datetime(2021, 7, 2, 12)) == 2021.5
    assert to_decimal_year(datetime.fromisoformat("1900-01-01T02:00+02:00")) == 1900
    with pytest.raises(ValueError, match="not a year"):
        from_decimal_year(float("nan"))


@given(st.datetimes(max_value=datetime(9998, 12, 31)))
def test_decimal_years_come_back_to_the_millisecond(moment):
    moment -= timedelta(microseconds=moment.microsecond % 1000)
    assert from_decimal_year(to_decimal_year(moment)) == moment


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%d %B %Y"),
        *("%B %d, %Y", "%a, %d %b %Y %H:%M:%S GMT", "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p"),
        *("%Y-%m-%d %H:%M", "%Y-%m", "%m/%Y", "%b %Y", "%b-%y", "%Y%m%d", "%d%b%Y", "%YM%m"),
    ],
)
def test_spellings_agree_with_strptime(form):
    moments = datetime(2021, 3, 4, 0, 5, 6), datetime(1999, 12, 25, 17, 30, 59)
    cells = [moment.strftime(form) for moment in moments]
    assert dates(*cells) == [datetime.strptime(cell, form) for cell in cells]


def test_zones_quarters_and_other_languages():
    cells = "2021-04-01T02:00:00+02:00", "2021-Q2", "1. April 2021", "APRIL 1st, 2021"
    assert dates(*cells, "1 avril 2021") == [datetime(2021, 4, 1)] * 5


def test_a_time_stays_with_its_date_between_spaces():
    table = read_text("when y\n2021-07-02 12:00 5\n2022-07-02 12:00 6\n")
    assert choose_columns(table).inputs.tolist() == [[2021.5], [2022.5]]


def test_dates_that_read_both_ways_need_an_order():
    with pytest.raises(Refusal, match=r'"01/02/2024" on line 3.*--date-order'):
        dates("01/01/2024", "01/02/2024")
    assert dates("01/02/2024", order="day-first") == [datetime(2024, 2, 1)]
    assert dates("01/02/2024", order="mdy") == [datetime(2024, 1, 2)]
    assert dates("01/02/24", order="ymd") == [datetime(2001, 2, 24)]


def test_dates_in_mixed_orders_are_a_doubt():
    with pytest.raises(Refusal, match=r'"01/25/2024" on line 4'):
        dates("13/01/2024", "14/01/2024", "01/25/2024")


def test_a_spreadsheets_day_numbers_are_dates():
    assert dates("44197", "44198.5") == [datetime(2021, 1, 1), datetime(2021, 1, 2, 12)]


def test_a_day_that_does_not_exist_is_dropped():
    assert dates("2021-02-28", "2021-02-29") == [datetime(2021, 2, 28)]
