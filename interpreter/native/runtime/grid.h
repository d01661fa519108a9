/* A board of squares or hexagons, or one for each player. Sets of cells move a whole step at once:
 * by one shift, or by a few where the board has holes. */

enum { UP = STILL + SPAN, DOWN = STILL - SPAN, RIGHT = STILL + 1, LEFT = STILL - 1 };
enum { LONGEST = FILES > RANKS ? FILES : RANKS };

#define WAY(way) ((Word)1 << (way))
#define STRAIGHT (WAY(UP) | WAY(DOWN) | WAY(LEFT) | WAY(RIGHT))
#define DIAGONAL (WAY(UP + 1) | WAY(UP - 1) | WAY(DOWN + 1) | WAY(DOWN - 1))
#define LOOKS_UP_SIGHT (USES_SIGHT && FAST_BITS && AREAS == 1 && FILES <= 8 && RANKS <= 8)

static Cells rays[DIRECTIONS][CELLS + 1], can_step[DIRECTIONS], rank_cells[RANKS];
static Cells last_cells[DIRECTIONS][DIRECTIONS]; /* by the edge crossed, then the way */
static Cells cells_beside[CELLS + 1];
static Few ways_over[DIRECTIONS];                /* the ways that can cross each edge */

INLINE int stride(int way) { return dy_of(way) * FILES + dx_of(way); }
/* Whether the step leads to cells with higher numbers. */
INLINE bool is_onward(int way) { return way > STILL; }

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

/* The ray from a cell, up to and including the first of the stops. */
INLINE Cells ray_until(int cell, int way, Cells stops) {
    Cells ray = rays[way][cell + 1], ahead = cells_intersection(ray, stops);
    if (CELL_WORDS == 1) {
        Word bits = ahead.w[0];
        ray.w[0] &= is_onward(way) ? bits ^ (bits - 1) : ~(Word)0 << highest_bit(bits | 1);
        return ray;
    }
    int stop = is_onward(way) ? cells_first_or_none(ahead) : cells_last_or_none(ahead);
    return cells_difference(ray, rays[way][stop + 1]);
}

INLINE Cells rays_until(int cell, Few ways, Cells stops) {
    Cells seen = {{0}};
    EACH(way, ways) seen = cells_union(seen, ray_until(cell, way, stops));
    return seen;
}

/* Both rays along a line. In one word, taking the nearest stop below the cell from the stops above
 * it borrows across just the cells between. */
INLINE Cells line_until(int cell, int way, Cells stops) {
    if (CELL_WORDS > 1)
        return cells_union(ray_until(cell, way, stops), ray_until(cell, opposite(way), stops));
    int onward = larger(way, opposite(way));
    Word up = rays[onward][cell + 1].w[0], down = rays[opposite(onward)][cell + 1].w[0];
    Word above = up & stops.w[0], below = (Word)1 << highest_bit((down & stops.w[0]) | 1);
    return (Cells){{(above ^ (above - below)) & (up | down)}};
}

/* Straight lines, then diagonals. */
INLINE Cells four_rays(int cell, int diagonal, Cells stops) {
    return cells_union(line_until(cell, diagonal ? UP - 1 : RIGHT, stops),
                       line_until(cell, diagonal ? UP + 1 : UP, stops));
}

#if LOOKS_UP_SIGHT
/* The rank, the file and the diagonals through each cell, solved for every arrangement of the tiles
 * that could block them. One table for the rank and file together would overflow the cache. */
enum { ON_RANK, ON_FILE, ON_DIAGONALS, SIGHTS };
static struct Sights {
    Word blockers[SIGHTS];
    Cells *diagonals, lines[ON_DIAGONALS][64];
} sights[CELLS + 1], *sights_from[CELLS + 1]; /* loading an address beats working it out */

INLINE Cells *solved_for(struct Sights *own, int n) {
    return n == ON_DIAGONALS ? own->diagonals : own->lines[n];
}

