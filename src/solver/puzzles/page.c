#include "solver/puzzles/page.h"

#include <inttypes.h>
#include <math.h>

#include "base/memory.h"

int page_number_width(uint64_t value, int at_least)
{
    char digits[MAX_DIGITS];
    const int width = (int)(write_digits(digits, value) - digits);
    return MAX(width, at_least);
}

/* A column of which `filled` eighths are. */
static const char *draw_column(const struct page *page, int filled)
{
    static const char *const eighths[] = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    if (page->unicode)
        return eighths[filled];
    return filled >= 4 ? "#" : " ";
}

void page_bar(struct page *page, double fraction, int width)
{
    int left = (int)(fraction * width * 8 + 0.5);
    for (int column = 0; column < width; column++) {
        const int filled = MIN(left, 8);
        buffer_add_string(&page->text, draw_column(page, filled));
        left -= filled;
    }
}

void page_gap(struct page *page, uint64_t count, const char *what)
{
    buffer_format(&page->text, "  %s %" PRIu64 " more %s%s\n", page->unicode ? "⋮" : "...", count,
                  what, plural(count));
}

static int percentage_decimals(const struct page *page)
{
    return page->has_decimals ? page->decimals : 2;
}

int page_percentage_width(const struct page *page)
{
    const int decimals = percentage_decimals(page);
    return (int)strlen("100%") + (decimals > 0 ? 1 + decimals : 0);
}

/* Its noise is rounded off first, so that a tie is seen as one and goes to the even digit. */
void page_percentage(struct page *page, double chance, bool is_padded)
{
    const int decimals = percentage_decimals(page);
    const double fine = nearbyint(MAX(chance, 0) * 1e14);
    const double percentage = nearbyint(fine / pow(10, 12 - decimals)) / pow(10, decimals);
    buffer_format(&page->text, "%*.*f%%", is_padded ? page_percentage_width(page) - 1 : 0, decimals,
                  percentage);
}
