# Run in this folder, after: puzzlebatch run best-k.yaml
set terminal pngcairo size 720,440
set output 'results/best-k.png'
set datafile separator ','
set datafile columnheaders

stats 'results/best-k.csv' using 'k':'exactly' nooutput
set title sprintf('A six-sided die ends on 21 most often, %.1f%%, if you stop at k = %d', \
                  100 * STATS_max_y, STATS_pos_max_y)
set xlabel 'k: the total at which you stop'
set ylabel 'chance, %'
set key top left
set grid ytics
set boxwidth 0.7
set style fill solid 0.7 noborder
set yrange [0:100]
plot 'results/best-k.csv' using 'k':(100 * column('exactly')) with boxes title 'exactly 21', \
     '' using 'k':(100 * column('bust')) with linespoints pointtype 7 title 'above 21'
