/* A board of squares. Sets of cells move a whole step at once, by a shift. */

enum { SPAN = 2 * DIRECTION_REACH + 1, DIRECTIONS = SPAN * SPAN, STILL = DIRECTIONS / 2 };
enum { UP = STILL + SPAN, DOWN = STILL - SPAN, RIGHT = STILL + 1, LEFT = STILL - 1 };
enum { SIDES = PORTS == 2 ? 2 : 4, LONGEST = FILES > RANKS ? FILES : RANKS };

#define WAY(way) ((Word)1 << (way))
#define STRAIGHT (WAY(UP) | WAY(DOWN) | WAY(LEFT) | WAY(RIGHT))
#define DIAGONAL (WAY(UP + 1) | WAY(UP - 1) | WAY(DOWN + 1) | WAY(DOWN - 1))
#define LOOKS_UP_SIGHT (USES_SIGHT && FAST_BITS && FILES <= 8 && RANKS <= 8)

static Cells rays[DIRECTIONS][CELLS + 1], can_step[DIRECTIONS];
static Cells last_cells[DIRECTIONS][DIRECTIONS]; /* by the edge crossed, then the way */
static Few ways_over[DIRECTIONS];                /* the ways that can cross each edge */

INLINE int dx_of(int way) { return way % SPAN - DIRECTION_REACH; }
INLINE int dy_of(int way) { return way / SPAN - DIRECTION_REACH; }
INLINE int stride(int way) { return dy_of(way) * FILES + dx_of(way); }
INLINE int opposite(int way) { return DIRECTIONS - 1 - way; }
INLINE int side_way(int side) {
    return !side ? UP : side == SIDES / 2 ? DOWN : side == 1 ? RIGHT : LEFT;
}
INLINE int facing(int port) { return (port + SIDES / 2) % SIDES; }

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

INLINE Cells stepped(Cells cells, int way) {
    if (__builtin_constant_p(way) && !dx_of(way))
        return cells_intersection(shifted(cells, stride(way)), ALL_CELLS);
    return moved(cells_intersection(cells, can_step[way]), stride(way));
}

INLINE Cells beside_any(Cells cells) {
    Cells near = {{0}};
    UNROLLED for (int side = 0; side < SIDES; side++)
        near = cells_union(near, stepped(cells, side_way(side)));
    return near;
}

/* The ray from a cell, up to and including the first of the stops. */
INLINE Cells ray_until(int cell, int way, Cells stops) {
    Cells ray = rays[way][cell + 1], ahead = cells_intersection(ray, stops);
    if (CELL_WORDS == 1) {
        Word bits = ahead.w[0];
        ray.w[0] &= stride(way) > 0 ? bits ^ (bits - 1) : ~(Word)0 << highest_bit(bits | 1);
        return ray;
    }
    int stop = stride(way) > 0 ? cells_first_or_none(ahead) : cells_last_or_none(ahead);
    return cells_difference(ray, rays[way][stop + 1]);
}

INLINE Cells rays_until(int cell, Few ways, Cells stops) {
    Cells seen = {{0}};
    EACH(way, ways) seen = cells_union(seen, ray_until(cell, way, stops));
    return seen;
}

/* Straight lines, then diagonals. */
INLINE Cells four_rays(int cell, int diagonal, Cells stops) {
    const int ways[2][4] = {{RIGHT, LEFT, DOWN, UP}, {DOWN - 1, DOWN + 1, UP - 1, UP + 1}};
    Cells seen = {{0}};
    UNROLLED for (int i = 0; i < 4; i++)
        seen = cells_union(seen, ray_until(cell, ways[diagonal][i], stops));
    return seen;
}

#if LOOKS_UP_SIGHT
/* Each set of four rays, solved for every arrangement of the tiles that could block it. */
static struct { Word blockers; const Cells *seen; } sights[CELLS + 1][2];

