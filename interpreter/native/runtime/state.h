/* The state of a game: one struct, copied whole. machine/position.py is its twin.
 * An array with one entry to spare is indexed by its subject + 1, so that NONE needs no test. */

enum { NO_OUTCOME, WIN, DRAW, LOSS };
enum { BOX = 0 };
/* What a block of rules tells the flow of play. */
enum { GO_ON, ROUND_OVER, REFUSED };

/* What each round starts afresh. A field with a KEEPS_ flag is stale while that is off. */
typedef struct {
    Tiles on_board, face_down, shown, contents[ZONES + 1], owned[PLAYERS + 1];
    Cells occupied, held[PLAYERS + 1];
    int moves, passes, quiet_moves, past_size, pile_size[PILES + 1];
    Small cell_of[TILES], zone_of[TILES], pose_of[TILES], owner_of[TILES];
#if SPREAD
    Cells accepting[DIGITS]; /* the cells against which each digit may be laid */
#endif
    Board board;
} Table;

/* A deal that may be refused sets the variables aside: in the state, if they would fill a stack. */
enum { FEW_VARIABLES = sizeof(Variables) <= 4096 };

typedef struct {
    Table table;
    Variables variables;
    Word key;
    Stream chance;
    Few winners;
    int64_t total_moves, fired[RULES + 1];
    int scores[PLAYERS + 1], round, me, next, outcome, reason;
    bool again, over;
    /* The rest is written before it is read, so a new round need not clear it. */
    Small tile_at[CELLS + 1], piles[PILES + 1][TILES];
    Word past[REMEMBERED_TURNS];
    Layout layout;
    Variables spare[USES_REDEAL && !FEW_VARIABLES];
#if NUMBERS_GIVEN
    const Word *given; /* the rules' numbers and tables: see constants.py */
#endif
#if METERED
    int64_t *meter; /* see meters.py */
#endif
} State;

#if TIMED
/* The compiler may move no work across these, so each line is charged for its own. */
#define AT_WORK(line) ({ __asm__ volatile("" ::: "memory"); *(volatile int64_t *)s->meter = line; \
                         __asm__ volatile("" ::: "memory"); })
#define FINISH(value) __asm__ volatile("" : "+m"(value))
#else
#define AT_WORK(line)
#endif

static Table empty_table;

INLINE int owner_of(const State *s, int tile) {
    return FIXED_OWNERS ? FIRST_OWNER[tile] : s->table.owner_of[tile];
}

/* The compiler often knows a zone's range, as it does for `me.hand`, but will not search a table. */
INLINE int pile_of(int zone) {
    return PILES && zone >= FIRST_PILE && zone <= LAST_PILE ? PILE_OF[zone + 1] : 0;
}

INLINE bool is_face_down(const State *s, int tile) {
    return USES_FACE_DOWN && tiles_contains(s->table.face_down, tile);
}

/* A domino on two cells is read from the half on this one. */
INLINE int digit_at(const State *s, int cell, int port) {
    if (SPREAD) port ^= cell != s->table.cell_of[s->tile_at[cell]];
    return FACE[s->table.pose_of[s->tile_at[cell]]][port];
}

/* The digits that may be laid against this port of a laid tile. */
INLINE uint32_t accepted(const State *s, int cell, int port) {
    return is_face_down(s, s->tile_at[cell]) ? 0 : ACCEPTS[digit_at(s, cell, port)];
}

/* The poses of a domino that cannot meet this port of a laid tile with `own`. They fit one word. */
INLINE Word poses_refused(const State *s, int pose, int port, int own) {
    if (is_face_down(s, (unsigned)pose / WAYS)) return ~(Word)0;
    if (MATCHES_EQUAL) return ~WITH_DIGIT[own * DIGITS + FACE[pose][port]].w[0];
    Word poses = 0;
    Few digits = {{ACCEPTS[FACE[pose][port]]}};
    EACH(digit, digits) poses |= WITH_DIGIT[own * DIGITS + digit].w[0];
    return ~poses;
}

INLINE bool shows_digits(const State *s, int cell) {
    return cells_has(&s->table.occupied, cell) && !is_face_down(s, s->tile_at[cell]);
}
