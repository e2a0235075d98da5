/* The drawing that the puzzles' explanations share. */
#pragma once

#include "solver/solver.h"

enum { PAGE_ROWS = 14, PAGE_BAR_WIDTH = 40 }; /* the first is the most lines of any list */
/* The columns that `value` takes in decimal, or `at_least`. */
int page_number_width(uint64_t value, int at_least);

/* The line that stands for `count` left-out rows, each one a `what`. */
void page_gap(struct page *page, uint64_t count, const char *what);

/* A chance that is good to 10^-14, as a percentage with the page's decimals. */
void page_percentage(struct page *page, double chance, bool is_padded);

/* The columns that a padded one takes. */
int page_percentage_width(const struct page *page);

static inline const char *page_arrow(const struct page *page)
{
    return page->unicode ? "◀" : "<";
}
