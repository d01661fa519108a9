/* A board of squares or hexagons, or one for each player. Sets of cells move a whole step at once:
 * by one shift, or by a few where the board has holes. */

enum { UP = STILL + SPAN, DOWN = STILL - SPAN, RIGHT = STILL + 1, LEFT = STILL - 1 };

static Cells can_step[DIRECTIONS], cells_beside[CELLS + 1], rank_cells[RANKS];

INLINE int stride(int way) { return dy_of(way) * FILES + dx_of(way); }

INLINE int p_cell_in(const State *s, int area, int file, int rank) {
    if (area == NONE || file < 1 || file > FILES || rank < 1 || rank > RANKS) return NONE;
    int cell = (rank - 1) * FILES + file - 1;
#if HAS_HOLES
    if ((cell = CELL_AT[cell]) == NONE) return NONE;
#endif
    return area * AREA_CELLS + cell;
}

INLINE int p_cell_at(const State *s, int x, int y) {
    if (AREAS == 1) return p_cell_in(s, 0, x, y);
    return x < AREAS * AREA_PITCH ? p_cell_in(s, larger(x, 0) / AREA_PITCH, x % AREA_PITCH, y) : NONE;
}

INLINE int area_of(int cell) { return AREAS == 1 ? 0 : cell / AREA_CELLS; }
#if HAS_HOLES
INLINE int cell_x(const State *s, int cell) { return PLACE[cell + 1][0]; }
INLINE int cell_y(const State *s, int cell) { return PLACE[cell + 1][1]; }
#else
INLINE int cell_x(const State *s, int cell) { return cell % FILES + 1 + area_of(cell) * AREA_PITCH; }
INLINE int cell_y(const State *s, int cell) { return cell / FILES + 1 - area_of(cell) * RANKS; }
#endif

INLINE Cells shifted(Cells cells, int by) {
    Cells result = {{0}};
    int words = by >> 6, bits = by & 63;
    EACH_WORD(CELL_WORDS) {
        int from = i - words;
        if (from >= 0 && from < CELL_WORDS) result.w[i] = cells.w[from] << bits;
        if (from > 0 && from <= CELL_WORDS) result.w[i] |= cells.w[from - 1] >> 1 >> (63 - bits);
    }
    return result;
}

/* For cells that are known to stay on the board, so that one word can simply rotate. */
INLINE Cells moved(Cells cells, int by) {
    if (CELL_WORDS > 1) return shifted(cells, by);
    cells.w[0] = cells.w[0] << (by & 63) | cells.w[0] >> (-by & 63);
    return cells;
}

#if HAS_HOLES
/* A hop is the cells whose numbers a step changes by one amount. Past MOST_HOPS, none are kept. */
enum { MOST_HOPS = 32 };
static struct { Cells from; int by; } hops[DIRECTIONS][MOST_HOPS];
static int hop_count[DIRECTIONS];
static int16_t next_cell[DIRECTIONS][CELLS];

static void note_step(int cell, int way, int next) {
    int hop = 0, *count = &hop_count[way];
    next_cell[way][cell] = (int16_t)next;
    while (hop < smaller(*count, MOST_HOPS) && hops[way][hop].by != next - cell) hop++;
    *count = larger(*count, hop + 1);
    if (hop == MOST_HOPS) return;
    hops[way][hop].by = next - cell;
    cells_flip(&hops[way][hop].from, cell);
}

OUTLINE Cells stepped(Cells cells, int way) {
    Cells next = {{0}};
#if FAST_BITS
    /* A step keeps cells in order: the nth that can take it lands on the nth that can go back. */
    Word packed[CELL_WORDS + 2] = {0};
    unsigned at = 0;
    EACH_WORD(CELL_WORDS) {
        Word bits = extract(cells.w[i], can_step[way].w[i]);
        packed[at / 64] |= bits << at % 64;
        packed[at / 64 + 1] = bits >> 1 >> (63 - at % 64);
        at += bit_count(can_step[way].w[i]);
    }
    at = 0;
    EACH_WORD(CELL_WORDS) {
        Word bits = packed[at / 64] >> at % 64 | packed[at / 64 + 1] << 1 << (63 - at % 64);
        next.w[i] = deposit(bits, can_step[opposite(way)].w[i]);
        at += bit_count(can_step[opposite(way)].w[i]);
    }
#else
    cells = cells_intersection(cells, can_step[way]);
    if (hop_count[way] > MOST_HOPS || cells_count(cells) <= 2 * hop_count[way]) {
        EACH(cell, cells) cells_flip(&next, next_cell[way][cell]);
        return next;
    }
    for (int hop = 0; hop < hop_count[way]; hop++) {
        Cells some = cells_intersection(cells, hops[way][hop].from);
        next = cells_union(next, moved(some, hops[way][hop].by));
    }
#endif
    return next;
}
#else
INLINE Cells stepped(Cells cells, int way) {
    if (AREAS == 1 && __builtin_constant_p(way) && !dx_of(way))
        return cells_intersection(shifted(cells, stride(way)), ALL_CELLS);
    return moved(cells_intersection(cells, can_step[way]), stride(way));
}
#endif

INLINE Cells one_step_on(const State *s, Cells cells, int way) { return stepped(cells, way); }

INLINE int step_from(const State *s, int cell, int way) {
    if (!cells_has(&can_step[way], cell)) return NONE;
#if HAS_HOLES
    return next_cell[way][cell];
#else
    return cell + stride(way);
#endif
}

INLINE Cells beside_any(Cells cells) {
    Cells near = {{0}};
#if HAS_HOLES
    EACH(cell, cells) near = cells_union(near, cells_beside[cell + 1]);
#else
    UNROLLED for (int side = 0; side < SIDES; side++)
        near = cells_union(near, stepped(cells, SIDE_WAY[side]));
#endif
    return near;
}

INLINE Cells any_beside(const State *s, Cells cells) { return beside_any(cells); }

INLINE Cells p_all_cells(const State *s) { return ALL_CELLS; }
INLINE Cells p_beside(const State *s, int cell) { return cells_beside[cell + 1]; }

INLINE void board_clear(State *s) {}
INLINE bool board_has(const State *s, int cell) { return cell != NONE; }

static void prepare_steps(void) {
    for (int cell = 0; cell < CELLS; cell++) cells_flip(&rank_cells[cell_y(0, cell) - 1], cell);
    for (int way = 0; way < DIRECTIONS; way++)
        for (int cell = 0; cell < CELLS && way != STILL; cell++) {
            int area = area_of(cell), x = cell_x(0, cell) - area * AREA_PITCH + dx_of(way);
            int next = p_cell_in(0, area, x, cell_y(0, cell) + dy_of(way));
            if (next == NONE) continue;
            cells_flip(&can_step[way], cell);
            for (int side = 0; side < SIDES; side++)
                if (SIDE_WAY[side] == way) cells_flip(&cells_beside[cell + 1], next);
#if HAS_HOLES
            note_step(cell, way, next);
#endif
        }
}
