#include "marking/bank.h"

#include <isa-l/crc.h>
#include <stdlib.h>

#include "base/packing.h"

enum { MAX_HEADERS = 1000, FIRST_SLOT_COUNT = 2048, MAX_COUNTED_UNIT = 100000000 };

/* One of that name that the header has not taken yet. It is added if there is none. */
static int find_bank_column(struct bank *bank, struct bank_header *header, struct text name)
{
    int column = name_index_find(&bank->index, name, NOT_FOUND);
    while (column != NOT_FOUND && header->own_columns.items[column] != NOT_FOUND)
        column = name_index_find(&bank->index, name, column);
    if (column != NOT_FOUND || bank->columns.count == MAX_COLUMNS)
        return column;

    column = (int)bank->columns.count;
    bank->names[column] = name;
    name_index_add(&bank->index, column);
    ARRAY_PUSH(bank->columns, (struct bank_column){0});
    ARRAY_PUSH(header->own_columns, NOT_FOUND);
    return column;
}

/* Returns the bank's column for one of the header's. Both may be NOT_FOUND. */
static int trust_column(struct bank *bank, const struct bank_header *header, int column)
{
    if (column == NOT_FOUND)
        return NOT_FOUND;
    bank->columns.items[header->bank_columns[column]].is_trusted = true;
    return header->bank_columns[column];
}

static void trust_columns(struct bank *bank, const struct bank_header *header)
{
    const struct columns *columns = &header->columns;
    const int id = trust_column(bank, header, header->keys.id);
    const int set = trust_column(bank, header, header->keys.set);
    if (bank->keys.id == NOT_FOUND)
        bank->keys = (struct key_columns){.id = id, .set = set};
    trust_column(bank, header, columns->puzzle_column);
    for (size_t i = 0; i < columns->binding_count; i++)
        FOR_EACH(column, columns->bindings[i].read_columns)
            trust_column(bank, header, *column);
}

bool bank_add_header(struct bank *bank, struct columns columns, struct error *error)
{
    struct bank_header *header = pool_zeroed(&bank->pool, 1, sizeof *header);
    header->columns = columns;
    header->keys = *keys_of(&columns);
    ARRAY_PUSH(bank->headers, header);
    if (bank->headers.count > MAX_HEADERS)
        return fail(error, "they are past the limit of 1,000 different lists of columns");

    const size_t count = columns.names.count;
    header->bank_columns = pool_zeroed(&bank->pool, count, sizeof *header->bank_columns);
    while (header->own_columns.count < bank->columns.count)
        ARRAY_PUSH(header->own_columns, NOT_FOUND);
    for (size_t i = 0; i < count; i++) {
        const int column = find_bank_column(bank, header, columns.names.at[i]);
        if (column == NOT_FOUND)
            return fail(error, "they are past the limit of 16,384 columns");
        header->bank_columns[i] = column;
        header->own_columns.items[column] = (int)i;
        if (i < count - columns.hidden_count)
            bank->columns.items[column].is_shown = true;
    }
    trust_columns(bank, header);
    return true;
}

/* What is left of 7.0, as data frames write it, once its digits are taken. */
static bool is_fraction_of_zeros(struct text text)
{
    if (!text_take(&text, TEXT(".")))
        return false;
    while (text_starts_with(text, TEXT("0")))
        text = text_from(text, 1);
    return text.size == 0;
}

/* In CSV, we put an apostrophe before what a spreadsheet would take for a formula. */
static struct text unescape(struct text cell)
{
    const bool is_escaped =
        cell.size > 1 && *cell.bytes == '\'' && text_has(TEXT("=+-@"), cell.bytes[1]);
    return is_escaped ? text_from(cell, 1) : cell;
}

struct text key_spell(struct text cell)
{
    const struct text trimmed = text_trim(cell);
    struct text rest = trimmed;
    struct text digits = text_take_digits(&rest);
    const bool is_whole = digits.size > 0 && (rest.size == 0 || is_fraction_of_zeros(rest));
    if (!is_whole)
        return unescape(trimmed);
    while (digits.size > 1 && *digits.bytes == '0')
        digits = text_from(digits, 1);
    return digits;
}

/* Most ids end in a number that counts up. Those get neighbouring slots, and never meet there. */
static uint32_t hash_key(struct text set, struct text id)
{
    uint32_t number = 0;
    for (uint32_t unit = 1; id.size > 0 && unit <= MAX_COUNTED_UNIT; unit *= 10) {
        const char last = id.bytes[id.size - 1];
        if (!is_digit(last))
            break;
        number += unit * (uint32_t)(last - '0');
        id.size--;
    }
    const uint64_t of_start = id.size > 0 ? text_hash(id) : 0;
    const uint64_t of_set = set.size > 0 ? text_hash(set) >> 32 : 0;
    return (uint32_t)(of_start + of_set + number);
}

