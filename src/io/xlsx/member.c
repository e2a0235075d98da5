#include "io/xlsx/member.h"

#include <isa-l/igzip_lib.h>
#include <stdlib.h>

#include "base/memory.h"

enum { PACKED_READ_SIZE = 64 << 10, FREE_SIZE = 16 << 20, MAX_EXPANSION = 200 };

struct member_inflater {
    struct inflate_state state;
    uint32_t checksum; /* that the archive gives */
    uint8_t packed[PACKED_READ_SIZE];
};

bool member_fail(const struct member *member, const char *cause, struct error *error)
{
    return fail(error, "cannot read %.200s in the workbook: %s", member->name, cause);
}

static bool fail_in_libzip(const struct member *member, zip_error_t *cause, struct error *error)
{
    (void)member_fail(member, zip_error_strerror(cause), error);
    error->system_code = archive_system_code(cause);
    return false;
}

static struct member_inflater *make_inflater(uint32_t checksum)
{
    struct member_inflater *inflater = memory_resize(NULL, sizeof *inflater);
    isal_inflate_init(&inflater->state);
    inflater->state.crc_flag = ISAL_GZIP_NO_HDR; /* which has zip's checksum too */
    inflater->checksum = checksum;
    return inflater;
}

bool member_open(struct member *member, const struct archive *archive, const char *name,
                 bool is_trusted, struct error *error)
{
    *member = (struct member){.name = name};
    const uint64_t *index = archive_find(archive, name);
    if (!index)
        return member_fail(member, "it is not there", error);
    zip_stat_t status;
    if (zip_stat_index(archive->zip, *index, 0, &status) != 0)
        return fail_in_libzip(member, zip_get_error(archive->zip), error);
    if (status.comp_method == ZIP_CM_DEFLATE)
        member->inflater = make_inflater(status.crc);
    member->file = zip_fopen_index(archive->zip, *index, member->inflater ? ZIP_FL_COMPRESSED : 0);
    if (!member->file)
        return fail_in_libzip(member, zip_get_error(archive->zip), error);
    member->size = status.size;
    if (!is_trusted && member->size > MAX(MAX_EXPANSION * status.comp_size, FREE_SIZE))
        return member_fail(member, "it unpacks past the limit of 200 times its size", error);
    return true;
}

void member_close(struct member *member)
{
    if (member->file)
        zip_fclose(member->file);
    free(member->inflater);
    *member = (struct member){0};
}

static bool read_from_libzip(struct member *member, void *bytes, size_t *size, struct error *error)
{
    const zip_int64_t got = zip_fread(member->file, bytes, *size);
    if (got < 0)
        return fail_in_libzip(member, zip_file_get_error(member->file), error);
    *size = (size_t)got;
    return true;
}

static bool refill(struct member *member, struct error *error)
{
    struct member_inflater *inflater = member->inflater;
    size_t size = sizeof inflater->packed;
    if (!read_from_libzip(member, inflater->packed, &size, error))
        return false;
    if (size == 0)
        return member_fail(member, "it is cut off", error);
    inflater->state.next_in = inflater->packed;
    inflater->state.avail_in = (uint32_t)size;
    return true;
}

static bool inflate(struct member *member, void *bytes, size_t *size, struct error *error)
{
    struct inflate_state *state = &member->inflater->state;
    state->next_out = bytes;
    state->avail_out = (uint32_t)*size;
    while (state->block_state != ISAL_BLOCK_FINISH) {
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            return member_fail(member, "it is damaged", error);
        if (state->avail_out == 0)
            break;
        const bool needs_more = state->avail_in == 0 && state->block_state != ISAL_BLOCK_FINISH;
        if (needs_more && !refill(member, error))
            return false;
    }
    *size -= state->avail_out;
    if (state->block_state == ISAL_BLOCK_FINISH && state->crc != member->inflater->checksum)
        return member_fail(member, "it is damaged", error);
    return true;
}

bool member_read(struct member *member, void *bytes, size_t *size, struct error *error)
{
    const bool is_read = member->inflater ? inflate(member, bytes, size, error)
                                          : read_from_libzip(member, bytes, size, error);
    if (!is_read)
        return false;
    member->offset += *size;
    member->ended = *size == 0;
    if (member->offset > member->size)
        return member_fail(member, "it is longer than the archive says", error);
    return true;
}
