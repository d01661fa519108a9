/* How `strong` judges a position of an open game: a weighted sum of features that any game has.
 * The sum is the log-odds of the first side's winning. learning.h finds the weights. */

#if BOARD == GRID
enum { BANDS = RANKS };
INLINE int band_of(int cell) { return cell_y(0, cell) - 1; }
#else
enum { BANDS = 1 };
INLINE int band_of(int cell) { return 0; }
#endif

/* With wide sets of cells, unrolling every loop would take the compiler seconds. */
#if CELL_WORDS <= 2
#define IF_SMALL_UNROLLED UNROLLED
#else
#define IF_SMALL_UNROLLED _Pragma("GCC unroll 1")
#endif

enum { KINDS = sizeof IS_PASS / sizeof *IS_PASS };
enum { AXES = 4, CHOICE_STEPS = 16, LARGEST_VALUE = 2000 };
/* Where a tile can be: a band of the board, or a zone. */
enum { SPOTS = BANDS + ZONES };
/* How many tiles have weights of their own. None do if there would be too many to learn. */
enum { FACES = SHOWN && TILES * SPOTS <= 1 << 13 ? TILES : 0 };

/* Lines of tiles and pockets of empty cells are read only where tiles have no digits to meet. */
enum { LINE_SIDES = BOARD == GRID && !PORTS ? TEAMS : 0, POCKET_AXES = LINE_SIDES ? 2 : 0 };

/* Where each family of features starts. */
enum {
    F_BIAS,
    F_MARGIN,
    F_MATERIAL,
    F_ROUND_WINNER,
    F_CHOICES,
    F_CHOICE_STEP,
    F_VARIABLE = F_CHOICE_STEP + CHOICE_STEPS,
    F_KIND = F_VARIABLE + VARIABLE_FEATURES,
    F_ZONE = F_KIND + KINDS,
    F_REACH_TILES = F_ZONE + ZONES,
    F_REACH_BESIDE = F_REACH_TILES + TEAMS,
    F_REACH_BAND = F_REACH_BESIDE + TEAMS,
    F_REACH_ANY = F_REACH_BAND + BANDS,
    F_EMPTY_RUN = F_REACH_ANY + BANDS,
    F_POCKET = F_EMPTY_RUN + 5,
    F_LINK = F_POCKET + 4 * POCKET_AXES,
    F_OPEN_LINK = F_LINK + TEAMS * TEAMS,
    F_GAP = F_OPEN_LINK + TEAMS,
    F_PAIR = F_GAP + TEAMS * AXES,
    F_PAIR_BAND = F_PAIR + AXES * TEAMS * TEAMS,
    F_LINE = F_PAIR_BAND + TEAMS * TEAMS * BANDS,
    F_LINE_BAND = F_LINE + LINE_SIDES,
    F_HALF_LINE = F_LINE_BAND + LINE_SIDES * BANDS,
    F_LINE_REACH = F_HALF_LINE + LINE_SIDES,
    F_HELD = F_LINE_REACH + 2 * LINE_SIDES,
    F_HELD_BAND = F_HELD + TEAMS,
    F_HELD_CELL = F_HELD_BAND + TEAMS * BANDS,
    F_TILE = F_HELD_CELL + TEAMS * CELLS * HAS_EDGE,
    F_TILE_SPOT = F_TILE + FACES,
    FEATURES = F_TILE_SPOT + FACES * SPOTS
};

/* There is a set of weights for each side to move, and one for a match between two rounds. */
enum { BETWEEN_ROUNDS = TEAMS, STAGES };
/* A weight is in these parts of a unit of log-odds, and a search's score in those. */
enum { WEIGHT_UNIT = 1 << 16, SCORE_UNIT = 1 << 8, LARGEST_GUESS = 40 * SCORE_UNIT };

typedef struct { int weights[STAGES][FEATURES]; } Evaluation;

/* The wider feature whose weight this one shares in, or NONE. What is learnt of one cell so also
 * counts for its rank and its owner. A parent comes before its children. */