struct question_key question_key(struct text set, struct text id)
{
    return (struct question_key){.set = set, .id = id, .hash = hash_key(set, id)};
}

struct question_key question_key_of(struct key_columns keys, const struct result_row *row)
{
    return question_key(key_spell(row_cell(row, keys.set)), key_spell(row_cell(row, keys.id)));
}

/* The id, the count and the whole size of the cells, and then each with its type. */
static struct text packed_from(const struct bank *bank, uint32_t index)
{
    return text_from(buffer_text(&bank->bytes), bank->entries.items[index].start);
}

static struct text id_of(const struct bank *bank, uint32_t index)
{
    struct text packed = packed_from(bank, index);
    return unpack_sized(&packed);
}

/* Slots are taken in long runs, so a search leaps, by an odd stride that follows from the hash. */
static size_t leap(uint32_t hash, size_t place)
{
    return place + (hash * UINT64_C(0x9e3779b97f4a7c15) >> 32 | 1);
}

/* The place, from `place` on, of the next slot that has the hash or is free. */
static size_t probe(const struct bank *bank, uint32_t hash, size_t place)
{
    for (;; place = leap(hash, place)) {
        place &= bank->slot_count - 1;
        const struct bank_slot slot = bank->slots[place];
        if (slot.index == NO_QUESTION || slot.hash == hash)
            return place;
    }
}

static void put_in_slot(struct bank *bank, struct bank_slot slot)
{
    size_t place = probe(bank, slot.hash, slot.hash);
    while (bank->slots[place].index != NO_QUESTION)
        place = probe(bank, slot.hash, leap(slot.hash, place));
    bank->slots[place] = slot;
}

static void grow_slots(struct bank *bank)
{
    struct bank_slot *old = bank->slots;
    const size_t old_count = bank->slot_count;
    bank->slot_count = MAX(4 * old_count, FIRST_SLOT_COUNT);
    bank->slots = memory_for_lookups(bank->slot_count, sizeof *bank->slots);
    for (size_t i = 0; i < bank->slot_count; i++)
        bank->slots[i] = (struct bank_slot){.index = NO_QUESTION};
    for (size_t i = 0; i < old_count; i++)
        if (old[i].index != NO_QUESTION)
            put_in_slot(bank, old[i]);
    free(old);
}

/* The set is added if it is new. */
static uint32_t number_set(struct bank *bank, struct text set)
{
    if (!bank->has_sets && bank->sets.count > 0)
        return 0;
    const uint64_t *known = map_find(&bank->sets, set);
    if (known)
        return (uint32_t)*known;
    const size_t number = bank->sets.count;
    map_put(&bank->sets, set, number);
    ARRAY_PUSH(bank->members, (struct bank_set){.last = NO_QUESTION});
    bank->has_sets = set.size > 0;
    return (uint32_t)number;
}

void bank_init(struct bank *bank)
{
    *bank = (struct bank){.keys = {.id = NOT_FOUND, .set = NOT_FOUND}, .asked_answer = NOT_FOUND};
    bank->names = pool_zeroed(&bank->pool, MAX_COLUMNS, sizeof *bank->names);
    name_index_init(&bank->index, bank->names, MAX_COLUMNS);
    grow_slots(bank);
}

void bank_clear(struct bank *bank)
{
    FOR_EACH(header, bank->headers) {
        columns_clear(&(*header)->columns);
        free((*header)->own_columns.items);
    }
    free(bank->headers.items);
    free(bank->columns.items);
    free(bank->entries.items);
    free(bank->members.items);
    free(bank->slots);
    wordings_clear(&bank->wordings);
    name_index_clear(&bank->index);
    buffer_clear(&bank->bytes);
    map_clear(&bank->sets);
    pool_clear(&bank->pool);
}

static void pack_cells(struct bank *bank, const struct bank_header *header,
                       const struct result_row *row)
{
    size_t size = 0;
    for (size_t i = 0; i < row->cells.count; i++)
        size += row->cells.at[i].size;
    pack_count(&bank->bytes, row->cells.count);
    pack_count(&bank->bytes, size);
    for (size_t i = 0; i < row->cells.count; i++) {
        if (row->cells.at[i].size > 0)
            bank->columns.items[header->bank_columns[i]].is_filled = true;
        pack_count(&bank->bytes, row_cell_type(row, (int)i));
        wordings_pack(&bank->wordings, &bank->bytes, row->cells.at[i]);
    }
}

