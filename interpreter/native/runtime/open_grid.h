/* Squares or hexagons with no edge, as in dsl/equipment/boards/open_grid.py. A hash table finds the
 * cell at each place, and each cell keeps those across its sides. */

INLINE int magnitude(int x, int y) { return larger(larger(x, -x), larger(y, -y)); }

/* The slot that holds this place, or else the free one that would. */
INLINE unsigned slot_of(const State *s, int x, int y) {
    unsigned slot = ((unsigned)x * 0xC13FA9A9u + (unsigned)y * 0x91E10DA5u) >> (32 - SLOT_BITS);
    for (int cell; (cell = s->layout.slots[slot] - 1) != NONE; slot = (slot + 1) % (1 << SLOT_BITS))
        if (cell_x(s, cell) == x && cell_y(s, cell) == y) break;
    return slot;
}

static inline int p_cell_at(const State *s, int x, int y) {
    return s->layout.slots[slot_of(s, x, y)] - 1;
}

INLINE int across(const State *s, int cell, int side) { return s->layout.cell[cell].across[side]; }

INLINE int next_to(const State *s, int cell, int way) {
    UNROLLED for (int side = 0; side < SIDES; side++)
        if (way == SIDE_WAY[side]) return s->layout.cell[cell].across[side];
    return p_cell_at(s, cell_x(s, cell) + dx_of(way), cell_y(s, cell) + dy_of(way));
}

INLINE int step_from(const State *s, int cell, int way) {
    return board_has(s, cell) && way != STILL ? next_to(s, cell, way) : NONE;
}

static inline void reach_place(State *s, int x, int y, int site) {
    unsigned slot = slot_of(s, x, y);
    if (s->layout.slots[slot]) return;
    if (UNLIKELY(magnitude(x, y) > FARTHEST)) fault(FAULT_TABLE_FULL, site);
    int cell = new_cell(s, x, y, site);
    s->layout.slots[slot] = (Small)(cell + 1);
    for (int side = 0; side < SIDES; side++) {
        int other = p_cell_at(s, x + dx_of(SIDE_WAY[side]), y + dy_of(SIDE_WAY[side]));
        s->layout.cell[cell].across[side] = (Small)other;
        if (other != NONE) s->layout.cell[other].across[(side + SIDES / 2) % SIDES] = (Small)cell;
    }
    s->table.board.extent = larger(s->table.board.extent, magnitude(x, y));
}

static inline bool do_uncover_at(State *s, int x, int y, int site) {
    reach_place(s, x, y, site);
    for (int n = 0; n < MARGIN_STEPS; n++) reach_place(s, x + MARGIN[n][0], y + MARGIN[n][1], site);
    return false;
}

INLINE void uncover(State *s, int cell, int site) {
    do_uncover_at(s, cell_x(s, cell), cell_y(s, cell), site);
}

INLINE void forget_marks(State *s) {
    if (!USES_TILES_IN_ROW) return;
    __builtin_memset(s->layout.rows, 0, sizeof s->layout.rows[0]);
    __builtin_memset(s->layout.filling, 0, sizeof s->layout.filling);
}

INLINE void board_clear(State *s) {
    __builtin_memset(s->layout.slots, 0, sizeof s->layout.slots);
    forget_marks(s);
    reach_place(s, 0, 0, WHOLE_VARIANT);
    if (SPREAD) uncover(s, 0, WHOLE_VARIANT);
}

INLINE void add_cell(Cells *cells, int cell) {
    if (cell != NONE) cells->w[cell >> 6] |= (Word)1 << (cell & 63);
}

/* Keeping these as tiles are laid saves the rules a walk each time that they ask. */
static inline void note_surroundings(State *s, int cell) {
    if (USES_BESIDE_TILES) {
        Cells *near = &s->layout.beside[s->tile_at[cell]];
        *near = (Cells){{0}};
        for (int side = 0; side < SIDES; side++) add_cell(near, across(s, cell, side));
    }
    if (!USES_TILES_IN_ROW) return;
    s->layout.filling[1 + cell] = (uint16_t)(1 + s->tile_at[cell]);
    for (int axis = 0; axis < SIDES / 2; axis++) {
        Tiles row = {{0}};
        int at = cell;
        while (cells_has(&s->table.occupied, across(s, at, axis))) at = across(s, at, axis);
        for (; cells_has(&s->table.occupied, at); at = across(s, at, axis + SIDES / 2))
            tiles_flip(&row, s->tile_at[at]);
        EACH(tile, row) s->layout.rows[1 + tile][axis] = row;
    }
}

