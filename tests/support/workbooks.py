"""Writes and reads workbooks with other programs' libraries: workbooks.py FUNCTION FILE."""

import datetime
import re
import sys
import zipfile

import openpyxl
import xlsxwriter

SHEET = "xl/worksheets/sheet1.xml"


def with_one_class(path):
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
    book.save(path)


def with_openpyxl(path):
    with_one_class(path)
    book = openpyxl.load_workbook(path)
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
    change_sheet(path, change)


def change_sheet(path, change):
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


def respell(path, change_name=str, change_part=bytes):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["players", "interval"])
        sheet.write_row(1, 0, [41, 3])
    with zipfile.ZipFile(path) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    with zipfile.ZipFile(path, "w") as book:
        for name, content in parts.items():
            book.writestr(change_name(name), change_part(content))


def backslashes(path):
    respell(path, change_name=lambda name: name.replace("/", "\\"))


def dot_targets(path):
    def change(xml):
        xml = xml.replace(b'Target="xl/', b'Target="./xl/')
        return xml.replace(b'Target="worksheets/', b'Target="../xl/./worksheets\\')

    respell(path, change_part=change)


def a_row_for_each_cell(path):
    respell(path, change_part=lambda xml: re.sub(rb'<c r="B(.)"', rb'</row><row r="\1">\g<0>', xml))


def inline_and_value(path):
    both = b'<c r="A2" t="inlineStr"><v>41</v><is><t>41</t></is>'
    respell(path, change_part=lambda xml: xml.replace(b'<c r="A2"><v>41</v>', both))


def never_computed(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["n", "k", "max_pts", "claim"]] + 6 * [[6, 1, 10, 0.6]]):
            sheet.write_row(number, 0, row)
        sheet.write_formula("B2", "=A2-5")
        sheet.write_formula("B3", "=A3-5", None, 1)
        sheet.write_array_formula("B4:B5", "{=A4:A5-5}")
        sheet.write_formula("D6", "=A6/C6")
        sheet.write_row("B7", [0, 10, 1])


def merged(path):
    book = openpyxl.Workbook()
    for row in (
        ["Homework"],
        ["student", "players", "interval", "start", "claim"],
        ["S1", 41, 3, 5, 35],
        [None, 41, 3, None, 1],
        ["S2", 41, 3, None, 31],
    ):
        book.active.append(row)
    for area in ["A1:E1", "A3:A4", "D3:D4"] + sys.argv[3:]:
        book.active.merge_cells(area)
    book.save(path)


def merged_in_other_ways(folder):
    """The list of merges has a prefix, has lookalikes before it, or begins at each place near 256 KiB."""
    def pad(size):
        return lambda xml: xml.replace(b"<mergeCells", b" " * (size - xml.index(b"<mergeCells")) + b"<mergeCells")

    false_list = b'<mergeCells><mergeCell ref="D4:D5"/></mergeCells>'
    changes = [
        lambda xml: re.sub(rb"<(/?)mergeCell", rb"<\1x:mergeCell", xml),
        lambda xml: xml.replace(b"<sheetData", b"<!--" + false_list + b"--><sheetData"),
        lambda xml: xml.replace(b"<sheetData", b'<a b="mergeCells">x:mergeCells</a><sheetData'),
        *(pad((256 << 10) + shift) for shift in range(-13, 2)),
    ]
    for number, change in enumerate(changes):
        merged(f"{folder}/{number}.xlsx")
        change_sheet(f"{folder}/{number}.xlsx", change)


def with_a_wrong_checksum(path):
    with_xlsxwriter(path)
    with zipfile.ZipFile(path) as book:
        checksum = book.getinfo(SHEET).CRC
    with open(path, "r+b") as file:
        spoilt = file.read().replace(checksum.to_bytes(4, "little"), (checksum ^ 1).to_bytes(4, "little"))
        file.seek(0)
        file.write(spoilt)


def save_two_tiers(path, upper, lower):
    book = openpyxl.Workbook()
    for row in (["players", "interval", upper], [None, None, lower], [41, 3, 5]):
        book.active.append(row)
    for area in ("A1:A2", "B1:B2"):
        book.active.merge_cells(area)
    legend = book.create_sheet("Legend")
    legend.append(["players", "interval"])
    legend.append(["how many sit down", "how far they count"])
    book.save(path)


def name_over_unit(path):
    save_two_tiers(path, "start", "(seat no.)")


def name_under_title(path):
    save_two_tiers(path, "Options", "start")


def doubles(path):
    def change(xml):
        for short, stored in zip(b"789", [b"0.66666666666666663", b"0.60000000000000009", b"6.0000000000000009"]):
            xml = xml.replace(b"<v>%c</v>" % short, b"<v>%s</v>" % stored)
        return xml

    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        rows = [["n", "k", "max_pts", "claim"], [2, 1, 3, 7], [9, 1, 10, 8], [1234567890123450, 1, 3, 1]]
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    change_sheet(path, change)


def percentages(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["die", "k", "percentile"])
        for number, (value, style) in enumerate([(1, 9), (1, "0.0%"), (100, '0"%"')], 1):
            sheet.write_row(number, 0, ["d6", 1])
            sheet.write_number(number, 2, value, book.add_format({"num_format": style}))


def surrogates(path):
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["players", "note"])
        sheet.write_row(1, 0, [5, "party"])
    change_sheet(path, lambda xml: xml.replace(b"party", b"_xD83C__xDF89_ _xD83C_!"))


def show(path):
    sheet = openpyxl.load_workbook(path).active
    print("frozen at", sheet.freeze_panes, "bold" if sheet["A1"].font.b else "plain")
    for row in sheet.iter_rows():
        cells = [f"{cell.data_type}:{cell.value}" for cell in row if cell.value is not None]
        print(*cells, *(["tinted"] if row[0].fill.fill_type else []))


globals()[sys.argv[1]](sys.argv[2])