static void solve_sights(void) {
    static Cells diagonals[5248 + 1]; /* the arrangements on 8 x 8, and one for NONE */
    const Few ways[] = {{{WAY(LEFT) | WAY(RIGHT)}}, {{WAY(UP) | WAY(DOWN)}}, {{DIAGONAL}}};
    Cells *next = diagonals;
    for (int cell = NONE; cell < CELLS; cell++) {
        struct Sights *own = sights_from[cell + 1] = &sights[cell + 1];
        own->diagonals = next;
        for (int n = 0; n < SIGHTS; n++) {
            Word blockers = 0, some = 0;
            EACH(way, ways[n]) blockers |= rays[way][cell + 1].w[0] & can_step[way].w[0];
            own->blockers[n] = blockers;
            next = solved_for(own, n);
            do *next++ = rays_until(cell, ways[n], (Cells){{some}});
            while ((some = (some - blockers) & blockers));
        }
    }
}

INLINE Cells looked_up(intptr_t cell, int n, Cells stops) {
    struct Sights *own = (sights_from + 1)[cell];
    return solved_for(own, n)[extract(stops.w[0], own->blockers[n])];
}
#endif

INLINE Cells p_sight(const State *s, int cell, Few ways) {
    Cells seen = {{0}}, stops = s->table.occupied;
    UNROLLED for (int diagonal = 0; diagonal < 2; diagonal++) {
        Word four = diagonal ? DIAGONAL : STRAIGHT;
        if ((ways.w[0] & four) != four) continue;
        ways.w[0] ^= four;
#if LOOKS_UP_SIGHT
        seen = cells_union(seen, looked_up(cell, diagonal ? ON_DIAGONALS : ON_RANK, stops));
        if (!diagonal) seen = cells_union(seen, looked_up(cell, ON_FILE, stops));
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
        if (steps > 0 && cells_count(ray) > steps) {
            int nth = is_onward(way) ? steps - 1 : cells_count(ray) - steps;
            int last = HAS_HOLES ? cells_nth(ray, nth) : cell + steps * stride(way);
            ray = cells_difference(ray, rays[way][last + 1]);
        }
        found = cells_union(found, cells_when(steps > 0, ray));
    }
    return found;
}

INLINE Cells p_step_to(const State *s, Cells targets, int way) {
    return cells_when(way != STILL, stepped(targets, opposite(way)));
}

INLINE Cells p_run_to(const State *s, Cells targets, int way, Cells among) {
    if (HAS_HOLES) {
        for (Cells fresh = targets; cells_any(fresh); targets = cells_union(targets, fresh))
            fresh = cells_intersection(p_step_to(s, fresh, way), among);
        return targets;
    }
    /* The reach doubles each time. `among` keeps the cells that can go so far within it. */
    among = cells_intersection(among, can_step[way]);
    UNROLLED for (int reach = 1; reach < LONGEST; reach *= 2) {
        int back = -reach * stride(way);
        targets = cells_union(targets, cells_intersection(among, moved(targets, back)));
        among = cells_intersection(among, moved(among, back));
    }
    return targets;
}

/* For slides of any length off the top or the bottom, straight or diagonally. */
INLINE Cells exits_ahead(const State *s, int edge, Few ways) {
    Cells found = {{0}}, empty = cells_difference(ALL_CELLS, s->table.occupied);
    UNROLLED for (int way = edge - 1; way <= edge + 1; way++) {
        if (!few_contains(ways, way)) continue;
        Cells last = last_cells[edge][way];
        Cells clear = p_run_to(s, cells_intersection(last, empty), way, empty);
        found = cells_union(found, cells_union(last, p_step_to(s, clear, way)));
    }
    return found;
}

