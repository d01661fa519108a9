/* Regions and lines, from what each board says of a cell. reference/regions.py is the twin. */

INLINE Cells p_around(const State *s, Cells cells) {
#ifdef SIDES
    Cells near = any_beside(s, cells);
#else
    Cells near = {{0}};
    EACH(cell, cells) near = cells_union(near, p_beside(s, cell));
#endif
    return cells_difference(near, cells);
}

#if USES_BESIDE_TILES
OUTLINE Cells p_beside_tiles(const State *s, Tiles tiles) {
    typedef Word Four __attribute__((vector_size(32), aligned(8), may_alias));
    enum { FOURS = CELL_WORDS / 4 };
    Four most[FOURS + 1] = {0};
    Cells near = {{0}};
    EACH_WORD(TILE_WORDS)
        for (Word rest = tiles.w[i] & s->table.on_board.w[i]; rest; rest &= rest - 1) {
            const Word *own = (s->layout.beside + 64 * i)[(size_t)lowest_bit(rest)].w;
            UNROLLED for (int n = 0; n < FOURS; n++) most[n] |= ((const Four *)own)[n];
            UNROLLED for (int n = 4 * FOURS; n < CELL_WORDS; n++) near.w[n] |= own[n];
        }
    UNROLLED for (int n = 0; n < FOURS; n++) ((Four *)near.w)[n] = most[n];
    return near;
}

INLINE Cells around_tiles(const State *s, Tiles tiles) {
    return cells_difference(p_beside_tiles(s, tiles), p_cells_of(s, tiles));
}
#endif

static inline Cells p_region(const State *s, int cell, Cells among) {
    Cells found = cells_when(board_has(s, cell), cells_intersection(cells_single(cell), among));
    for (Cells fresh = found; cells_any(fresh); found = cells_union(found, fresh))
        fresh = cells_difference(cells_intersection(p_around(s, fresh), among), found);
    return found;
}

#ifdef SIDES
static inline Cells p_region_by(const State *s, int cell, Cells among, Few ways) {
    Cells found = cells_intersection(cells_single(cell), among);
    for (Cells fresh = found; cells_any(fresh); found = cells_union(found, fresh)) {
        Cells near = {{0}};
        EACH(way, ways) near = cells_union(near, one_step_on(s, fresh, way));
        fresh = cells_difference(cells_intersection(near, among), found);
    }
    return found;
}

/* A walk visits the cells of `along`, `row` or `row_with` one by one, until `cell` is NONE. */
enum { ONWARD, BOTH_WAYS, BOTH_WAYS_FROM_ANY };
typedef struct { int cell, way, turns_at; const Cells *among; int side; } Walk;

/* With no edge, a walk that crosses sides keeps the side, and follows each cell's links. */
INLINE int next_in_walk(const State *s, const Walk *walk) {
#if BOARD == OPEN_GRID
    if (walk->side != NONE)
        return board_has(s, walk->cell) ? s->layout.cell[walk->cell].across[walk->side] : NONE;
#endif
    return step_from(s, walk->cell, walk->way);
}

INLINE void walk_on(const State *s, Walk *walk) {
    for (;;) {
        if (cells_has(walk->among, walk->cell = next_in_walk(s, walk))) return;
        if ((walk->cell = walk->turns_at) == NONE) return;
        walk->turns_at = NONE;
        walk->way = opposite(walk->way);
        if (walk->side != NONE) walk->side = (unsigned)(walk->side + SIDES / 2) % SIDES;
    }
}

INLINE Walk start_walk(const State *s, int cell, int way, const Cells *among, int kind) {
    Walk walk = {cell, way, kind == ONWARD ? NONE : cell, among, NONE};
#if BOARD == OPEN_GRID
    UNROLLED for (int side = 0; side < SIDES; side++)
        walk.side = way == SIDE_WAY[side] ? side : walk.side;
#endif
    if (kind == ONWARD) walk_on(s, &walk);
    if (kind == BOTH_WAYS && !cells_has(among, cell)) walk.cell = NONE;
    return walk;
}

INLINE Cells p_row_with(const State *s, int cell, int way, Cells among) {
    if (CELL_WORDS <= 2) return p_row(s, cell, way, cells_union(among, cells_single(cell)));
    Cells row = {{0}};
    Walk walk = start_walk(s, cell, way, &among, BOTH_WAYS_FROM_ANY);
    for (; walk.cell != NONE; walk_on(s, &walk)) cells_flip(&row, walk.cell);
    return row;
}
#endif

#if USES_TILES_IN_ROW
OUTLINE Tiles tiles_by_walking(const State *s, int cell, int way) {
    Tiles tiles = {{0}};
    Walk walk = start_walk(s, cell, way, &s->table.occupied, BOTH_WAYS_FROM_ANY);
    for (; walk.cell != NONE; walk_on(s, &walk))
        if (cells_has(&s->table.occupied, walk.cell)) tiles_flip(&tiles, s->tile_at[walk.cell]);
    return tiles;
}

INLINE Tiles row_through(const State *s, intptr_t cell, int axis) {
    return s->layout.rows[s->layout.filling[1 + cell]][axis];
}

BULKY Tiles p_tiles_in_row(const State *s, int cell, int way) {
    int axis = NONE;
    UNROLLED for (int side = 0; side < SIDES; side++)
        axis = way == SIDE_WAY[side] ? side % (SIDES / 2) : axis;
    if (UNLIKELY(axis == NONE || !board_has(s, cell))) return tiles_by_walking(s, cell, way);
    if (s->layout.filling[1 + cell]) return row_through(s, cell, axis);
    return tiles_union(row_through(s, across(s, cell, axis), axis),
                       row_through(s, across(s, cell, axis + SIDES / 2), axis));
}
#endif

#if BOARD == GRID
INLINE Cells p_along(const State *s, int cell, int way, Cells among) {
    return cells_intersection(ray_until(cell, way, cells_difference(ALL_CELLS, among)), among);
}

INLINE int p_beyond(const State *s, int cell, int way, Cells among) {
    Cells gaps = cells_difference(rays[way][cell + 1], among);
    return is_onward(way) ? cells_first_or_none(gaps) : cells_last_or_none(gaps);
}
#endif
