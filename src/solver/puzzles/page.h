/* The drawing that the puzzles' explanations share. */
#pragma once

#include "base/buffer.h"

enum { PAGE_WIDTH = 80, PAGE_ROWS = 14, PAGE_BAR_WIDTH = 40, PAGE_MAX_DECIMALS = 10 };

/* Text for a person: at most PAGE_WIDTH columns, and PAGE_ROWS lines of any list. */
struct page {
    struct buffer text;
    bool unicode;
    bool has_decimals; /* for the numbers of charts */
    int decimals;
    uint64_t extra_steps; /* the most for what was not asked for */
};

/* The columns that `value` takes in decimal, or `at_least`. */
int page_number_width(uint64_t value, int at_least);

/* A bar that fills `fraction` of `width` columns, padded to that width. */
void page_bar(struct page *page, double fraction, int width);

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
