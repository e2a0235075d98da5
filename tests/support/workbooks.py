"""Writes and reads workbooks with other programs' libraries: workbooks.py FUNCTION FILE."""

import datetime
import sys
import zipfile

import openpyxl
import xlsxwriter

SHEET = "xl/worksheets/sheet1.xml"


def with_openpyxl(path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Class A")
    for row in (
        ["Homework"],
        [],
        ["who", "Players", "day"],
        ["Zoë & <co>", 5, datetime.date(2024, 2, 29)],
        [None, "10", datetime.datetime(2024, 3, 1, 12, 30)],
        ["rounded", 2.0**60, True],
    ):
        sheet.append(row)
    other = book.create_sheet("Class B")
    other.append(["players"])
    other.append([7])
    book.save(path)


def with_xlsxwriter(path):
    with xlsxwriter.Workbook(path, {"date_1904": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 1, ["players", "note"])
        sheet.write_formula(1, 1, "=2+3", None, 5)
        sheet.write_rich_string(1, 2, "a", book.add_format({"bold": True}), "b")
        sheet.write_number(2, 1, 10)
        sheet.write_datetime(2, 2, datetime.date(2024, 2, 29), book.add_format({"num_format": 14}))


def rewrite(path, change):
    with_xlsxwriter(path)
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts[SHEET] = change(parts[SHEET])
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        for name, content in parts.items():
            book.writestr(name, content)


def entity(path):
    declaration = b'<!DOCTYPE a [<!ENTITY e SYSTEM "secret">]><worksheet'
    rewrite(path, lambda xml: xml.replace(b"<worksheet", declaration).replace(b">10<", b">&e;<"))


def nested(path):
    rewrite(path, lambda xml: xml.replace(b"</sheetData>", b"<a>" * 1000))


def expanding(path):
    rewrite(path, lambda xml: xml.replace(b">10<", b">" + b"1" * 64_000_000 + b"<"))


def unfinished(path):
    rewrite(path, lambda xml: xml[: xml.index(b"</sheetData>")])


def show(path):
    sheet = openpyxl.load_workbook(path).active
    print("frozen at", sheet.freeze_panes, "bold" if sheet["A1"].font.b else "plain")
    for row in sheet.iter_rows():
        cells = [f"{cell.data_type}:{cell.value}" for cell in row if cell.value is not None]
        print(*cells, *(["tinted"] if row[0].fill.fill_type else []))


globals()[sys.argv[1]](sys.argv[2])
