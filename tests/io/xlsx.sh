#!/usr/bin/env bash
# Workbooks, made and read by openpyxl, XlsxWriter and Gnumeric.
# shellcheck source=tests/support/commands.sh
source "$(dirname "$0")/../support/commands.sh"

# Debian's libraries belong to its own Python, which need not be the first on the PATH.
workbook() {
    "${PYTHON:-/usr/bin/python3}" -B "$SOURCE/tests/support/workbooks.py" "$@"
}

test_openpyxl_s_workbook_is_read_from_the_first_sheet_with_a_header() {
    workbook with_one_class in.xlsx
    expect 1 puzzlebatch solve benevolent-josephus in.xlsx
    head -3 out >first
    is first who,Players,day,payment,error 'Zoë & <co>,5,2024-02-29,8,' ,10,2024-03-01T12:30:00,13,
    has err 'in.xlsx[Class A]:6:'
    has err rounded
    workbook with_openpyxl in.xlsx
    expect 0 puzzlebatch solve benevolent-josephus in.xlsx --sheet 'Class B'
    pays out 7 14
    expect 3 puzzlebatch solve benevolent-josephus in.xlsx --sheet C
    has err 'Class B'
}

test_xlsxwriter_s_formulas_give_their_stored_values() {
    workbook with_xlsxwriter in.xlsx
    expect 0 puzzlebatch solve benevolent-josephus --input-format xlsx < <(cat in.xlsx)
    column_is payment 8 13
    column_is note ab 2024-02-29
}

test_gnumeric_writes_ours_and_reads_it_back() {
    printf 'players,note\n5,a b\n=2*5,\n' >in.csv
    ssconvert in.csv in.xlsx
    expect 0 puzzlebatch solve benevolent-josephus in.xlsx -o out.xlsx
    ssconvert out.xlsx back.csv
    is back.csv players,note,payment,error '5,"a b",8,' 10,,13,
}

test_what_excel_would_spoil_is_text() {
    printf '%s\n' id,n,k,max_pts,claim 007,6,1,10,0.6 =1+1,1234567890123456789,1,10,0 >in.csv
    expect 1 puzzlebatch solve new21 in.csv --answers probability,fraction --expect claim -o out.xlsx
    workbook show out.xlsx >shown
    is shown 'frozen at A2 bold' 's:id s:n s:k s:max_pts s:claim s:probability s:fraction s:verdict s:error' \
        's:007 n:6 n:1 n:10 n:0.6 n:0.6 s:3/5 s:ok' \
        's:=1+1 s:1234567890123456789 n:1 n:10 n:0 n:1 s:1 s:wrong tinted'
}

test_a_number_cell_may_have_lost_its_last_zero() {
    printf '%s\n' n,k,max_pts,claim 20,1,77,0.26 21,17,10,0.73 1,1,10000000,0 >in.csv
    ssconvert in.csv in.xlsx
    expect 1 puzzlebatch solve new21 in.xlsx --expect claim --correct-digits 3
    column_is verdict ok wrong wrong
}

test_a_result_past_excel_s_limits_fails() {
    expect 3 puzzlebatch solve josephus --grid players=9999 --grid interval=2 --answers order -o out.xlsx
    has err 32,767
    absent out.xlsx
}

test_harmful_workbooks_are_refused_and_the_earlier_result_stands() {
    echo earlier >result.csv
    echo 7 >secret
    workbook with_xlsxwriter whole.xlsx
    head -c 3000 whole.xlsx >cut.xlsx
    for kind in entity nested expanding unfinished; do workbook $kind $kind.xlsx; done
    grep -q '__[at]san_init' "$BUILD/puzzlebatch" || ulimit -v $((300 * 1024))
    for kind in cut entity nested expanding unfinished; do
        expect 3 timeout 20 puzzlebatch solve benevolent-josephus -j2 $kind.xlsx -o result.csv
        has err $kind.xlsx
        lacks err 'out of memory'
    done
    is result.csv earlier
}

