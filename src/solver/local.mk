noinst_LIBRARIES += libsolver.a
libsolver_a_CPPFLAGS = $(AM_CPPFLAGS) $(MPFR_CFLAGS)
solver_links = libsolver.a $(base_links) $(MPFR_LIBS)

libsolver_a_SOURCES = \
	src/solver/memo.c src/solver/memo.h \
	src/solver/puzzle.c src/solver/puzzle.h \
	src/solver/puzzle_list.c \
	src/solver/query.c \
	src/solver/solver.h \
	src/solver/draws/best_k.c src/solver/draws/best_k.h \
	src/solver/draws/cards.c src/solver/draws/cards.h \
	src/solver/draws/cards_duel.c src/solver/draws/cards_duel.h \
	src/solver/draws/cards_subsets.c src/solver/draws/cards_subsets.h \
	src/solver/draws/cards_walk.c src/solver/draws/cards_walk.h \
	src/solver/draws/census.c src/solver/draws/census.h \
	src/solver/draws/deck.c src/solver/draws/deck.h \
	src/solver/draws/dice.c src/solver/draws/dice.h \
	src/solver/draws/dice_best_k.c src/solver/draws/dice_best_k.h \
	src/solver/draws/dice_cut.c src/solver/draws/dice_cut.h \
	src/solver/draws/dice_fair.c src/solver/draws/dice_fair.h \
	src/solver/draws/dice_flow.c src/solver/draws/dice_flow.h \
	src/solver/draws/dice_joint.c src/solver/draws/dice_joint.h \
	src/solver/draws/dice_leap.c src/solver/draws/dice_leap.h \
	src/solver/draws/dice_moments.c src/solver/draws/dice_moments.h \
	src/solver/draws/dice_play.c src/solver/draws/dice_play.h \
	src/solver/draws/distribution.c src/solver/draws/distribution.h \
	src/solver/draws/draws.c src/solver/draws/draws.h \
	src/solver/draws/duel.c src/solver/draws/duel.h \
	src/solver/draws/estimates.c src/solver/draws/estimates.h \
	src/solver/draws/faces.c src/solver/draws/faces.h \
	src/solver/draws/game.c src/solver/draws/game.h \
	src/solver/draws/hands.c src/solver/draws/hands.h \
	src/solver/draws/joint.c src/solver/draws/joint.h \
	src/solver/draws/lengths.c src/solver/draws/lengths.h \
	src/solver/draws/odds.c src/solver/draws/odds.h \
	src/solver/draws/percentiles.c src/solver/draws/percentiles.h \
	src/solver/draws/plain_best_k.c src/solver/draws/plain_best_k.h \
	src/solver/draws/rises.c src/solver/draws/rises.h \
	src/solver/draws/tournament.c src/solver/draws/tournament.h \
	src/solver/draws/zeros.c src/solver/draws/zeros.h \
	src/solver/josephus/benevolent.c src/solver/josephus/benevolent.h \
	src/solver/josephus/josephus.c src/solver/josephus/josephus.h \
	src/solver/josephus/leap.c src/solver/josephus/leap.h \
	src/solver/josephus/nodes.h \
	src/solver/josephus/order.c src/solver/josephus/order.h \
	src/solver/josephus/path.c src/solver/josephus/path.h \
	src/solver/josephus/place.h \
	src/solver/josephus/sharing.c src/solver/josephus/sharing.h \
	src/solver/josephus/spared.c src/solver/josephus/spared.h \
	src/solver/new21/fast.c src/solver/new21/fast.h \
	src/solver/new21/fraction.c src/solver/new21/fraction.h \
	src/solver/new21/game.h \
	src/solver/new21/new21.c src/solver/new21/new21.h \
	src/solver/new21/precise.c src/solver/new21/precise.h \
	src/solver/new21/table.c src/solver/new21/table.h \
	src/solver/puzzles/benevolent.c \
	src/solver/puzzles/chart.c src/solver/puzzles/chart.h \
	src/solver/puzzles/draws.c \
	src/solver/puzzles/draws_charts.c src/solver/puzzles/draws_charts.h \
	src/solver/puzzles/draws_setting.c src/solver/puzzles/draws_setting.h \
	src/solver/puzzles/faces_in_words.c src/solver/puzzles/faces_in_words.h \
	src/solver/puzzles/josephus.c \
	src/solver/puzzles/new21.c \
	src/solver/puzzles/page.c src/solver/puzzles/page.h \
	src/solver/puzzles/questions.c src/solver/puzzles/questions.h \
	src/solver/real/ball.c src/solver/real/ball.h \
	src/solver/real/convolution.c src/solver/real/convolution.h \
	src/solver/real/floats.c src/solver/real/floats.h \
	src/solver/real/rounding.c src/solver/real/rounding.h \
	src/solver/real/spread.c src/solver/real/spread.h \
	src/solver/value/argument.c \
	src/solver/value/decimal.c src/solver/value/decimal.h \
	src/solver/value/die.c src/solver/value/die.h \
	src/solver/value/die_notation.c src/solver/value/die_notation.h \
	src/solver/value/face.h \
	src/solver/value/hand.c src/solver/value/hand.h \
	src/solver/value/list.c \
	src/solver/value/scanner.c src/solver/value/scanner.h \
	src/solver/value/value.c src/solver/value/value.h
