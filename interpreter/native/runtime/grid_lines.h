/* Straight lines on a grid: rays, sight, rows, and slides off the edge. */

enum { LONGEST = FILES > RANKS ? FILES : RANKS };

#define WAY(way) ((Word)1 << (way))
#define STRAIGHT (WAY(UP) | WAY(DOWN) | WAY(LEFT) | WAY(RIGHT))
#define DIAGONAL (WAY(UP + 1) | WAY(UP - 1) | WAY(DOWN + 1) | WAY(DOWN - 1))
#define LOOKS_UP_SIGHT (USES_SIGHT && FAST_BITS && AREAS == 1 && FILES <= 8 && RANKS <= 8)

static Cells rays[DIRECTIONS][CELLS + 1];
static Cells last_cells[DIRECTIONS][DIRECTIONS]; /* by the edge crossed, then the way */
static Few ways_over[DIRECTIONS];                /* the ways that can cross each edge */

/* Whether the step leads to cells with higher numbers. */
INLINE bool is_onward(int way) { return way > STILL; }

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

static void board_prepare(void) {
    prepare_steps();
    for (int way = 0; way < DIRECTIONS; way++)
        for (int cell = 0; cell < CELLS && way != STILL; cell++) {
            int x = cell_x(0, cell) - area_of(cell) * AREA_PITCH + dx_of(way);
            int y = cell_y(0, cell) + dy_of(way), next = step_from(0, cell, way);
            int edge = STILL + SPAN * ((y > RANKS) - (y < 1)) + (x > FILES) - (x < 1);
            if (next == NONE) cells_flip(&last_cells[edge][way], cell);
            if (edge != STILL) ways_over[edge].w[0] |= WAY(way);
            for (; next != NONE; next = step_from(0, next, way))
                cells_flip(&rays[way][cell + 1], next);
        }
#if LOOKS_UP_SIGHT
    solve_sights();
#endif
}