test_other_workbooks_are_refused_by_name() {
    printf 'players\n5\n' >in.csv
    ssconvert in.csv in.xls
    ssconvert in.csv in.ods
    cp in.xls locked.xlsx
    for name in in.xls in.ods; do
        expect 3 puzzlebatch solve benevolent-josephus $name
        has err 'as .xlsx'
    done
    expect 3 puzzlebatch solve benevolent-josephus locked.xlsx
    has err password
}

test_a_job_passes_over_lock_files_and_keeps_workbooks_current() {
    mkdir inbox
    workbook with_xlsxwriter inbox/a.xlsx
    echo owner | tee inbox/~\$a.xlsx >'inbox/.~lock.a.xlsx#'
    echo "tasks: [{puzzle: benevolent-josephus, input: 'inbox/*', output: 'results/{stem}.xlsx'}]" >job.yaml
    expect 0 puzzlebatch run --dry-run job.yaml
    absent results
    for _ in 1 2; do expect 0 puzzlebatch run --update --report report.csv job.yaml; done
    cut -d, -f2,4 report.csv >found
    is found input,status inbox/a.xlsx,done inbox/a.xlsx,skipped
}

test_a_workbook_is_read_however_its_parts_are_spelled() {
    for kind in backslashes dot_targets a_row_for_each_cell inline_and_value respell; do
        workbook $kind in.xlsm
        expect 0 puzzlebatch solve josephus in.xlsm
        is out players,interval,survivor,error 41,3,31,
        is err
    done
    refuses 'name it .xlsx' solve josephus in.xlsm -o out.xlsm
}

test_a_formula_that_was_never_computed_makes_a_bad_row() {
    workbook never_computed in.xlsx
    expect 1 puzzlebatch solve new21 in.xlsx --expect claim
    column_is verdict '' ok '' '' '' ok
    counts 4 out 'never computed'
    has err "in.xlsx[Sheet1]:2: k: '=A2-5' is a formula"
}

test_a_merged_cell_counts_in_each_of_its_rows() {
    workbook merged in.xlsx
    expect 1 puzzlebatch solve josephus in.xlsx --expect claim --scores scores.csv --scores-by student
    column_is survivor 35 35 31
    is scores.csv student,rows,ok,wrong,bad,score S1,2,1,1,0,0.5 S2,1,1,0,0,1
    lacks err warning
    workbook merged in.xlsx C5:D5
    expect 1 puzzlebatch solve josephus in.xlsx
    column_is survivor 35 35 ''
    has out 'start: is merged with the cell on its left'
}

test_merged_cells_are_found_wherever_their_list_begins() {
    local book
    workbook merged_in_other_ways .
    for book in {0..17}.xlsx; do
        expect 0 puzzlebatch solve josephus "$book"
        column_is survivor 35 35 31
    done
}

test_a_sheet_with_a_wrong_checksum_fails() {
    workbook with_a_wrong_checksum in.xlsx
    expect 3 puzzlebatch solve benevolent-josephus in.xlsx
    has err damaged
}

test_a_number_counts_by_the_15_digits_that_excel_keeps() {
    workbook doubles in.xlsx
    expect 1 puzzlebatch solve new21 in.xlsx --expect claim --correct-digits 3
    column_is claim 0.6666666666666666 0.6000000000000001 1
    column_is verdict ok ok ''
    has out 'n: 1234567890123450 looks rounded'
}

test_a_second_sheet_of_queries_fails_the_file_unless_one_is_named() {
    workbook with_openpyxl in.xlsx
    expect 3 puzzlebatch solve benevolent-josephus in.xlsx
    has err 'in.xlsx[Class A]: there are queries in the sheet Class B too'
    is out
    expect 3 puzzlebatch solve benevolent-josephus in.xlsx --header players
    has err 'in the sheet Class B too'
    expect 1 puzzlebatch solve benevolent-josephus in.xlsx --sheet 'Class A'
    lacks err warning
}

