# At which total should you stop rolling a six-sided die, to end on exactly 21?
# Draw the result with: gnuplot best-k.gnuplot
tasks:
  - puzzle: new21
    grid:
      n: 21
      k: 14..22
      max_pts: 6
    answers: [exactly, bust]
    decimals: 6
    output: results/best-k.csv
