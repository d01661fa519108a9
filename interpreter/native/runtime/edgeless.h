/* What the boards with no edge share. Each laid tile marks the digits that it refuses on the cells
 * that it meets. Tiles seldom leave such a board, so when one does, the marks are made afresh. */

enum { ALL_DIGITS = (int)(((Word)1 << (PORTS ? DIGITS : 0)) - 1) };

static void mark_around(State *s, int cell);
INLINE void forget_marks(State *s);
static void uncover(State *s, int cell, int site);
static inline Cells p_beside(const State *s, int cell);
static inline bool sides_match(const State *s, int cell, int other);
#if SPREAD
INLINE Cells p_covered(const State *s, int pose, int cell);
#endif

/* For each way to accept some of four digits, all ones for each digit that is refused. */
typedef Word Refusals __attribute__((vector_size(32), aligned(8), may_alias));
#define REFUSING(n) {((n) & 1) - 1, ((n) >> 1 & 1) - 1, ((n) >> 2 & 1) - 1, ((n) >> 3 & 1) - 1}
#define FOUR_REFUSING(n) REFUSING(n), REFUSING(n + 1), REFUSING(n + 2), REFUSING(n + 3)
static const Refusals REFUSALS[16] __attribute__((aligned(32))) = {
    FOUR_REFUSING(0), FOUR_REFUSING(4), FOUR_REFUSING(8), FOUR_REFUSING(12)};

INLINE void refuse_in_word(State *s, unsigned word, Word cells, int port, uint32_t accepts) {
    Refusals *refused = (Refusals *)s->table.board.refused[port][word];
    UNROLLED for (int i = 0; i < DIGIT_SLOTS / 4; i++)
        refused[i] |= REFUSALS[accepts >> 4 * i & 15] & cells;
}

INLINE void refuse_all_but(State *s, unsigned cell, int port, uint32_t accepts) {
    refuse_in_word(s, CELL_WORDS == 1 ? 0 : cell / 64, (Word)1 << cell % 64, port, accepts);
}

INLINE void mark_near(State *s, int cell) {
    s->table.board.near.w[CELL_WORDS == 1 ? 0 : cell >> 6] |= (Word)1 << (cell & 63);
}

INLINE int new_cell(State *s, int x, int y, int site) {
    if (UNLIKELY(s->table.board.cells == CELLS)) fault(FAULT_TABLE_FULL, site);
    int cell = s->table.board.cells++;
    cells_flip(&s->table.board.uncovered, cell);
    s->layout.cell[cell].x = (Small)x;
    s->layout.cell[cell].y = (Small)y;
    return cell;
}

OUTLINE void mark_afresh(State *s) {
    Cells laid = s->table.occupied;
    __builtin_memset(s->table.board.refused, 0, sizeof s->table.board.refused);
    s->table.board.near = (Cells){{0}};
    forget_marks(s);
    EACH(cell, laid) mark_around(s, cell);
}

INLINE void board_lay(State *s, int pose, int cell, bool face_down, int site) {
#if SPREAD
    Cells cells = p_covered(s, pose, cell);
    EACH(each, cells) uncover(s, each, site), mark_around(s, each);
#else
    uncover(s, cell, site);
    mark_around(s, cell);
#endif
}

INLINE void board_lift(State *s, int pose, int cell, bool face_down) { mark_afresh(s); }
INLINE void board_turn_over(State *s, int pose, int cell) { mark_afresh(s); }
INLINE bool board_has(const State *s, int cell) {
    return (unsigned)cell < (unsigned)s->table.board.cells;
}
INLINE int cell_x(const State *s, int cell) { return s->layout.cell[cell].x; }
INLINE int cell_y(const State *s, int cell) { return s->layout.cell[cell].y; }

static void board_prepare(void) {}
INLINE Cells p_all_cells(const State *s) { return s->table.board.uncovered; }

#if BOARD != OPEN_GRID
static inline int p_cell_at(const State *s, int x, int y) {
    for (int cell = 0; cell < s->table.board.cells; cell++)
        if (s->layout.cell[cell].x == x && s->layout.cell[cell].y == y) return cell;
    return NONE;
}
#endif

INLINE Cells p_ends(const State *s) {
    return cells_difference(s->table.board.near, s->table.occupied);
}

/* A board can be too large to copy onto the stack, so a tile is lifted and then put back. */
OUTLINE void lift_or_put_back(const State *s, int cell) {
    State *own = (State *)s;
    cells_flip(&own->table.occupied, cell);
    mark_afresh(own);
}

OUTLINE Cells near_without(const State *s, int cell) {
    lift_or_put_back(s, cell);
    Cells near = s->table.board.near;
    lift_or_put_back(s, cell);
    return near;
}

BULKY Cells p_touching_but(const State *s, int own) {
    Cells near = own == NONE ? s->table.board.near : near_without(s, own);
    near.w[0] |= !cells_any(cells_difference(s->table.occupied, cells_single(own)));
    return cells_difference(near, s->table.occupied);
}

INLINE Cells unrefused(const State *s, intptr_t pose, Cells open) {
    UNROLLED for (int port = 0; port < PORTS; port++)
        EACH_WORD(CELL_WORDS) open.w[i] &= ~s->table.board.refused[port][i][FACE[pose][port]];
    return open;
}

OUTLINE Cells unrefused_without(const State *s, int pose, Cells open, int cell) {
    lift_or_put_back(s, cell);
    open = unrefused(s, pose, open);
    lift_or_put_back(s, cell);
    return open;
}

/* Most words of a wide board are for cells that play has not reached. */
INLINE int words_reached(const State *s) { return (int)((s->table.board.cells + 63u) / 64); }

INLINE Cells unrefused_so_far(const State *s, int pose) {
    Cells open = {{0}};
    for (int i = 0; i < words_reached(s); i++) {
        Word closed = s->table.occupied.w[i] | ~s->table.board.uncovered.w[i];
        UNROLLED for (int port = 0; port < PORTS; port++)
            closed |= s->table.board.refused[port][i][FACE[pose][port]];
        open.w[i] = ~closed;
    }
    return open;
}

INLINE Cells p_agreeing_but(const State *s, intptr_t pose, int own) {
    if (CELL_WORDS > 4 && own == NONE && cells_any(s->table.occupied))
        return unrefused_so_far(s, pose);
    Cells open = cells_difference(p_all_cells(s), s->table.occupied);
    open = own == NONE ? unrefused(s, pose, open) : unrefused_without(s, pose, open, own);
    /* Needless, but list_quickly lets the compiler know that it holds. */
    if (BOARD == TRIANGLES && s->table.occupied.w[0]) return open;
    return cells_when(cells_any(s->table.occupied) | ((unsigned)pose % WAYS == 0), open);
}

/* By the first port alone, which on a line is the one that meets the end. */
INLINE Poses p_may_fit(const State *s) {
    Cells open = p_touching_but(s, NONE);
    Poses poses = {{0}};
    UNROLLED for (int digit = 0; digit < (PORTS ? DIGITS : 0); digit++) {
        Word wanted = 0;
        EACH_WORD(CELL_WORDS) wanted |= open.w[i] & ~s->table.board.refused[0][i][digit];
        poses = poses_union(poses, poses_when(wanted, WITH_DIGIT[digit]));
    }
    return poses;
}

#if !SPREAD
static inline Cells p_matching(const State *s, int cell) {
    Cells found = {{0}}, near = p_beside(s, cell);
    if (shows_digits(s, cell))
        EACH(other, near)
            if (shows_digits(s, other) && sides_match(s, cell, other)) cells_flip(&found, other);
    return found;
}
#endif