INLINE void mark_around(State *s, int cell) {
    note_surroundings(s, cell);
    for (int side = 0; side < SIDES; side++) mark_near(s, s->layout.cell[cell].across[side]);
    for (int n = 0; n < PORTS * MEETS; n++) {
        uint32_t accepts = accepted(s, cell, n / larger(MEETS, 1));
        int met = next_to(s, cell, CONTACT[n].way);
        if (met != NONE) refuse_all_but(s, met, CONTACT[n].other, accepts);
    }
}

static inline Cells one_step_on(const State *s, Cells cells, int way) {
    Cells next = {{0}};
    cells = cells_intersection(cells, p_all_cells(s));
    EACH(cell, cells) add_cell(&next, next_to(s, cell, way));
    return next;
}

static inline Cells p_beside(const State *s, int cell) {
    Cells near = {{0}};
    if (board_has(s, cell))
        for (int side = 0; side < SIDES; side++) add_cell(&near, s->layout.cell[cell].across[side]);
    return near;
}

/* A side with no cell across it marks a spare word, which needs no branch. */
static inline Cells any_beside(const State *s, Cells cells) {
    Word near[SIDES][1 + CELL_WORDS] = {{0}};
    cells = cells_intersection(cells, p_all_cells(s));
    EACH(cell, cells)
        UNROLLED for (int side = 0; side < SIDES; side++) {
            unsigned other = 64 + s->layout.cell[cell].across[side];
            near[side][other / 64] |= (Word)1 << other % 64;
        }
    EACH_WORD(CELL_WORDS) {
        cells.w[i] = 0;
        UNROLLED for (int side = 0; side < SIDES; side++) cells.w[i] |= near[side][1 + i];
    }
    return cells;
}

static inline bool sides_match(const State *s, int cell, int other) {
    EACH_CONTACT(port, n)
        if (next_to(s, cell, CONTACT[n].way) == other &&
            !(accepted(s, other, CONTACT[n].other) >> digit_at(s, cell, port) & 1))
            return false;
    return true;
}

INLINE int p_open_file(const State *s, int cell) { return board_has(s, cell) ? cell_x(s, cell) : 0; }
INLINE int p_open_rank(const State *s, int cell) { return board_has(s, cell) ? cell_y(s, cell) : 0; }

/* The cells within so many steps, passing over places that play has not reached. */
static inline Cells lines_from(const State *s, int cell, Few ways, int steps, bool up_to_a_tile) {
    Cells found = {{0}};
    ways = few_when(board_has(s, cell), few_difference(ways, few_single(STILL)));
    EACH(way, ways) {
        int x = cell_x(s, cell), y = cell_y(s, cell);
        for (int step = 0; step < steps; step++) {
            if (magnitude(x += dx_of(way), y += dy_of(way)) > s->table.board.extent) break;
            int other = p_cell_at(s, x, y);
            add_cell(&found, other);
            if (up_to_a_tile && cells_has(&s->table.occupied, other)) break;
        }
    }
    return found;
}

INLINE Cells p_open_lines(const State *s, int cell, Few ways, int steps) {
    return lines_from(s, cell, ways, steps, false);
}

INLINE Cells p_sight(const State *s, int cell, Few ways) {
    return lines_from(s, cell, ways, 2 * FARTHEST, true);
}

/* Adds the unbroken run from a cell to `run`, and returns the cell past it. */
INLINE int follow_run(const State *s, int cell, int way, const Cells *among, Cells *run) {
    if (!board_has(s, cell) || way == STILL) return NONE;
    while ((cell = next_to(s, cell, way)) != NONE && among->w[cell >> 6] >> (cell & 63) & 1)
        add_cell(run, cell);
    return cell;
}

static inline Cells p_along(const State *s, int cell, int way, Cells among) {
    Cells run = {{0}};
    follow_run(s, cell, way, &among, &run);
    return run;
}

static inline int p_beyond(const State *s, int cell, int way, Cells among) {
    Cells run = {{0}};
    return follow_run(s, cell, way, &among, &run);
}

static inline Cells p_row(const State *s, int cell, int way, Cells among) {
    Cells row = {{0}};
    if (!cells_contains(among, cell)) return row;
    add_cell(&row, cell);
    follow_run(s, cell, way, &among, &row);
    follow_run(s, cell, opposite(way), &among, &row);
    return row;
}