INLINE Cells p_exits(const State *s, int edge, Few ways, int steps) {
    /* The same call twice: knowing the directions, the compiler knows the shifts. */
    if (steps >= LONGEST && !(ways.w[0] & ~(STRAIGHT | DIAGONAL)) && (edge == UP || edge == DOWN))
        return edge == UP ? exits_ahead(s, UP, ways) : exits_ahead(s, DOWN, ways);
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
    Cells row = line_until(cell, way, gaps);
    row = cells_intersection(cells_union(row, cells_single(cell)), among);
    return cells_when(cells_contains(among, cell), row);
}

INLINE Cells p_all_cells(const State *s) { return ALL_CELLS; }
INLINE Cells p_beside(const State *s, int cell) { return cells_beside[cell + 1]; }

INLINE Cells p_touching_but(const State *s, int own) {
    Cells others = cells_difference(s->table.occupied, cells_single(own));
    return cells_difference(beside_any(others), s->table.occupied);
}

INLINE Cells p_ends(const State *s) { return p_touching_but(s, NONE); }

INLINE Cells p_agreeing_but(const State *s, int pose, int own) {
    Cells others = cells_difference(s->table.occupied, cells_single(own));
    Cells refused = s->table.occupied;
    EACH_CONTACT(port, n) {
        Cells accepting = s->table.board.accepts[CONTACT[n].other][FACE[pose][port]];
        Cells refusing = cells_difference(others, accepting);
        refused = cells_union(refused, stepped(refusing, opposite(CONTACT[n].way)));
    }
    return cells_difference(ALL_CELLS, refused);
}

#if USES_LAYS_BY_END
INLINE Word poses_refused_at(const State *s, intptr_t cell) {
    Word poses = 0;
    EACH_CONTACT(port, n) {
        int way = CONTACT[n].way;
        bool is_plain = AREAS == 1 && !HAS_HOLES && !dx_of(way);
        intptr_t other = is_plain ? cell + stride(way) : step_from(s, cell, way);
        poses |= (s->table.board.refusals[n] + FILES)[other];
    }
    return poses;
}
#endif

INLINE Poses p_may_fit(const State *s) {
    Cells empty = cells_difference(ALL_CELLS, s->table.occupied);
    Poses poses = {{0}};
    EACH_CONTACT(port, n) {
        Cells exposed = stepped(empty, CONTACT[n].way);
        const Cells *accepts = s->table.board.accepts[CONTACT[n].other];
        UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
            bool wanted = cells_any(cells_intersection(exposed, accepts[digit]));
            poses = poses_union(poses, poses_when(wanted, WITH_DIGIT[port * DIGITS + digit]));
        }
    }
    return poses;
}

#if !SPREAD
INLINE Cells p_matching(const State *s, int cell) {
    Cells found = {{0}}, refusing = {{0}}, here = cells_single(cell);
    if (!shows_digits(s, cell)) return found;
    EACH_CONTACT(port, n) {
        Cells accepting = s->table.board.accepts[CONTACT[n].other][digit_at(s, cell, port)];
        Cells met = stepped(here, CONTACT[n].way);
        found = cells_union(found, cells_intersection(met, accepting));
        refusing = cells_union(refusing, cells_difference(met, accepting));
    }
    /* A tile may then be met at two ports, or at a corner alone. */
    if (MEETS > 1) found = cells_intersection(cells_difference(found, refusing), beside_any(here));
    if (PORTS == 0) {
        Cells near = beside_any(here);
        EACH(other, near) if (shows_digits(s, other)) cells_flip(&found, other);
    }
    return found;
}
#endif

/* Dominoes that match when equal form chains along files, which need no search. */
#define CHAINS_RUN_STRAIGHT (SIDES == 2 && MATCHES_EQUAL && DIGITS <= 8)
#if CHAINS_RUN_STRAIGHT
/* Those that match the one above. */
INLINE Cells links_among(const State *s, Cells among) {
    const Board *board = &s->table.board;
    Cells links = {{0}};
    UNROLLED for (int digit = 0; digit < DIGITS; digit++) {
        Cells under = stepped(board->accepts[1][digit], DOWN);
        links = cells_union(links, cells_intersection(board->accepts[0][digit], under));
    }
    return cells_intersection(links, cells_intersection(among, stepped(among, DOWN)));
}

