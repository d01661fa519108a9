/* Tiles over several cells; reference/shapes.py is the twin. Part 0 of a pose lies on its first
 * cell, and each other part one step from an earlier one, so sets of cells move by whole steps. */

INLINE int parts_of(int pose) { return PART_COUNT[(unsigned)pose / WAYS]; }
INLINE Part part_of(int pose, int part) { return PART[FOOTPRINT[pose]][part]; }

INLINE Cells p_covered(const State *s, int pose, int cell) {
    Cells cells = cells_single(cell), none = {{0}};
    if (!board_has(s, cell)) return none;
    int x = cell_x(s, cell), y = cell_y(s, cell);
    for (int part = 1; part < parts_of(pose); part++) {
        int other = p_cell_at(s, x + part_of(pose, part).dx, y + part_of(pose, part).dy);
        if (other == NONE) return none;
        cells_flip(&cells, other);
    }
    return cells;
}

INLINE Cells cells_under(const State *s, int tile) {
    return p_covered(s, s->table.pose_of[tile], s->table.cell_of[tile]);
}

INLINE int p_digit_on(const State *s, int cell) {
    return cells_has(&s->table.occupied, cell) ? digit_at(s, cell, 0) : NONE;
}

/* Adds a tile that is on the board to the sets of cells, or takes it out again. */
static inline void flip_spread(State *s, int tile) {
    Table *t = &s->table;
    Cells cells = cells_under(s, tile);
    EACH(cell, cells) {
        s->tile_at[cell] = (Small)tile;
        cells_flip(&t->occupied, cell);
        cells_flip(&t->held[owner_of(s, tile) + 1], cell);
        Few digits = {{TILE_DIGITS ? ACCEPTS[digit_at(s, cell, 0)] : 1}};
        EACH(digit, digits) cells_flip(&t->accepting[digit], cell);
    }
}

INLINE Cells others_than(const State *s, int pose) {
    return cells_difference(s->table.occupied, cells_under(s, (int)((unsigned)pose / WAYS)));
}

INLINE Cells accepting(const State *s, int digit) {
    return s->table.accepting[TILE_DIGITS ? digit : 0];
}

static inline Cells p_room(const State *s, int pose) {
    int tile = (int)((unsigned)pose / WAYS);
    Cells open[MOST_PARTS], free = cells_difference(p_all_cells(s), others_than(s, pose));
    for (int part = 0; part < MOST_PARTS; part++) open[part] = free;
    for (int part = parts_of(pose) - 1; part > 0; part--) {
        Part own = part_of(pose, part);
        open[own.from] = cells_intersection(open[own.from], one_step_on(s, open[part], own.back));
    }
    int staying = s->table.pose_of[tile] == pose ? s->table.cell_of[tile] : NONE;
    return cells_difference(open[0], cells_single(staying));
}

static inline Cells p_covering(const State *s, int pose, Cells targets) {
    Cells whole[MOST_PARTS], hit[MOST_PARTS];
    for (int part = 0; part < MOST_PARTS; part++) whole[part] = p_all_cells(s), hit[part] = targets;
    for (int part = parts_of(pose) - 1; part > 0; part--) {
        Part own = part_of(pose, part);
        whole[own.from] = cells_intersection(whole[own.from], one_step_on(s, whole[part], own.back));
        hit[own.from] = cells_union(hit[own.from], one_step_on(s, hit[part], own.back));
    }
    return cells_intersection(whole[0], hit[0]);
}

enum { ANY_TILE, ONE_THAT_MATCHES, ONE_THAT_REFUSES };

/* The first cells from which some part would lie beside such a tile, whether or not there is room. */
static inline Cells lying_beside(const State *s, int pose, int wanted) {
    Cells near[MOST_PARTS] = {{{0}}}, others = others_than(s, pose);
    for (int part = 0; part < parts_of(pose); part++) {
        Cells met = accepting(s, FACE[pose][part % SHOWN]);
        met = wanted == ONE_THAT_MATCHES ? cells_intersection(others, met) : cells_difference(others, met);
        near[part] = part && !TILE_DIGITS ? near[0] : any_beside(s, wanted == ANY_TILE ? others : met);
    }
    for (int part = parts_of(pose) - 1; part > 0; part--) {
        Part own = part_of(pose, part);
        near[own.from] = cells_union(near[own.from], one_step_on(s, near[part], own.back));
    }
    return near[0];
}

INLINE bool opens_the_table(const State *s, int pose) {
    return !HAS_EDGE && !cells_any(others_than(s, pose));
}

INLINE Cells p_touching(const State *s, int pose) {
    Cells near = opens_the_table(s, pose) ? cells_single(0) : lying_beside(s, pose, ANY_TILE);
    return cells_intersection(p_room(s, pose), near);
}

INLINE Cells p_agreeing(const State *s, int pose) {
    if (!HAS_EDGE && !cells_any(s->table.occupied) && (unsigned)pose % WAYS) return (Cells){{0}};
    return cells_difference(p_room(s, pose), lying_beside(s, pose, ONE_THAT_REFUSES));
}

INLINE Cells p_joining(const State *s, int pose) {
    if (opens_the_table(s, pose)) return cells_intersection(p_agreeing(s, pose), cells_single(0));
    return cells_intersection(p_room(s, pose), lying_beside(s, pose, ONE_THAT_MATCHES));
}

INLINE Cells p_matching(const State *s, int cell) {
    if (!cells_has(&s->table.occupied, cell)) return (Cells){{0}};
    return cells_intersection(p_beside(s, cell), accepting(s, digit_at(s, cell, 0)));
}
