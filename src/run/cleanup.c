#include "run/cleanup.h"

#include <stdlib.h>

#include "base/path.h"
#include "store/family.h"
#include "store/sweep.h"

static void sweep_once(void *swept, const char *canonical)
{
    char *folder = path_folder(canonical);
    if (*folder && !map_find(swept, text_of(folder))) {
        map_put(swept, text_of(folder), 0);
        sweep_folder(folder);
    }
    free(folder);
}

/* Parts may have a folder each. */
static void sweep_folders_of_parts(struct map *swept, const char *canonical)
{
    const struct family family = family_of(canonical);
    char *fixed = text_duplicate(text_at(canonical, family.fixed_size));
    char *pattern = family_pattern(&family);
    char *folders = path_folder(pattern);
    const struct pattern_visitor visitor = {.folder = sweep_once, .context = swept};
    (void)pattern_search(fixed, folders, &visitor, &(struct error){0});
    free(folders);
    free(pattern);
    free(fixed);
}

static void sweep_for_output(struct map *swept, const char *canonical)
{
    if (has_part(canonical))
        sweep_folders_of_parts(swept, canonical);
    else
        sweep_once(swept, canonical);
}

void cleanup_folders(const struct plan *plan)
{
    struct map swept = {0};
    FOR_EACH(output, plan->paths.outputs.sets)
        sweep_once(&swept, output->anchor);
    FOR_EACH(file, plan->files)
        for (int role = 0; role < OUTPUT_ROLES; role++)
            if (file->canonical[role])
                sweep_for_output(&swept, file->canonical[role]);
    map_clear(&swept);
}
