#include "scores/attempts.h"

#include "base/packing.h"
#include "base/wide.h"

/* What one group claimed for one question, in the replies that count. */
struct gain {
    uint64_t ok, claims;
    bool is_replied_to, counts_here;
    bool is_blank; /* so far */
};

/* One input's table may touch only a few of millions of questions. */
void attempts_sheet_init(struct attempts_sheet *sheet, const struct scores *scores,
                         const struct task_input *input, struct pool *pool)
{
    uint32_t first = NO_QUESTION, last = 0;
    FOR_EACH(group, scores->groups)
        FOR_EACH(mark, group->marks) {
            first = MIN(first, mark->question);
            last = MAX(last, mark->question);
        }
    *sheet = (struct attempts_sheet){
        .scores = scores,
        .bank = input->bank,
        .rule = input->settings->marking.attempts,
        .gains = pool_zeroed(pool, EXCESS(last, first) + 1, sizeof *sheet->gains),
        .first_question = first,
    };
}

static struct gain *find_gain(const struct attempts_sheet *sheet, const struct mark *mark)
{
    return &sheet->gains[mark->question - sheet->first_question];
}

/* A group that only its questions tell apart is no one person's, so its replies are averaged. */
static enum attempts find_rule(const struct attempts_sheet *sheet, const struct group *group)
{
    const bool is_of_questions =
        (size_t)count_ones(group->from_question) == sheet->scores->labels.count;
    return sheet->rule == ATTEMPTS_UNSTATED && is_of_questions ? ATTEMPTS_MEAN : sheet->rule;
}

static void replace(struct gain *gain, const struct mark *mark)
{
    gain->ok = mark->ok;
    gain->claims = mark->claims;
    gain->counts_here = true;
    gain->is_blank = mark->kind == MARK_OF_BLANK;
}

/* False if it is a repeat, and there is no rule. */
static bool add_mark(struct gain *gain, const struct mark *mark, enum attempts rule)
{
    if (mark->kind == MARK_OF_FAILURE)
        return true;
    gain->is_replied_to = true;
    if (mark->kind == MARK_ELSEWHERE || (mark->kind == MARK_OF_BLANK && gain->counts_here))
        return true;
    const bool is_first = !gain->counts_here || gain->is_blank;
    const bool is_better = (uint64_t)mark->ok * gain->claims > gain->ok * mark->claims;
    if (is_first || rule == ATTEMPTS_LAST || (rule == ATTEMPTS_BEST && is_better)) {
        replace(gain, mark);
    } else if (rule == ATTEMPTS_MEAN) {
        gain->ok += mark->ok;
        gain->claims += mark->claims;
    }
    return is_first || rule != ATTEMPTS_UNSTATED;
}

static bool fail_on_repeat(const struct attempts_sheet *sheet, const struct group *group,
                           const struct mark *mark, struct error *error)
{
    struct buffer message = {0};
    for (struct text cells = buffer_text(&group->cells); cells.size > 0;) {
        buffer_add_string(&message, message.size > 0 ? ", " : "the group ");
        buffer_add_quoted(&message, unpack_sized(&cells));
    }
    struct question question = {0};
    question_unpack(&question, sheet->bank, mark->question);
    buffer_add_string(&message, " has more than one reply to the id ");
    buffer_add_quoted(&message, question_cell(&question, sheet->bank->keys.id));
    error_set(error, NOWHERE,
              "%.800s; to say which counts, set attempts to mean, first, last or best",
              buffer_string(&message));
    question_clear(&question);
    buffer_clear(&message);
    return false;
}

static void add_fraction(mpq_ptr sum, uint64_t numerator, uint64_t denominator)
{
    mpq_t part;
    mpq_init(part);
    mpq_set_ui(part, numerator, denominator);
    mpq_canonicalize(part);
    mpq_add(sum, sum, part);
    mpq_clear(part);
}

bool attempts_sum(const struct attempts_sheet *sheet, const struct group *group,
                  struct standing *standing, mpq_ptr gained, struct error *error)
{
    const enum attempts rule = find_rule(sheet, group);
    FOR_EACH(mark, group->marks)
        if (!add_mark(find_gain(sheet, mark), mark, rule))
            return fail_on_repeat(sheet, group, mark, error);

    *standing = (struct standing){0};
    uint64_t replied_anywhere = 0, all_right = 0;
    FOR_EACH(mark, group->marks) {
        const struct gain gain = *find_gain(sheet, mark);
        *find_gain(sheet, mark) = (struct gain){0};
        if (gain.is_replied_to)
            replied_anywhere++;
        if (gain.counts_here)
            standing->replied++;
        standing->ok += gain.ok;
        standing->wrong += EXCESS(gain.claims, gain.ok);
        if (gain.ok > 0 && gain.ok >= gain.claims)
            all_right++;
        else if (gain.ok > 0)
            add_fraction(gained, gain.ok, gain.claims);
    }
    add_fraction(gained, all_right, 1);
    standing->missing = EXCESS(group->asked, replied_anywhere);
    return true;
}
