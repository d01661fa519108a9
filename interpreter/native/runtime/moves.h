/* A list of moves, kept in groups: a kind of move, its earlier picks, and the set of last picks. */

typedef struct { int kind, picks[MOST_PICKS]; } Choice;

enum { LANES = 16, FEW_GROUPS = 4, MANY_GROUPS = 2048, LONG_LIST = 1 << 17 };

/* The first `count` moves, if they were only counted: see lays.h. */
#define COUNTS_LAYS (USES_LAYS_BY_END || USES_LAYS_BY_TILE)
enum { MOST_ENDS = 4 };
typedef struct {
    int count, kind;
    int ends, cell[MOST_ENDS]; /* no ends, if they were counted by tile */
    Word poses[MOST_ENDS];     /* those of the hand that agree with each end */
    Cells cells;               /* those on offer to each tile */
} Lays;

typedef struct {
    int groups, total;
#if COUNTS_LAYS
    Lays lays;
#endif
    int before[MOST_GROUPS + 1 + LANES]; /* how many moves come before each group */
    Small heads[MOST_GROUPS + 1][MOST_PICKS]; /* the kind, then the earlier picks */
    Word lasts[MOST_GROUPS + 1][LAST_WORDS];
} Moves;

/* Only a sieved or counted hand gives so few groups reliably enough to be worth asking. */
INLINE bool is_short(size_t groups) {
    if (MOST_GROUPS <= FEW_GROUPS) return true;
    return (USES_MAY_FIT || COUNTS_LAYS) && __builtin_expect(groups <= FEW_GROUPS, 1);
}

INLINE void open_list(Moves *moves) {
#if COUNTS_LAYS
    moves->lays.count = 0;
#endif
}

/* Keeping an empty group costs less than asking whether it is empty. */
INLINE void offer(Moves *moves, size_t *groups, int *total, const Word *last, int words) {
    int count = 0;
    Word *kept = moves->lasts[*groups], later = 0;
    EACH_WORD(words) count += bit_count(last[i]), later |= i ? last[i] : 0;
    /* nth_choice reads no further than the move, so random play can leave out the last zeros. */
    EACH_WORD(RANDOM_PLAY && __builtin_constant_p(later) && !later ? 1 : words) kept[i] = last[i];
    if (!RANDOM_PLAY) __builtin_memset(kept + words, 0, (LAST_WORDS - words) * sizeof(Word));
    moves->before[*groups] = *total;
    *total += count;
    ++*groups;
}

INLINE void close_list(Moves *moves, size_t groups, int total) {
    moves->groups = (int)groups;
    moves->total = total;
    /* No move is so far on, so a search for a group ends among these. */
    typedef int Four __attribute__((vector_size(16), aligned(4), may_alias));
    UNROLLED for (int i = 0; i < LANES && MOST_GROUPS > 1; i += 4)
        if (!i || !is_short(groups)) *(Four *)(moves->before + groups + i) = (Four){0} + INT32_MAX;
}

/* For each pass of a loop over the moves, of which there can be a thousand million. */
INLINE void heed_long_list(const Moves *moves) {
    if (MOST_GROUPS * LAST_WORDS * 64 > LONG_LIST && moves->total > LONG_LIST) heed_stop(64);
}

OUTLINE int group_by_halving(const Moves *moves, int index) {
    int low = 0;
    for (int high = moves->groups; high - low > 1;) {
        int middle = (low + high) / 2;
        if (moves->before[middle] <= index) low = middle;
        else high = middle;
    }
    return low;
}

/* How many of the next three places, so far apart, the move has reached. No branch can be guessed
 * wrong, and unlike a vector's, each load can take its number from a store that is still queued. */
INLINE size_t places_reached(const int *before, unsigned index, int apart) {
    size_t reached = 3;
    UNROLLED for (int at = apart; at < 4 * apart; at += apart)
        reached -= at >= MOST_GROUPS || __builtin_sub_overflow(index, (unsigned)before[at], &(unsigned){0});
    return reached;
}

INLINE size_t group_of(const Moves *moves, int index) {
    size_t groups = moves->groups, group = 0;
    if (is_short(groups)) return places_reached(moves->before, index, 1);
    if (MOST_GROUPS > LANES && groups > LANES) {
        if (MOST_GROUPS > MANY_GROUPS && groups > MANY_GROUPS) return group_by_halving(moves, index);
        for (size_t at = LANES; at < groups; at += LANES) group += moves->before[at] <= index;
        group *= LANES;
    }
    group += 4 * places_reached(moves->before + group, index, 4);
    return group + places_reached(moves->before + group, index, 1);
}

/* The last pick comes first in `picks`. */
INLINE Choice nth_choice(const Moves *moves, int index) {
    heed_long_list(moves);
    size_t group = group_of(moves, index);
    Choice choice = {moves->heads[group][0], {0}};
    UNROLLED for (int i = 1; i < MOST_PICKS; i++) choice.picks[i] = moves->heads[group][i];
    choice.picks[0] = nth_member(moves->lasts[group], LAST_WORDS, index - moves->before[group]);
    return choice;
}

/* Where in `picks` a move of this kind keeps the nth of the picks that the rules declare. */
INLINE int pick_slot(int kind, int n) { return n + 1 == PICK_COUNT[kind] ? 0 : n + 1; }
INLINE int pick_of(Choice choice, int n) { return choice.picks[pick_slot(choice.kind, n)]; }

/* A group is a pick for each member that it can have, and a smaller one repeats its last. */
INLINE bool joins_group(int kind, int n) { return HAS_GROUPS && PLACE_IN_GROUP[kind][n]; }
INLINE bool in_group(int kind, int n) { return joins_group(kind, n) || joins_group(kind, n + 1); }
INLINE bool is_repeat(Choice choice, int n) {
    return joins_group(choice.kind, n) && pick_of(choice, n) == pick_of(choice, n - 1);
}
