/* Random play needs only the number of moves, and then one of them. So the plain moves of laying a
 * tile where it agrees are counted instead of listed. They must come first, and keep their order:
 * by pose, then by cell. Each way to count returns false if the moves must be listed after all. */

#if COUNTS_LAYS
INLINE Choice lay_of(const Lays *lays, int pose, int cell) {
    KNOWN((unsigned)cell < CELLS);
    return (Choice){lays->kind, {cell, pose}};
}
#endif

#if USES_LAYS_BY_END
INLINE int count_at_end(const State *s, Lays *lays, int end, int cell, Word hand) {
    KNOWN((unsigned)cell < CELLS);
    lays->cell[end] = cell;
    return bit_count(lays->poses[end] = hand & ~poses_refused_at(s, cell));
}

/* Dominoes have few open ends, and the poses that agree with one are a table's entry. */
INLINE bool lays_by_end(const State *s, Moves *moves, size_t *groups, int *total, int kind,
                        Poses hand, Cells cells) {
    Lays *lays = &moves->lays;
    cells = empty_among(s, cells);
    int ends = cells_count(cells), end = 0;
    if (UNLIKELY(*total || !cells_any(cells) || !cells_any(s->table.occupied))) return false;
    if (ends <= 2) {
        /* Whether there is a second end cannot be guessed, so a missing one is given no poses. */
        *total = count_at_end(s, lays, 0, cells_first_or_none(cells), hand.w[0]);
        *total += count_at_end(s, lays, 1, cells_last_or_none(cells), hand.w[0] & (1 - ends));
    } else {
        if (ends > MOST_ENDS) return false;
        lays->poses[MOST_ENDS - 1] = 0;
        EACH(cell, cells) *total += count_at_end(s, lays, end++, cell, hand.w[0]);
    }
    lays->kind = kind;
    lays->ends = ends;
    lays->count = *total;
    return true;
}

/* The poses of these tiles that fit somewhere. */
INLINE bool fit_by_end(const State *s, Tiles tiles, Poses *fitting) {
    Cells ends = p_ends(s);
    bool has_laid = tiles_any(tiles_intersection(tiles, s->table.on_board));
    if (UNLIKELY(has_laid || !cells_any(ends) || cells_count(ends) > 2)) return false;
    Word refused = poses_refused_at(s, cells_first_or_none(ends));
    refused &= poses_refused_at(s, cells_last_or_none(ends));
    *fitting = poses_difference(p_turned(s, tiles), (Poses){{refused}});
    return true;
}

INLINE Choice nth_lay_at(const Lays *lays, int ends, int n) {
    Word poses = 0;
    UNROLLED for (int end = 0; end < ends; end++) poses |= lays->poses[end];
#if FAST_BITS
    /* One word then holds a bit for each move, in order. */
    if (!UNLIKELY(bit_count(poses) * ends > 64)) {
        Word lays_in_order = 0, firsts = ~(Word)0 / ((1u << ends) - 1);
        UNROLLED for (int end = 0; end < ends; end++)
            lays_in_order |= deposit(extract(lays->poses[end], poses), firsts << end);
        unsigned at = (unsigned)nth_bit(lays_in_order, n);
        return lay_of(lays, nth_bit(poses, at / ends), lays->cell[at % ends]);
    }
#endif
    for (;; poses &= poses - 1) {
        int pose = lowest_bit(poses), end = 0;
        UNROLLED for (int i = 0; i < ends; i++) end += (n -= lays->poses[i] >> pose & 1) >= 0;
        if (n < 0) return lay_of(lays, pose, lays->cell[end]);
    }
}

INLINE Choice nth_lay_by_end(const Lays *lays, int n) {
    return lays->ends <= 2 ? nth_lay_at(lays, 2, n) : nth_lay_at(lays, MOST_ENDS, n);
}
#endif

