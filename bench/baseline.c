/*
 * What puzzlebatch is measured against, from standard input to standard output:
 *   baseline libcsv       parses, and does nothing else
 *   baseline recurrence   answers New 21 rows with the textbook recurrence, afresh for each
 */
#include <csv.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ARGUMENT = 10000 };

static void ignore_cell(void *bytes, size_t size, void *context)
{
    (void)bytes, (void)size, (void)context;
}

static void ignore_row(int line_end, void *context)
{
    (void)line_end, (void)context;
}

static int parse_only(void)
{
    static char block[64 << 10];
    struct csv_parser parser;
    csv_init(&parser, 0);
    for (size_t size; (size = fread(block, 1, sizeof block, stdin)) > 0;)
        csv_parse(&parser, block, size, ignore_cell, ignore_row, NULL);
    csv_fini(&parser, ignore_cell, ignore_row, NULL);
    csv_free(&parser);
    return 0;
}

/* f(x) is the chance of winning from the total x. Rows that are certain take no time. */
static double probability(long n, long k, long m)
{
    static double f[2 * MAX_ARGUMENT + 1];
    if (k == 0 || n >= k + m - 1)
        return 1;
    for (long x = k; x < k + m; x++)
        f[x] = x <= n;
    f[k - 1] = (double)(n - k + 1) / (double)m;
    for (long x = k - 2; x >= 0; x--)
        f[x] = f[x + 1] + (f[x + 1] - f[x + 1 + m]) / (double)m;
    return f[0];
}

static int answer_by_recurrence(void)
{
    char line[128];
    if (!fgets(line, sizeof line, stdin))
        return 1;
    puts("n,k,max_pts,probability");
    while (fgets(line, sizeof line, stdin)) {
        char *end;
        const long n = strtol(line, &end, 10);
        const long k = strtol(end + 1, &end, 10);
        const long m = strtol(end + 1, &end, 10);
        if (k < 0 || k > n || n > MAX_ARGUMENT || m < 1 || m > MAX_ARGUMENT)
            return 1;
        printf("%ld,%ld,%ld,%.15g\n", n, k, m, probability(n, k, m));
    }
    return 0;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "libcsv") == 0)
        return parse_only();
    if (argc == 2 && strcmp(argv[1], "recurrence") == 0)
        return answer_by_recurrence();
    fputs("usage: baseline libcsv|recurrence\n", stderr);
    return 2;
}