static void solve_sights(void) {
    /* On 8 x 8: the arrangements on straight lines, those on diagonals, and one each for NONE. */
    static Cells solved[102400 + 5248 + 2];
    Cells *next = solved;
    for (int cell = NONE; cell < CELLS; cell++)
        for (int diagonal = 0; diagonal < 2; diagonal++) {
            Few ways = {{diagonal ? DIAGONAL : STRAIGHT}};
            Word blockers = 0, some = 0;
            EACH(way, ways) blockers |= rays[way][cell + 1].w[0] & can_step[way].w[0];
            sights[cell + 1][diagonal].blockers = blockers;
            sights[cell + 1][diagonal].seen = next;
            do *next++ = four_rays(cell, diagonal, (Cells){{some}});
            while ((some = (some - blockers) & blockers));
        }
}
#endif

INLINE Cells p_sight(const State *s, int cell, Few ways) {
    Cells seen = {{0}}, stops = s->table.occupied;
    UNROLLED for (int diagonal = 0; diagonal < 2; diagonal++) {
        Word four = diagonal ? DIAGONAL : STRAIGHT;
        if ((ways.w[0] & four) != four) continue;
        ways.w[0] ^= four;
#if LOOKS_UP_SIGHT
        Word index = extract(stops.w[0], sights[cell + 1][diagonal].blockers);
        seen = cells_union(seen, sights[cell + 1][diagonal].seen[index]);
#else
        seen = cells_union(seen, four_rays(cell, diagonal, stops));
#endif
    }
    return cells_union(seen, rays_until(cell, ways, stops));
}

static inline Cells p_lines(const State *s, int cell, Few ways, int steps) {
    Cells found = {{0}};
    EACH(way, ways) {
        Cells ray = rays[way][cell + 1];
        if (steps > 0 && cells_count(ray) > steps)
            ray = cells_difference(ray, rays[way][cell + steps * stride(way) + 1]);
        found = cells_union(found, cells_when(steps > 0, ray));
    }
    return found;
}

INLINE Cells p_exits(const State *s, int edge, Few ways, int steps) {
    Cells found = {{0}};
    ways = few_intersection(ways, ways_over[edge]);
    EACH(way, ways) {
        int back = opposite(way), by = stride(back);
        Cells open = cells_difference(can_step[back], s->table.occupied);
        Cells front = last_cells[edge][way];
        UNROLLED for (int step = 0; step < smaller(steps, LONGEST); step++) {
            found = cells_union(found, front);
            front = moved(cells_intersection(front, open), by);
        }
    }
    return found;
}

INLINE Cells p_row(const State *s, int cell, int way, Cells among) {
    Cells gaps = cells_difference(ALL_CELLS, among);
    Cells row = cells_union(ray_until(cell, way, gaps), ray_until(cell, opposite(way), gaps));
    row = cells_intersection(cells_union(row, cells_single(cell)), among);
    return cells_when(cells_contains(among, cell), row);
}

INLINE int p_cell_at(const State *s, int file, int rank) {
    bool inside = file >= 1 && file <= FILES && rank >= 1 && rank <= RANKS;
    return inside ? (rank - 1) * FILES + file - 1 : NONE;
}

INLINE int cell_x(const State *s, int cell) { return cell % FILES + 1; }
INLINE int cell_y(const State *s, int cell) { return cell / FILES + 1; }
INLINE Cells p_all_cells(const State *s) { return ALL_CELLS; }
INLINE Cells p_beside(const State *s, int cell) { return beside_any(cells_single(cell)); }

INLINE Cells p_touching_but(const State *s, int own) {
    Cells others = cells_difference(s->table.occupied, cells_single(own));
    return cells_difference(beside_any(others), s->table.occupied);
}

INLINE Cells p_ends(const State *s) { return p_touching_but(s, NONE); }

INLINE Cells p_agreeing_but(const State *s, int pose, int own) {
    Cells others = cells_difference(s->table.occupied, cells_single(own));
    Cells refused = s->table.occupied;
    UNROLLED for (int port = 0; port < PORTS; port++) {
        Cells accepting = s->table.board.accepts[facing(port)][FACE[pose][port]];
        Cells refusing = cells_difference(others, accepting);
        refused = cells_union(refused, stepped(refusing, side_way(facing(port))));
    }
    return cells_difference(ALL_CELLS, refused);
}