#if USES_LAYS_BY_TILE
/* Each turn moves a tile's digits on by a port, so they need to be read only once. */
INLINE Word cells_for(const State *s, const Lays *lays, size_t tile, int turn, int word) {
    Word refusing = 0;
    UNROLLED for (int port = 0; port < PORTS; port++)
        refusing |= s->table.board.refused[port][word][FACE[tile * WAYS][(port + turn) % WAYS]];
    return lays->cells.w[word] & ~refusing;
}

/* Beside a triangle two corners are settled, so if digits must be equal, only one pose fits. */
#define FITS_ONE_WAY (BOARD == TRIANGLES && MATCHES_EQUAL)

INLINE int count_for(const State *s, const Lays *lays, size_t tile, int words) {
    unsigned count = 0;
    for (int word = 0; word < words; word++) {
        Word any_way = 0;
        UNROLLED for (int turn = 0; turn < WAYS; turn++) {
            Word cells = cells_for(s, lays, tile, turn, word);
            if (FITS_ONE_WAY) any_way |= cells;
            else count += bit_count(cells);
        }
        count += bit_count(any_way);
    }
    /* Past those that look different, a tile's poses repeat. */
    return (int)(FITS_ONE_WAY ? count : count * LOOKS[tile] / WAYS);
}

INLINE int count_by_tile(const State *s, Moves *moves, size_t *groups, Tiles hand, int words) {
    int total = 0;
    size_t group = 0;
    EACH(tile, hand) {
        moves->heads[group][1] = (Small)tile;
        moves->before[group++] = total;
        total += count_for(s, &moves->lays, (unsigned)tile, words);
    }
    *groups = total ? group : 0;
    return total;
}

/* Each tile is a group, of which only the tile and the number of moves are kept. */
INLINE bool lays_by_tile(const State *s, Moves *moves, size_t *groups, int *total, int kind,
                         Tiles hand, Cells cells) {
    Lays *lays = &moves->lays;
    if (*total || !cells_any(s->table.occupied)) return false;
    lays->cells = empty_among(s, cells);
    if (FITS_ONE_WAY && UNLIKELY(cells_any(cells_difference(lays->cells, s->table.board.near))))
        return false;
    lays->kind = kind;
    lays->ends = 0;
    /* The same call twice: a young table needs no loop over words. */
    lays->count = *total = words_reached(s) == 1
                               ? count_by_tile(s, moves, groups, hand, 1)
                               : count_by_tile(s, moves, groups, hand, words_reached(s));
    return true;
}

INLINE Choice nth_lay_by_tile(const State *s, const Moves *moves, int n) {
    const Lays *lays = &moves->lays;
    size_t group = group_of(moves, n);
    unsigned tile = (uint16_t)moves->heads[group][1];
    n -= moves->before[group];
    if (words_reached(s) == 1) {
        Word by_turn[WAYS];
        UNROLLED for (int turn = 0; turn < WAYS; turn++)
            by_turn[turn] = cells_for(s, lays, tile, turn, 0);
        unsigned at = (unsigned)nth_member(by_turn, WAYS, n);
        return lay_of(lays, tile * WAYS + at / 64, at % 64);
    }
    for (int turn = 0;; turn++)
        for (int word = 0; word < words_reached(s); word++) {
            Word cells = cells_for(s, lays, tile, turn, word);
            if (n < bit_count(cells))
                return lay_of(lays, tile * WAYS + turn, 64 * word + nth_bit(cells, n));
            n -= bit_count(cells);
        }
}
#endif

/* As nth_choice, in a list that may start with lays. */
INLINE Choice nth_move(const State *s, const Moves *moves, int index) {
#if USES_LAYS_BY_END
    if (index < moves->lays.count && (!USES_LAYS_BY_TILE || moves->lays.ends))
        return nth_lay_by_end(&moves->lays, index);
#endif
#if USES_LAYS_BY_TILE
    if (index < moves->lays.count) return nth_lay_by_tile(s, moves, index);
#endif
    return nth_choice(moves, index);
}
