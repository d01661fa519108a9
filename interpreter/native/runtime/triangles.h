/* A table of triangles, as in dsl/equipment/boards/triangles.py. Sides are left, right and flat. */

/* By whether the cell points down. */
static const int8_t CORNER_X[2][3] = {{0, 1, -1}, {-1, 1, 0}};
static const int8_t CORNER_Y[2][3] = {{1, 0, 0}, {1, 1, 0}};
/* Which of this cell's corners is each corner of the cell across a side; NONE for the far one. */
static const int8_t SHARED[2][3][3] = {{{NONE, 0, 2}, {0, NONE, 1}, {2, 1, NONE}},
                                       {{0, 2, NONE}, {1, NONE, 2}, {NONE, 1, 0}}};

INLINE int points_down(const State *s, int cell) {
    return (s->layout.cell[cell].x + s->layout.cell[cell].y) & 1;
}

INLINE int across(const State *s, int cell, int down, int side) {
    int port = side == 1 ? 2 * down : 1;
    int corner = s->layout.cell[cell].corner[SHARED[down][side][port]];
    return s->layout.corner[corner].around[3 * !down + port];
}

INLINE int corner_at(State *s, int x, int y) {
    Small *table = s->table.board.corner_table;
    unsigned slot = (unsigned)(((x + y) >> 1) + 23 * y);
    for (int corner; (corner = table[slot %= CORNER_SLOTS] - 1) != NONE; slot++)
        if (s->layout.corner[corner].x == x && s->layout.corner[corner].y == y) return corner;
    int corner = s->table.board.corners++;
    table[slot] = (Small)(corner + 1);
    s->layout.corner[corner] = (__typeof__(s->layout.corner[0])){
        (Small)x, (Small)y, {NONE, NONE, NONE, NONE, NONE, NONE}, 0, (uint32_t)ALL_DIGITS};
    return corner;
}

INLINE void join(State *s, int cell, int down, int port, int corner) {
    s->layout.cell[cell].corner[port] = (Small)corner;
    s->layout.corner[corner].around[3 * down + port] = (Small)cell;
    refuse_all_but(s, cell, port, s->layout.corner[corner].accepts);
}

INLINE void board_clear(State *s) {
    new_cell(s, 0, 0, 0);
    for (int port = 0; port < 3; port++)
        join(s, 0, 0, port, corner_at(s, CORNER_X[0][port], CORNER_Y[0][port]));
}

INLINE void uncover(State *s, int cell, int site) {
    int down = points_down(s, cell);
    Few missing = {{0}};
    UNROLLED for (int side = 0; side < 3; side++)
        missing.w[0] |= (Word)(across(s, cell, down, side) == NONE) << side;
    EACH(side, missing) {
        int x = s->layout.cell[cell].x + (side == 1) - (side == 0);
        int y = s->layout.cell[cell].y + (side == 2) * (2 * down - 1);
        int added = new_cell(s, x, y, site), far = down ? 2 - side : side;
        s->layout.cell[added].parent = (Small)cell;
        int far_corner = corner_at(s, x + CORNER_X[!down][far], y + CORNER_Y[!down][far]);
        UNROLLED for (int port = 0; port < 3; port++) {
            int shared = s->layout.cell[cell].corner[larger(SHARED[down][side][port], 0)];
            join(s, added, !down, port, port == far ? far_corner : shared);
        }
    }
}

INLINE void regrow(State *s, int cell) { uncover(s, cell, WHOLE_VARIANT); }

INLINE void mark_around(State *s, int cell) {
    int down = points_down(s, cell);
    Few stricter = {{0}};
    UNROLLED for (int port = 0; port < 3; port++) {
        int corner = s->layout.cell[cell].corner[port];
        uint32_t before = s->layout.corner[corner].accepts, now = before & accepted(s, cell, port);
        s->layout.corner[corner].accepts = now;
        s->layout.corner[corner].filled++;
        stricter.w[0] |= (Word)(now != before) << port;
        mark_near(s, across(s, cell, down, port));
    }
    EACH(port, stricter) {
        int corner = s->layout.cell[cell].corner[port];
        uint32_t accepts = s->layout.corner[corner].accepts;
        UNROLLED for (int i = 0; i < 6; i++)
            refuse_all_but(s, s->layout.corner[corner].around[i], i % 3, accepts);
    }
}

INLINE void forget_marks(State *s) {
    for (int corner = 0; corner < s->table.board.corners; corner++) {
        s->layout.corner[corner].filled = 0;
        s->layout.corner[corner].accepts = (uint32_t)ALL_DIGITS;
    }
}

static inline Cells p_beside(const State *s, int cell) {
    Cells near = {{0}};
    if (board_has(s, cell))
        UNROLLED for (int side = 0; side < 3; side++)
            near = cells_union(near, cells_single(across(s, cell, points_down(s, cell), side)));
    return near;
}

static inline bool sides_match(const State *s, int cell, int other) {
    for (int port = 0; port < 3; port++)
        for (int theirs = 0; theirs < 3; theirs++)
            if (s->layout.cell[cell].corner[port] == s->layout.cell[other].corner[theirs] &&
                !(accepted(s, other, theirs) >> digit_at(s, cell, port) & 1))
                return false;
    return true;
}

INLINE int corner_of(const State *s, int cell, int port) {
    return s->layout.cell[cell].corner[port];
}

INLINE Cells p_corners(const State *s, int cell) {
    Cells corners = {{0}};
    if (board_has(s, cell))
        for (int port = 0; port < 3; port++) cells_flip(&corners, corner_of(s, cell, port));
    return corners;
}

INLINE int p_filled(const State *s, int corner) {
    return corner < s->table.board.corners ? s->layout.corner[corner].filled : 0;
}
