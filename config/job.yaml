# A job to copy. Run it with: puzzlebatch run job.yaml
# Paths are relative to this file, and missing output folders are made.
# Every key is explained in: man puzzlebatch-job

# threads: 2          # default: all the processors that the process may use
# memo_limit: 256M

tasks:
  - puzzle: new21               # or josephus, benevolent-josephus, mixed
    input: 'inbox/*.csv'        # a path, a glob, or '-'
    output: 'results/{stem}.csv'

    # What to answer. "puzzlebatch list new21" shows the choices.
    # answers: [probability, bust]
    # digits: 15                # significant; or, for fixed places:
    # decimals: 6
    # max_steps: 1e9            # a row that would take more is refused

    # Where the arguments are, if the columns' names do not say.
    # columns: {max_pts: Die}
    # defaults: {n: 21}         # for a missing column or an empty cell
    # header: false             # or the columns' names: [n, k, max_pts]

    # How the file is written, if it cannot be told.
    # delimiter: ';'
    # decimal_mark: ','
    # encoding: UTF-16

    # How to write the result.
    # on_error: keep            # or stop
    # output_dialect: csv       # or tsv, excel, excel-semicolon
    # escape_formulas: true

    # To grade a column of claimed answers.
    # expect: claimed
    # tolerance: 1e-5

    # In place of input, a sweep; or bare numbers in and out.
    # grid: {n: 21, k: 1..21, max_pts: [6, 8..20:2]}
    # format: judge