INLINE Poses p_may_fit(const State *s) {
    Cells empty = cells_difference(ALL_CELLS, s->table.occupied);
    Poses poses = {{0}};
    UNROLLED for (int port = 0; port < PORTS; port++) {
        Cells exposed = stepped(empty, side_way(port));
        UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
            bool wanted =
                cells_any(cells_intersection(exposed, s->table.board.accepts[facing(port)][digit]));
            poses = poses_union(poses, poses_when(wanted, WITH_DIGIT[port * DIGITS + digit]));
        }
    }
    return poses;
}

INLINE Cells p_matching(const State *s, int cell) {
    Cells found = {{0}}, here = cells_single(cell);
    if (!shows_digits(s, cell)) return found;
    UNROLLED for (int port = 0; port < PORTS; port++) {
        Cells accepting = s->table.board.accepts[facing(port)][digit_at(s, cell, port)];
        found = cells_union(found, cells_intersection(stepped(here, side_way(port)), accepting));
    }
    if (PORTS == 0) {
        Cells near = beside_any(here);
        EACH(other, near) if (shows_digits(s, other)) cells_flip(&found, other);
    }
    return found;
}

/* Dominoes that match when equal form chains along files, which need no search. */
#define CHAINS_RUN_STRAIGHT (PORTS == 2 && MATCHES_EQUAL && DIGITS <= 8)
#if CHAINS_RUN_STRAIGHT
INLINE Cells straight_chain(const State *s, int cell, Cells among) {
    const Board *board = &s->table.board;
    Cells links = {{0}}; /* the tiles that match the one above */
    UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
        Cells under = stepped(board->accepts[1][digit], DOWN);
        links = cells_union(links, cells_intersection(board->accepts[0][digit], under));
    }
    among = cells_intersection(among, s->table.occupied);
    links = cells_intersection(links, cells_intersection(among, stepped(among, DOWN)));
    Cells chain = cells_intersection(cells_single(cell), among);
    UNROLLED for (int half = 0; half < 2; half++) {
        Cells linked = half ? links : stepped(links, UP);
        Cells reached = ray_until(cell, half ? DOWN : UP, cells_difference(ALL_CELLS, linked));
        chain = cells_union(chain, cells_intersection(reached, linked));
    }
    return chain;
}
#endif

/* Adds what a tile accepts to the board's sets, or takes it out again. */
INLINE void board_flip(State *s, int pose, int cell, bool face_down) {
    if (face_down) return;
    UNROLLED for (int port = 0; port < PORTS; port++) {
        Cells *accepts = s->table.board.accepts[port];
        Few digits = {{ACCEPTS[FACE[pose][port]]}};
        if (MATCHES_EQUAL) cells_flip(&accepts[FACE[pose][port]], cell);
        else EACH(digit, digits) cells_flip(&accepts[digit], cell);
    }
}

INLINE void board_lay(State *s, int pose, int cell, bool face_down, int site) {
    board_flip(s, pose, cell, face_down);
}

INLINE void board_lift(State *s, int pose, int cell, bool face_down) {
    board_flip(s, pose, cell, face_down);
}

INLINE void board_turn_over(State *s, int pose, int cell) { board_flip(s, pose, cell, false); }
INLINE void board_clear(State *s) {}
INLINE bool board_has(const State *s, int cell) { return cell != NONE; }

static void board_prepare(void) {
    for (int way = 0; way < DIRECTIONS; way++)
        for (int cell = 0; cell < CELLS && way != STILL; cell++) {
            int x = cell % FILES + 1 + dx_of(way), y = cell / FILES + 1 + dy_of(way);
            int edge = STILL + SPAN * ((y > RANKS) - (y < 1)) + (x > FILES) - (x < 1);
            cells_flip(edge == STILL ? &can_step[way] : &last_cells[edge][way], cell);
            if (edge != STILL) ways_over[edge].w[0] |= WAY(way);
            for (; p_cell_at(0, x, y) != NONE; x += dx_of(way), y += dy_of(way))
                cells_flip(&rays[way][cell + 1], p_cell_at(0, x, y));
        }
#if LOOKS_UP_SIGHT
    solve_sights();
#endif
}
