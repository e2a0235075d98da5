#include "solver/puzzles/chart.h"

#include <float.h>
#include <inttypes.h>

#include "base/memory.h"

struct bar {
    uint64_t first, last;
    double chance;
};

void chart_include(struct chart *chart, uint64_t first, uint64_t last)
{
    for (uint64_t i = 0; chart->value_count + i < MAX_BARS && first + i <= last; i++)
        chart->values[chart->value_count + i] = first + i;
    chart->value_count += last - first + 1;
    chart->highest = last;
}

/* Each is for `size` values. Returns how many there are. */
static size_t fill_bars(struct bar bars[MAX_BARS], const struct chart *chart, uint64_t size)
{
    const uint64_t lowest = chart->values[0];
    const size_t count = size == 1 ? chart->value_count : (chart->highest - lowest) / size + 1;
    double below = chart->chance_before;
    for (size_t i = 0; i < count; i++) {
        struct bar *bar = &bars[i];
        bar->first = size == 1 ? chart->values[i] : lowest + i * size;
        bar->last = bar->first + MIN(size - 1, chart->highest - bar->first);
        const double so_far = chart->chance_up_to(chart->context, bar->last);
        bar->chance = MAX(so_far - below, 0);
        below = so_far;
    }
    return count;
}

static void draw_bar(struct page *page, const struct chart *chart, const struct bar *bar,
                     bool is_bucket, double tallest)
{
    struct buffer *out = &page->text;
    const int width = page_number_width(chart->highest, 1);
    const int room = PAGE_WIDTH - 13 - page_percentage_width(page) - 2 * width;
    buffer_format(out, "  %*" PRIu64, width, bar->first);
    if (is_bucket)
        buffer_format(out, "..%-*" PRIu64, width, bar->last);
    buffer_add_byte(out, ' ');
    page_bar(page, bar->chance / tallest, MIN(PAGE_BAR_WIDTH, room));
    buffer_add_byte(out, ' ');
    page_percentage(page, bar->chance, true);
    if (chart->shows_n && chart->n >= bar->first && chart->n <= bar->last)
        buffer_format(out, " %s n", page_arrow(page));
    buffer_add_byte(out, '\n');
}

void chart_draw(struct page *page, const struct chart *chart)
{
    const uint64_t lowest = chart->values[0];
    const bool has_buckets = chart->value_count > MAX_BARS;
    const uint64_t size = has_buckets ? (chart->highest - lowest) / PAGE_ROWS + 1 : 1;
    struct bar bars[MAX_BARS];
    const size_t count = fill_bars(bars, chart, size);
    double tallest = DBL_MIN;
    for (size_t i = 0; i < count; i++)
        tallest = MAX(tallest, bars[i].chance);

    struct buffer *out = &page->text;
    if (has_buckets)
        buffer_format(out, "\nThe chance of %s, in buckets of %" PRIu64 ":\n", chart->subjects,
                      size);
    else
        buffer_format(out, "\nThe chance of each %s:\n", chart->subject);
    if (chart->shows_n && chart->n < lowest)
        buffer_format(out, "  %s n is below every %s\n", page_arrow(page), chart->subject);
    for (size_t i = 0; i < count; i++) {
        const bool follows_n = i > 0 && chart->n > bars[i - 1].last && chart->n < bars[i].first;
        if (chart->shows_n && follows_n)
            buffer_format(out, "  %s n is between these\n", page_arrow(page));
        draw_bar(page, chart, &bars[i], has_buckets, tallest);
    }
    if (chart->shows_n && chart->n > chart->highest)
        buffer_format(out, "  %s n is above every %s\n", page_arrow(page), chart->subject);
}