static int parent_feature(int f) {
    if (f >= F_TILE_SPOT) {
        f -= F_TILE_SPOT;
        return f % SPOTS < BANDS ? F_TILE + f / SPOTS : NONE;
    }
    if (f >= F_TILE) return NONE;
    if (f >= F_HELD_CELL) {
        f -= F_HELD_CELL;
        return F_HELD_BAND + f / CELLS * BANDS + band_of(f % CELLS);
    }
    if (f >= F_HELD_BAND) return F_HELD + (f - F_HELD_BAND) / BANDS;
    if (f >= F_LINE_BAND && f < F_HALF_LINE) return F_LINE + (f - F_LINE_BAND) / BANDS;
    if (f >= F_PAIR_BAND && f < F_LINE) return F_PAIR + (f - F_PAIR_BAND) / BANDS;
    return NONE;
}

typedef struct { uint16_t feature; int16_t value; } Term;
_Static_assert(FEATURES < 1 << 16, "a feature's number fits a Term");
enum { MOST_TERMS = F_HELD_CELL + 2 * TILES + 1 };

/* Lists the features in `terms`, or if that is null adds them up. */
typedef struct { const int *weights; int64_t sum; Term *terms; int count; } Reading;

INLINE void note(Reading *r, int feature, int value) {
    if (!r->terms) r->sum += (int64_t)r->weights[feature] * value;
    else if (value) r->terms[r->count++] = (Term){(uint16_t)feature, (int16_t)value};
}

INLINE int clipped(int64_t value, int most) {
    return value > most ? most : value < -most ? -most : (int)value;
}

INLINE int shared_cells(Cells a, Cells b) { return cells_count(cells_intersection(a, b)); }

#if BOARD == GRID
static const int AXIS[AXES] = {UP, RIGHT, UP + 1, UP - 1};

INLINE Cells band_cells(int band) { return rank_cells[band]; }

/* The cells whose neighbour along the axis is one of these. */
INLINE Cells behind(Cells cells, int axis) { return stepped(cells, opposite(AXIS[axis])); }

/* Runs of empty cells that no run crosses, wholly or in part, and runs of four. `along` and
 * `across` have the first cells of the runs of two. */
INLINE void read_pockets(Reading *r, int axis, Cells empty, Cells along, Cells across) {
    Cells hemmed = cells_difference(empty, cells_union(across, stepped(across, AXIS[!axis])));
    Cells next = behind(hemmed, axis), pairs = cells_intersection(hemmed, next);
    note(r, F_POCKET + 4 * axis, cells_count(pairs));
    note(r, F_POCKET + 4 * axis + 1, shared_cells(pairs, behind(pairs, axis)));
    note(r, F_POCKET + 4 * axis + 2, shared_cells(along, behind(behind(along, axis), axis)));
    note(r, F_POCKET + 4 * axis + 3, shared_cells(along, cells_union(hemmed, next)));
}

INLINE void read_empty_runs(Reading *r, Cells empty) {
    Cells two[2];
    IF_SMALL_UNROLLED for (int axis = 0; axis < 2; axis++) {
        two[axis] = cells_intersection(empty, behind(empty, axis));
        note(r, F_EMPTY_RUN + 2 * axis, cells_count(two[axis]));
        note(r, F_EMPTY_RUN + 2 * axis + 1, shared_cells(two[axis], behind(two[axis], axis)));
    }
    note(r, F_EMPTY_RUN + 4, shared_cells(two[0], behind(two[0], 1)));
    IF_SMALL_UNROLLED for (int axis = 0; axis < POCKET_AXES; axis++)
        read_pockets(r, axis, empty, two[axis], two[!axis]);
}

/* Tiles that match the one above them. */
INLINE void read_links(Reading *r, const State *s, const Cells *held, Cells empty) {
    Cells links = {{0}};
    for (int digit = 0; digit < DIGITS; digit++) {
        Cells above = behind(s->table.board.accepts[CONTACT[0].other][digit], 0);
        links = cells_union(links, cells_intersection(s->table.board.accepts[0][digit], above));
    }
    Cells room = cells_union(stepped(empty, UP), behind(behind(empty, 0), 0));
    IF_SMALL_UNROLLED for (int a = 0; a < TEAMS; a++)
        IF_SMALL_UNROLLED for (int b = 0; b < TEAMS; b++) {
            Cells pairs = cells_intersection(held[a], behind(held[b], 0));
            pairs = cells_intersection(pairs, links);
            note(r, F_LINK + a * TEAMS + b, cells_count(pairs));
            if (a == b) note(r, F_OPEN_LINK + a, shared_cells(pairs, room));
        }
}

