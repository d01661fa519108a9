/* A table of triangles, as in dsl/equipment/boards/triangles.py. Sides are left, right and flat. */

/* Stands for a cell that play has not uncovered. There is room for it, so marking it is harmless. */
enum { UNREACHED = CELLS, FAR = 3 };

/* A corner's place as one number, so that places add. The low bits are spread out, for hashing. */
#define POINT(x, y) ((x) + (y) * (POINT_ROW + 45))
enum { POINT_ROW = 1 << 16 };

/* By whether the cell points down, then by the side. */
static const struct Side {
    int far;           /* the step to the far corner of the cell across it */
    int8_t x, y;       /* the step to that cell */
    uint8_t shared[3]; /* which of this cell's corners is each of that one's */
} __attribute__((aligned(16))) SIDE[2][3] = {{{POINT(-2, 1), -1, 0, {FAR, 0, 2}},
                                              {POINT(2, 1), 1, 0, {0, FAR, 1}},
                                              {POINT(0, -1), 0, -1, {2, 1, FAR}}},
                                             {{POINT(-2, 0), -1, 0, {0, 2, FAR}},
                                              {POINT(2, 0), 1, 0, {1, FAR, 2}},
                                              {POINT(0, 2), 0, 1, {FAR, 1, 0}}}};

/* Whether the corner is new cannot be guessed, so one is always made, and kept only if it is. */
INLINE size_t corner_at(State *s, int point) {
    Small *table = s->table.board.corner_table;
    size_t next = (unsigned)s->table.board.corners;
    s->layout.corner[next] = (Corner){point, (uint32_t)ALL_DIGITS, {[0 ... 5] = UNREACHED}, 0};
    for (unsigned slot = (unsigned)point / 2;; slot++) {
        size_t known = (uint16_t)table[slot %= CORNER_SLOTS], is_new = !known;
        size_t corner = (known | ((next + 1) & -is_new)) - 1;
        if (UNLIKELY(s->layout.corner[corner].point != point)) continue;
        table[slot] = (Small)(corner + 1);
        s->table.board.corners += (int)is_new;
        return corner;
    }
}

INLINE void link_cells(State *s, size_t cell, int side, size_t other) {
    s->layout.cell[cell].across[side] = (Small)other;
    s->layout.cell[other].across[side == 2 ? side : !side] = (Small)cell;
}

INLINE void join(State *s, size_t cell, size_t down, size_t one, size_t two, size_t three) {
    size_t corners[] = {one, two, three};
    Corner *all = s->layout.corner;
    UNROLLED for (int port = 0; port < 3; port++) {
        s->layout.cell[cell].corner[port] = (Small)corners[port];
        all[corners[port]].around[3 * down + port] = (Small)cell;
        refuse_all_but(s, cell, port, all[corners[port]].accepts);
    }
    /* Corner 2 is on the left side either way up, and corner 1 on the others. */
    link_cells(s, cell, 0, (uint16_t)all[three].around[5 - 4 * down]);
    link_cells(s, cell, 1, (uint16_t)all[two].around[5 - 5 * down]);
    link_cells(s, cell, 2, (uint16_t)all[two].around[4 - 3 * down]);
}

INLINE void board_clear(State *s) {
    size_t top = corner_at(s, POINT(0, 1)), right = corner_at(s, POINT(1, 0));
    join(s, new_cell(s, 0, 0, 0), 0, top, right, corner_at(s, POINT(-1, 0)));
}

OUTLINE void uncover(State *s, int cell, int site) {
    int x = cell_x(s, cell), y = cell_y(s, cell), down = (x + y) & 1;
    size_t corners[FAR + 1];
    Few missing = {{0}};
    UNROLLED for (int n = 2; n >= 0; n--) {
        missing.w[0] += missing.w[0] + ((uint16_t)s->layout.cell[cell].across[n] >= UNREACHED);
        corners[n] = (uint16_t)s->layout.cell[cell].corner[n];
    }
    EACH(n, missing) {
        const struct Side *side = SIDE[down] + n;
        int added = new_cell(s, x + side->x, y + side->y, site);
        s->layout.cell[added].parent = (Small)cell;
        corners[FAR] = corner_at(s, POINT(x, y) + side->far);
        const uint8_t *shared = side->shared;
        join(s, added, !down, corners[shared[0]], corners[shared[1]], corners[shared[2]]);
    }
}

INLINE void regrow(State *s, int cell) { uncover(s, cell, WHOLE_VARIANT); }

INLINE Word first_word_of(uint16_t cell) { return (Word)(cell < 64) << cell % 64; }

OUTLINE void mark_around(State *s, int cell) {
    const uint8_t *face = FACE[s->table.pose_of[s->tile_at[cell]]];
    bool shows = !is_face_down(s, s->tile_at[cell]);
    Few stricter = {{0}};
    UNROLLED for (int port = 2; port >= 0; port--) {
        Corner *corner = s->layout.corner + s->layout.cell[cell].corner[port];
        uint32_t before = corner->accepts;
        corner->accepts &= shows ? ACCEPTS[face[port]] : 0;
        corner->filled++;
        stricter.w[0] += stricter.w[0] + (corner->accepts < before);
        mark_near(s, s->layout.cell[cell].across[port]);
    }
    EACH(port, stricter) {
        Corner *corner = s->layout.corner + s->layout.cell[cell].corner[port];
        uint32_t accepts = corner->accepts;
        /* On a young table, the two cells that have it at one port are marked together. */
        if (s->table.board.cells <= 64)
            UNROLLED for (int i = 0; i < 3; i++) {
                Word both = first_word_of(corner->around[i]) | first_word_of(corner->around[3 + i]);
                refuse_in_word(s, 0, both, i, accepts);
            }
        else
            UNROLLED for (int i = 0; i < 6; i++)
                refuse_all_but(s, (uint16_t)corner->around[i], i % 3, accepts);
    }
}

INLINE void forget_marks(State *s) {
    for (int corner = 0; corner < s->table.board.corners; corner++) {
        s->layout.corner[corner].filled = 0;
        s->layout.corner[corner].accepts = (uint32_t)ALL_DIGITS;
    }
}

INLINE int across(const State *s, int cell, int side) {
    int other = (uint16_t)s->layout.cell[cell].across[side];
    return other == UNREACHED ? NONE : other;
}

static inline Cells p_beside(const State *s, int cell) {
    Cells near = {{0}};
    if (board_has(s, cell))
        UNROLLED for (int side = 0; side < 3; side++)
            near = cells_union(near, cells_single(across(s, cell, side)));
    return near;
}

INLINE void place_of_corner(const State *s, int corner, int *x, int *y) {
    int point = s->layout.corner[corner].point;
    *y = floored_quotient(point + POINT(0, 1) / 2, POINT(0, 1), 0);
    *x = point - POINT(0, *y);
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
    int corner = s->layout.cell[cell].corner[port];
    return KNOWN(corner < s->table.board.corners), corner;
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
