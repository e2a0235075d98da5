# yaml-language-server: $schema=/usr/local/share/puzzlebatch/job.schema.json
# A job to copy. Run it with: puzzlebatch run job.yaml
# Paths are relative to this file, and missing output folders are made.
# Every key is explained in: man puzzlebatch-job

# threads: 2          # default: all the processors that the process may use
# memo_limit: 256M

tasks:
  - puzzle: new21               # or dice, cards, josephus, benevolent-josephus, mixed
    input: 'inbox/**/*.csv'     # a path, a glob, a list of them, or '-'
    output: 'results/{dir}/{stem}.csv'
    failure_note: 'results/{dir}/{stem}.failed.txt'

    # What to answer. "puzzlebatch list new21" shows the choices.
    # answers: [probability, bust]
    # digits: 15                # significant; or, for fixed places:
    # decimals: 6
    # max_steps: 1e9            # a row that would take more is refused
    # time_limit: 600           # a file that takes more seconds fails

    # Where the arguments are, if the columns' names do not say.
    # columns: {max_pts: Die}   # or a list, of which a file has one: [Die, Faces]
    # defaults: {n: 21}         # for a missing column or an empty cell
    # header: false             # or the columns' names: [n, k, max_pts]
    # sheet: Homework

    # How the file is written, if it cannot be told.
    # input_format: csv         # or jsonl, xlsx, judge
    # delimiter: ';'
    # quotes: false
    # decimal_mark: ','
    # encoding: UTF-16

    # How to write the result.
    # on_error: keep            # or stop
    # output_format: csv
    # output_dialect: csv       # or tsv, excel, excel-semicolon
    # escape_formulas: true

    # To grade claimed answers.
    # questions: 'out/*.xlsx'   # which the input replies to, by set and id
    # reply_columns: ['Q*']     # of a form's export, one for each question
    # expect: claimed           # or several: {probability: q1, bust: q2}
    # tolerance: 1e-5           # or, as a teacher marks:
    # correct_digits: 3
    # extract: true             # the claims stand in prose
    # scores: 'results/{dir}/{stem}.scores.csv'
    # scores_by: [student]
    # roster: class.csv         # everyone who is to reply, by that column
    # attempts: last            # or mean, first or best

    # In place of input, a sweep or a sample of one.
    # grid: {k: 1..21, max_pts: [6, 8..20:2], n: k..k+max_pts-1}
    # sample: 100
    # seed: 0
    # split: 10                 # rows to each {part} of the output
    # handout: true             # a sheet of questions to give out
    # instruction: 'Box your answer.'     # ends each question

    # For a judge's files.
    # format: judge
    # layout: counted           # or bare, zero-ended
    # line: 'Case {row}: {probability}'