/* Of four cells in a row: the empty one where a side holds the other three, whether the mover can
 * reach one or two such gaps, and how often the side holds two and the others are empty. */
INLINE void read_lines(Reading *r, int side, Cells own, Cells empty, Cells reach) {
    Cells gaps = {{0}}, open = cells_union(own, empty);
    int halves = 0;
    IF_SMALL_UNROLLED for (int axis = 0; axis < AXES; axis++) {
        Cells a = own, b = behind(a, axis), c = behind(b, axis), d = behind(c, axis);
        Cells room = cells_intersection(open, behind(open, axis));
        room = cells_intersection(room, behind(behind(room, axis), axis));
        Cells near = cells_intersection(a, b), far = cells_intersection(c, d);
        Cells some_near = cells_union(a, b), some_far = cells_union(c, d);
        Cells two = cells_union(cells_union(near, far), cells_intersection(some_near, some_far));
        halves += shared_cells(two, room);
        Cells three = cells_union(cells_intersection(near, some_far),
                                  cells_intersection(far, some_near));
        three = cells_intersection(three, room);
        three = cells_union(three, stepped(three, AXIS[axis]));
        gaps = cells_union(gaps, three);
        gaps = cells_union(gaps, stepped(stepped(three, AXIS[axis]), AXIS[axis]));
    }
    note(r, F_HALF_LINE + side, halves);
    gaps = cells_intersection(gaps, empty);
    if (!cells_count(gaps)) return;
    int ready = shared_cells(gaps, reach);
    note(r, F_LINE_REACH + 2 * side, ready > 0);
    note(r, F_LINE_REACH + 2 * side + 1, ready > 1);
    for (int band = 0; band < BANDS; band++)
        note(r, F_LINE_BAND + side * BANDS + band, shared_cells(gaps, band_cells(band)));
}

/* Tiles side by side or one cell apart, by their owners and the axis, and runs of empty cells. */
INLINE void read_shapes(Reading *r, const State *s, const Cells *held, Cells reach) {
    Cells empty = cells_difference(ALL_CELLS, s->table.occupied);
    read_empty_runs(r, empty);
    if (PORTS) read_links(r, s, held, empty);
    for (int side = 0; side < LINE_SIDES; side++) read_lines(r, side, held[side], empty, reach);
    IF_SMALL_UNROLLED for (int axis = 0; axis < AXES; axis++)
        IF_SMALL_UNROLLED for (int b = 0; b < TEAMS; b++) {
            Cells near = behind(held[b], axis), far = behind(cells_intersection(near, empty), axis);
            note(r, F_GAP + b * AXES + axis, shared_cells(held[b], far));
            IF_SMALL_UNROLLED for (int a = 0; a < TEAMS; a++) {
                Cells pairs = cells_intersection(held[a], near);
                if (axis) note(r, F_PAIR + (axis * TEAMS + a) * TEAMS + b, cells_count(pairs));
                else IF_SMALL_UNROLLED for (int band = 0; band < BANDS - 1; band++)
                    note(r, F_PAIR_BAND + (a * TEAMS + b) * BANDS + band,
                         shared_cells(pairs, band_cells(band)));
            }
        }
}
#else
INLINE Cells band_cells(int band) { return ALL_CELLS; }

INLINE void read_shapes(Reading *r, const State *s, const Cells *held, Cells reach) {
    for (int a = 0; a < TEAMS; a++)
        for (int b = a; b < TEAMS; b++) {
            int pairs = 0;
            EACH(cell, held[a]) pairs += shared_cells(p_beside(s, cell), held[b]);
            note(r, F_PAIR + a * TEAMS + b, smaller(pairs, LARGEST_VALUE));
        }
}
#endif

