/* The live bitmap's memory. */
#include "gc/parts/live_map.h"

#include "gc/bytes.h"

#define AT(n) (UINT64_C(1) << (n))
#define BELOW(n) (AT(n) - 1)
#define EACH_4(F, n) F(n), F((n) + 1), F((n) + 2), F((n) + 3)
#define EACH_16(F, n) EACH_4(F, n), EACH_4(F, (n) + 4), EACH_4(F, (n) + 8), EACH_4(F, (n) + 12)
#define EACH_BIT(F) EACH_16(F, 0), EACH_16(F, 16), EACH_16(F, 32), EACH_16(F, 48)

const uint64_t live_bits_at[] = {EACH_BIT(AT), 0};
const uint64_t live_bits_below[] = {EACH_BIT(BELOW), UINT64_MAX};

bool live_map_init(LiveMap *map, uint32_t from, uint32_t to) {
    size_t count = live_map_get_word_count(from, to);
    *map = (LiveMap){.from = from, .to = to};
    if (!block_resize(&map->block, BLOCK_SCRATCH, count * sizeof(uint64_t)))
        return false;
    uint64_t *words = block_data(map->block);
    bytes_fill_words(words, 0, count);
    words[0] = live_get_bits_below(live_get_position(from));
    words[count - 1] = 1; /* stops a search for a live bit; the bit at `to` stops the other kind */
    map->words = words - live_get_word_index(from);
    return true;
}

void live_map_destroy(LiveMap *map) {
    block_free(&map->block);
}
