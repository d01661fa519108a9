/* Any board with an edge, from the tables that native/boards.py makes of its cells. They are
 * indexed by cell + 1, so that NONE needs no test. ACROSS has the cell and port that each meets. */

INLINE Cells p_all_cells(const State *s) { return ALL_CELLS; }
INLINE Cells p_beside(const State *s, int cell) { return BESIDE[cell + 1]; }
INLINE int cell_x(const State *s, int cell) { return PLACE[cell + 1][0]; }
INLINE int cell_y(const State *s, int cell) { return PLACE[cell + 1][1]; }

static inline int p_cell_at(const State *s, int x, int y) {
    for (int cell = 0; cell < CELLS; cell++)
        if (cell_x(s, cell) == x && cell_y(s, cell) == y) return cell;
    return NONE;
}

INLINE Cells p_touching_but(const State *s, int own) {
    Cells others = cells_difference(s->table.occupied, cells_single(own)), near = {{0}};
    EACH(other, others) near = cells_union(near, p_beside(s, other));
    return cells_difference(near, s->table.occupied);
}

INLINE Cells p_ends(const State *s) { return p_touching_but(s, NONE); }

static inline Cells p_agreeing_but(const State *s, int pose, int own) {
    Cells others = cells_difference(s->table.occupied, cells_single(own));
    Cells refused = s->table.occupied;
    EACH(other, others)
        UNROLLED for (int port = 0; port < PORTS; port++) {
            const Small *across = ACROSS[other + 1][port];
            bool agrees = accepted(s, other, port) >> FACE[pose][across[1]] & 1;
            refused = cells_union(refused, cells_when(!agrees, cells_single(across[0])));
        }
    return cells_difference(ALL_CELLS, refused);
}

static inline Poses p_may_fit(const State *s) {
    Poses poses = {{0}};
    EACH(cell, s->table.occupied)
        for (int port = 0; port < PORTS; port++) {
            const Small *across = ACROSS[cell + 1][port];
            if (across[0] == NONE || cells_contains(s->table.occupied, across[0])) continue;
            Few digits = {{accepted(s, cell, port)}};
            EACH(digit, digits) poses = poses_union(poses, WITH_DIGIT[across[1] * DIGITS + digit]);
        }
    return poses;
}

static inline Cells p_matching(const State *s, int cell) {
    Cells found = {{0}}, near = p_beside(s, cell);
    if (!shows_digits(s, cell)) return found;
    EACH(other, near) if (shows_digits(s, other)) cells_flip(&found, other);
    for (int port = 0; port < PORTS; port++) {
        const Small *across = ACROSS[cell + 1][port];
        if (cells_contains(found, across[0]) &&
            !(accepted(s, across[0], across[1]) >> digit_at(s, cell, port) & 1))
            cells_flip(&found, across[0]);
    }
    return found;
}

/* The board keeps nothing in the state. */
INLINE void board_lay(State *s, int pose, int cell, bool face_down, int site) {}
INLINE void board_lift(State *s, int pose, int cell, bool face_down) {}
INLINE void board_turn_over(State *s, int pose, int cell) {}
INLINE void board_clear(State *s) {}
INLINE bool board_has(const State *s, int cell) { return cell != NONE; }
static void board_prepare(void) {}