/* What the mover can do: how many moves, of which kinds, and onto which cells, which it gives. */
INLINE Cells read_choices(Reading *r, const Moves *moves, const Cells *held) {
    int total = moves->total, bit = highest_bit((Word)total);
    note(r, F_CHOICES, smaller(total, LARGEST_VALUE));
    int half_octaves = bit ? 2 * bit - 1 + (total >> (bit - 1) & 1) : 0;
    note(r, F_CHOICE_STEP + smaller(half_octaves, CHOICE_STEPS - 1), 1);
    Cells reach = {{0}};
    for (int group = 0, kind = NONE; group < moves->groups; group++) {
        int own = KINDS == 1 ? 0 : moves->heads[group][0];
        Word any = 0;
        EACH_WORD(LAST_WORDS) any |= moves->lasts[group][i];
        if (KINDS > 1 && own > kind && any) note(r, F_KIND + (kind = own), 1);
        if (PICK_COUNT[own] && PICK_TYPE[own][larger(PICK_COUNT[own] - 1, 0)] == TYPE_CELL)
            EACH_WORD(smaller(CELL_WORDS, LAST_WORDS)) reach.w[i] |= moves->lasts[group][i];
    }
    IF_SMALL_UNROLLED for (int side = 0; side < TEAMS; side++) {
        note(r, F_REACH_TILES + side, shared_cells(reach, held[side]));
#if BOARD == GRID
        note(r, F_REACH_BESIDE + side, shared_cells(reach, beside_any(held[side])));
#endif
    }
    IF_SMALL_UNROLLED for (int band = 0; band < BANDS; band++) {
        int count = shared_cells(reach, band_cells(band));
        note(r, F_REACH_BAND + band, count);
        note(r, F_REACH_ANY + band, count > 0);
    }
    return reach;
}

INLINE void read_tiles(Reading *r, const State *s, const Cells *held) {
    note(r, F_MATERIAL, cells_count(held[0]) - (TEAMS > 1 ? cells_count(held[TEAMS - 1]) : 0));
    IF_SMALL_UNROLLED for (int side = 0; side < TEAMS; side++)
        if (HAS_EDGE) EACH(cell, held[side]) note(r, F_HELD_CELL + side * CELLS + cell, 1);
        else note(r, F_HELD + side, cells_count(held[side]));
    for (int zone = 0; zone < ZONES; zone++)
        note(r, F_ZONE + zone, tiles_count(p_contents(s, zone)));
    if (!FACES) return;
    Tiles in_play = tiles_difference(EVERY_TILE, p_contents(s, BOX));
    EACH(tile, in_play) {
        int cell = p_cell_of(s, tile);
        int spot = cell == NONE ? BANDS + s->table.zone_of[tile] : band_of(cell);
        note(r, F_TILE_SPOT + TILE_CLASS[tile] * SPOTS + spot, 1);
    }
}

#define VARIABLE(number, value) note(r, F_VARIABLE + (number), clipped(value, LARGEST_VALUE))

INLINE void read_position(Reading *r, const State *s, const Moves *moves, int stage) {
    note(r, F_BIAS, 1);
    if (SCORED) note(r, F_MARGIN, clipped(margin(s, 0), LARGEST_VALUE));
    READ_VARIABLES
    if (stage == BETWEEN_ROUNDS) {
        note(r, F_ROUND_WINNER, s->outcome == DRAW ? 0 : few_contains(p_winners(s), 0) ? 1 : -1);
        return;
    }
    Cells held[TEAMS] = {0};
    for (int seat = 0; seat < PLAYERS; seat++)
        held[seat % TEAMS] = cells_union(held[seat % TEAMS], p_held(s, seat));
    if (TEAMS == 1) held[0] = p_occupied(s);
    Cells reach = read_choices(r, moves, held);
    read_tiles(r, s, held);
    read_shapes(r, s, held, reach);
}

/* For the first side, in a game that is not over. */
OUTLINE int evaluate(const Evaluation *e, const State *s, const Moves *moves, int stage) {
    Reading r = {e->weights[stage]};
    read_position(&r, s, moves, stage);
    return clipped(r.sum / (WEIGHT_UNIT / SCORE_UNIT), LARGEST_GUESS);
}

/* The expected result that a score stands for, from 0 to FULL_REWARD. */
static int expected_result(int score) {
    int steps = sizeof LOGISTIC / sizeof *LOGISTIC - 1, width = SCORE_UNIT / LOGISTIC_STEPS;
    int size = smaller(__builtin_abs(score), steps * width - 1), at = size / width;
    int result = LOGISTIC[at] + (LOGISTIC[at + 1] - LOGISTIC[at]) * (size % width) / width;
    return score < 0 ? FULL_REWARD - result : result;
}