INLINE bool has_column(Cells among, int length) {
    Cells feet = among;
    UNROLLED for (int i = 1; i < smaller(length, RANKS + 1); i++)
        feet = cells_intersection(among, stepped(feet, DOWN));
    return UNLIKELY(length < 1 || cells_any(feet));
}

/* The cells of every chain of at least this length, which is 2 or more. */
INLINE Cells in_long_chains(const State *s, Cells among, int length) {
    Cells links = links_among(s, among), found = links;
    UNROLLED for (int i = 2; i < length; i++)
        found = cells_intersection(links, stepped(found, DOWN));
    UNROLLED for (int i = 1; i < length; i++) found = cells_union(found, stepped(found, UP));
    return found;
}

INLINE Cells straight_chain(const State *s, int cell, Cells among) {
    among = cells_intersection(among, s->table.occupied);
    Cells links = links_among(s, among), chain = cells_intersection(cells_single(cell), among);
    if (CELL_WORDS == 1) {
        /* As in line_until: taking the chain's foot from its head borrows across the cells between. */
        Word here = chain.w[0], file = rays[UP][cell + 1].w[0] | rays[DOWN][cell + 1].w[0] | here;
        Word heads = file & -here & ~links.w[0];
        Word feet = file & (here ^ (here - 1)) & ~stepped(links, UP).w[0];
        Word foot = (Word)(here != 0) << highest_bit(feet | 1);
        return (Cells){{(heads ^ (heads - foot)) & file}};
    }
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

/* With `pose` NONE, the cell is empty. */
INLINE void note_refusals(State *s, int pose, int cell) {
#if USES_LAYS_BY_END
    EACH_CONTACT(port, n)
        (s->table.board.refusals[n] + FILES)[cell] =
            pose == NONE ? 0 : poses_refused(s, pose, CONTACT[n].other, port);
#endif
}

INLINE void board_lay(State *s, int pose, int cell, bool face_down, int site) {
    KNOWN(pose != NONE);
    board_flip(s, pose, cell, face_down);
    note_refusals(s, pose, cell);
}

INLINE void board_lift(State *s, int pose, int cell, bool face_down) {
    board_flip(s, pose, cell, face_down);
    note_refusals(s, NONE, cell);
}

INLINE void board_turn_over(State *s, int pose, int cell) { board_lay(s, pose, cell, false, 0); }
INLINE void board_clear(State *s) {}
INLINE bool board_has(const State *s, int cell) { return cell != NONE; }

static void board_prepare(void) {
    for (int cell = 0; cell < CELLS; cell++) cells_flip(&rank_cells[cell_y(0, cell) - 1], cell);
    for (int way = 0; way < DIRECTIONS; way++)
        for (int cell = 0; cell < CELLS && way != STILL; cell++) {
            int area = area_of(cell), y = cell_y(0, cell) + dy_of(way);
            int x = cell_x(0, cell) - area * AREA_PITCH + dx_of(way);
            int edge = STILL + SPAN * ((y > RANKS) - (y < 1)) + (x > FILES) - (x < 1);
            int next = p_cell_in(0, area, x, y);
            cells_flip(next != NONE ? &can_step[way] : &last_cells[edge][way], cell);
            if (edge != STILL) ways_over[edge].w[0] |= WAY(way);
            for (int side = 0; side < SIDES && next != NONE; side++)
                if (SIDE_WAY[side] == way) cells_flip(&cells_beside[cell + 1], next);
#if HAS_HOLES
            if (next != NONE) note_step(cell, way, next);
#endif
            for (; next != NONE; next = p_cell_in(0, area, x += dx_of(way), y += dy_of(way)))
                cells_flip(&rays[way][cell + 1], next);
        }
#if LOOKS_UP_SIGHT
    solve_sights();
#endif
}