test_a_parameter_that_shows_a_percentage_makes_a_bad_row() {
    workbook percentages in.xlsx
    expect 1 puzzlebatch solve dice in.xlsx --answers total_at_percentile
    column_is total_at_percentile '' '' 6
    counts 2 out 'percentile: 1 is shown as a percentage'
    expect 0 puzzlebatch solve dice in.xlsx -o result.xlsx
    workbook show result.xlsx >shown
    has shown 's:d6 n:1 n:1 n:1'
}

test_two_escapes_may_be_one_character() {
    workbook surrogates in.xlsx
    expect 0 puzzlebatch solve benevolent-josephus in.xlsx
    column_is note '🎉 _xD83C_!'
}

test_a_cell_s_limit_counts_units_of_utf_16() {
    { echo players,note && printf '5,' && printf '🎉%.0s' {1..16383} && echo x; } >in.csv
    expect 0 puzzlebatch solve benevolent-josephus in.csv -o result.xlsx
    sed -i 's/x$/🎉/' in.csv
    expect 3 puzzlebatch solve benevolent-josephus in.csv -o result.xlsx
    has err "Excel's limit of 32,767"
}

test_a_zipped_table_must_be_unzipped() {
    printf 'id,players\n1,5\n' >form.csv
    python3 -c 'import zipfile; zipfile.ZipFile("form.csv.zip", "w").write("form.csv")'
    cp form.csv.zip form.xlsx
    expect 3 puzzlebatch solve benevolent-josephus form.csv.zip form.xlsx -o 'results/{stem}.csv'
    counts 2 err 'unzip it first'
}

test_an_error_of_reading_is_not_taken_for_damage() {
    workbook with_xlsxwriter in.xlsx
    FAULT_ZIP=open expect 3 puzzlebatch-faulty solve benevolent-josephus in.xlsx
    has err 'cannot read: Input/output error'
    write_job
    sed -i 's/\*.csv/*.xlsx/' job.yaml
    mv in.xlsx inbox
    touch faulty
    FAULT_ZIP=faulty start puzzlebatch-faulty watch --settle 0 --poll 0.1 job.yaml
    eventually has log 'Input/output error'
    rm faulty
    eventually has results/in.csv 5,ab,8,
}

test_the_library_s_own_errors_are_not_shown() {
    query in.csv 5
    local blocks
    for blocks in 1 2 4 8 16; do
        (ulimit -f $blocks && puzzlebatch solve benevolent-josephus in.csv -o result.xlsx 2>&1) | cat >>all || true
    done
    has all 'cut short'
    lacks all ERROR
}

test_text_reads_back_the_same() {
    printf '%s\n' note,players max_xmin_xmax_,5 a_xy12z_b,5 _x0041_,5 $'_x0041\x01,5' '<r>a</r>,5' >in.csv
    puzzlebatch solve benevolent-josephus in.csv --answers none -o out.xlsx
    puzzlebatch solve benevolent-josephus out.xlsx --answers none | cmp - in.csv
    workbook show out.xlsx >shown
    has shown 's:max_xmin_xmax_ '
    has shown 's:a_xy12z_b '
}

test_temporary_files_that_are_cut_short_cost_no_workbook() {
    local flags=(solve josephus --grid players=1..300 --grid interval=2 -o out.xlsx) kibibytes failed=0
    puzzlebatch "${flags[@]}"
    cp out.xlsx whole.xlsx
    for kibibytes in {1..45}; do
        (ulimit -f "$kibibytes" && puzzlebatch "${flags[@]}" 2>&1) | cat >err || {
            has err TMPDIR
            ((++failed))
        }
        cmp out.xlsx whole.xlsx
    done
    ((failed > 20 && failed < 45))
}

test_a_header_of_two_tiers_is_one_header_and_a_legend_has_no_queries() {
    local shape
    for shape in name_over_unit name_under_title; do
        workbook $shape in.xlsx
        expect 0 puzzlebatch solve josephus in.xlsx
        is out players,interval,start,survivor,error 41,3,5,35,
        is err
    done
}

run_tests
