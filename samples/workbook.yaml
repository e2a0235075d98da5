# Marks a class's workbook, which has two claims in each row, and scores each student.
# Some claims are wrong, so the exit status is 1.
tasks:
  - puzzle: new21
    input: queries/homework.xlsx
    expect: {probability: Win, bust: Lose}
    correct_digits: 3
    digits: 6
    output: results/homework.xlsx
    scores: results/homework-scores.csv
    scores_by: [Student]
