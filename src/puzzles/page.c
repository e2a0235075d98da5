#include "puzzles/page.h"

#include <float.h>
#include <inttypes.h>

#include "base/memory.h"

int page_number_width(uint64_t value, int at_least)
{
    char digits[MAX_DIGITS];
    const int width = (int)(write_digits(digits, value) - digits);
    return GREATER(width, at_least);
}

void page_bar(struct page *page, double share, int width)
{
    static const char *const eighths[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    int left = (int)(share * width * 8 + 0.5);
    for (int column = 0; column < width; column++) {
        const int filled = LESSER(left, 8);
        buffer_add_string(&page->text, page->unicode ? eighths[filled] : filled >= 4 ? "#" : " ");
        left -= filled;
    }
}

void page_gap(struct page *page, uint64_t count, const char *what)
{
    buffer_format(&page->text, "  %s %" PRIu64 " more %s%s\n", page->unicode ? "⋮" : "...", count,
                  what, plural(count));
}

void page_chart_totals(struct page *page,
                       double (*chance_of_at_most)(const void *game, uint64_t total),
                       const void *game, uint64_t lowest, uint64_t highest, const uint64_t *n)
{
    const uint64_t totals = highest - lowest + 1;
    const uint64_t bucket = (totals - 1) / PAGE_ROWS + 1, rows = (totals - 1) / bucket + 1;
    double chances[PAGE_ROWS], below = 0, tallest = DBL_MIN;
    for (uint64_t row = 0; row < rows; row++) {
        const double so_far =
            chance_of_at_most(game, lowest + LESSER((row + 1) * bucket, totals) - 1);
        chances[row] = GREATER(so_far - below, 0);
        tallest = GREATER(tallest, chances[row]);
        below = so_far;
    }

    struct buffer *out = &page->text;
    if (bucket == 1)
        buffer_format(out, "\nThe chance of each final total:\n");
    else
        buffer_format(out, "\nThe chance of the final totals, in buckets of %" PRIu64 ":\n",
                      bucket);
    if (n && *n < lowest)
        buffer_format(out, "  %s n is below every final total\n", page_arrow(page));

    const int width = page_number_width(highest, 1);
    for (uint64_t row = 0; row < rows; row++) {
        const uint64_t first = lowest + row * bucket,
                       last = first + LESSER(bucket - 1, highest - first);
        buffer_format(out, "  %*" PRIu64, width, first);
        if (bucket > 1)
            buffer_format(out, "..%-*" PRIu64, width, last);
        buffer_add_byte(out, ' ');
        page_bar(page, chances[row] / tallest, LESSER(PAGE_BAR_WIDTH, PAGE_WIDTH - 20 - 2 * width));
        buffer_format(out, " %6.2f%%", 100 * chances[row]);
        if (n && *n >= first && *n <= last)
            buffer_format(out, " %s n", page_arrow(page));
        buffer_add_byte(out, '\n');
    }
    if (n && *n > highest)
        buffer_format(out, "  %s n is above every final total\n", page_arrow(page));
}