bool bank_add(struct bank *bank, const struct question_key *key, uint32_t header,
              const struct result_row *row, struct error *error)
{
    if (bank->entries.count == MAX_QUESTIONS)
        return fail(error, "they are past the limit of 5,000,000");
    if (2 * bank->entries.count == bank->slot_count)
        grow_slots(bank);

    const uint32_t set = number_set(bank, key->set);
    struct bank_set *members = &bank->members.items[set];
    const struct bank_entry entry = {.start = (uint32_t)bank->bytes.size,
                                     .header = header,
                                     .set = set,
                                     .earlier = members->last};
    pack_sized(&bank->bytes, key->id);
    pack_cells(bank, bank->headers.items[header], row);
    if (bank->bytes.size > MAX_BANK_SIZE)
        return fail(error, "they are past the limit of 1 GiB");
    put_in_slot(bank,
                (struct bank_slot){.hash = key->hash, .index = (uint32_t)bank->entries.count});
    members->last = (uint32_t)bank->entries.count;
    members->count++;
    ARRAY_PUSH(bank->entries, entry);
    return true;
}

static uint64_t add_checksum(uint64_t hash, const void *bytes, size_t size)
{
    return hash_combine(hash, crc32_gzip_refl(0, bytes, size));
}

uint64_t bank_hash(const struct bank *bank)
{
    uint64_t hash = add_checksum(0, bank->bytes.bytes, bank->bytes.size);
    hash = add_checksum(hash, bank->entries.items, bank->entries.count * sizeof(struct bank_entry));
    FOR_EACH(wording, bank->wordings.list)
        hash = add_checksum(hash, wording->bytes, wording->size);
    for (size_t i = 0; i < bank->columns.count; i++)
        hash = hash_combine(hash, text_hash(bank->names[i]));
    return hash;
}

static bool has_key(const struct bank *bank, uint32_t index, const struct question_key *key)
{
    if (!text_equal(id_of(bank, index), key->id))
        return false;
    if (!bank->has_sets)
        return true;
    const uint64_t *set = map_find(&bank->sets, key->set);
    return set && *set == bank->entries.items[index].set;
}

uint32_t bank_find(const struct bank *bank, const struct question_key *key)
{
    for (size_t place = key->hash;; place = leap(key->hash, place)) {
        place = probe(bank, key->hash, place);
        const uint32_t index = bank->slots[place].index;
        if (index == NO_QUESTION || has_key(bank, index, key))
            return index;
    }
}

/* The entry that most likely has the key, or NULL. */
static const struct bank_entry *guess_entry(const struct bank *bank, const struct question_key *key)
{
    const uint32_t index = bank->slots[probe(bank, key->hash, key->hash)].index;
    return index == NO_QUESTION ? NULL : &bank->entries.items[index];
}

void bank_prefetch(const struct bank *bank, const struct question_key *keys, size_t count)
{
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(&bank->slots[keys[i].hash & (bank->slot_count - 1)]);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(guess_entry(bank, &keys[i]));
    for (size_t i = 0; i < count; i++) {
        const struct bank_entry *entry = guess_entry(bank, &keys[i]);
        if (!entry)
            continue;
        /* A short question may well end in the next line of the cache. */
        __builtin_prefetch(bank->bytes.bytes + entry->start);
        __builtin_prefetch(bank->bytes.bytes + entry->start + BUFFER_SLACK);
    }
}

void question_unpack(struct question *question, const struct bank *bank, uint32_t index)
{
    question->index = index;
    question->header = bank->headers.items[bank->entries.items[index].header];
    question->cells.count = 0;

    struct text packed = packed_from(bank, index);
    unpack_sized(&packed); /* its id */
    const size_t count = unpack_count(&packed);
    char *types = buffer_reserve(&question->types, count);
    char *room = buffer_reserve(&question->text, unpack_count(&packed));
    for (size_t i = 0; i < count; i++) {
        types[i] = (char)unpack_count(&packed);
        ARRAY_PUSH(question->cells, wordings_unpack(&bank->wordings, &packed, &room));
    }
}

void question_clear(struct question *question)
{
    free(question->cells.items);
    buffer_clear(&question->types);
    buffer_clear(&question->text);
    asks_clear(&question->asks);
}
