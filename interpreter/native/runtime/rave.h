/* The search of `strong` for games that random playouts judge better than what it has learnt, as
 * when they turn on long chains. There are no secrets, and no chance after the deal.
 *
 * It is Monte Carlo tree search with rapid action value estimation (Gelly and Silver, 2011). Until
 * a move has had many playouts of its own, it is judged by all in which its side made it later. */

enum {
    CODE_BITS = 14,
    DEEPEST_ARM = 64,
    PLAYOUTS_TO_EXPAND = 4, /* at first; it doubles as each eighth of the largest tree is used */
    EVEN_PRIOR = 16,        /* imagined draws, so that one lucky playout counts for little */
    MOST_LATER = 1024,      /* the later playouts never weigh as more than so many of its own */
    MOVES_A_UNIT = 2,       /* of the budget, as a move at random is cheaper than one weighed */
    ARMS_A_MOVE = 8,        /* that can be compared in the time of one move */
};

typedef struct { int64_t own_total, later_total; int own, later; } Results;
/* A move in the tree. `index` is in the list of moves, and the replies lie side by side. */
typedef struct { Results results; int index, first_reply; uint16_t replies, code; } Arm;

enum { MOST_ARMS = (16 << 20) / sizeof(Arm) };

typedef struct {
    State root, state;
    Moves root_moves, moves;
    Stream stream;
    int64_t left;
    int room, used, playouts, unjudged;
    bool match_went_on;
    /* The playout in hand. Its first `depth` moves are in the tree. */
    int made, depth;
    Arm *path[DEEPEST_ARM + 1];
    struct { uint16_t code, side; } line[HORIZON];
    /* For each code, the playout that last had it and the side that was first to make it there. */
    uint32_t marks[1 << CODE_BITS];
    Arm arms[];
} Rave;

INLINE int arms_for(int budget) { return smaller(budget + 2 * MOST_ROOT_MOVES, MOST_ARMS); }
INLINE size_t rave_size(int budget) { return sizeof(Rave) + sizeof(Arm) * arms_for(budget); }

/* The kind is mixed in again, as a move's code alone confuses it with the first pick. */
INLINE uint16_t short_code(const State *s, Choice choice) {
    uint32_t code = move_code(s, choice) + (uint32_t)choice.kind * 0x85EBCA6Bu;
    return (uint16_t)(code >> (32 - CODE_BITS));
}

INLINE void add_reply(Rave *r, Arm *arm, const State *s, const Moves *moves, int index) {
    if (!arm->replies++) arm->first_reply = r->used;
    Results prior = {.later_total = EVEN_PRIOR * DRAW_REWARD, .later = EVEN_PRIOR};
    r->arms[r->used++] = (Arm){prior, index, .code = short_code(s, nth_choice(moves, index))};
}

INLINE bool may_expand(const Rave *r, const Arm *arm) {
    return arm->results.own >= PLAYOUTS_TO_EXPAND << 8 * r->used / MOST_ARMS &&
           r->moves.total <= smaller(r->room - r->used, MOST_ROOT_MOVES);
}

INLINE Arm *best_reply(Rave *r, const Arm *arm) {
    Arm *replies = r->arms + arm->first_reply, *chosen = replies;
    int64_t best = -1;
    for (int left = arm->replies, i = below(&r->stream, left); left--;) {
        const Results *of = &replies[i].results;
        int64_t weight = smaller(1 + of->later / MOST_LATER, 1 << 16);
        int64_t value = (of->own_total * weight + of->later_total) / (of->own * weight + of->later);
        if (value > best) best = value, chosen = replies + i;
        i = i + 1 == arm->replies ? 0 : i + 1;
    }
    r->left -= arm->replies / ARMS_A_MOVE;
    return chosen;
}

/* From the root by `first`, down the tree, and on at random to the end of the round. */
static void play_through(Rave *r, Arm *first) {
    State *s = &r->state;
    const Moves *moves = &r->root_moves;
    *s = r->root;
    for (Arm *arm = first; goes_on(s, p_round(&r->root)) && r->made < HORIZON; moves = &r->moves) {
        if (arm && r->made) {
            if (!arm->replies && may_expand(r, arm))
                for (int i = 0; i < moves->total; i++) add_reply(r, arm, s, moves, i);
            arm = arm->replies && r->depth < DEEPEST_ARM ? best_reply(r, arm) : NULL;
        }
        if (arm) r->path[++r->depth] = arm;
        Choice choice = nth_choice(moves, arm ? arm->index : below(&r->stream, moves->total));
        r->line[r->made].code = short_code(s, choice);
        r->line[r->made++].side = (uint16_t)side_to_move(s);
        list_after(s, &r->moves, status_after(s, choice));
    }
}

/* Whether the round came to an end. A fault is reported only if the move is really made. */
OUTLINE bool play_through_safely(Rave *r, Arm *first) {
    r->made = r->depth = 0;
    if (setjmp(trap.escape)) return false;
    play_through(r, first);
    return !goes_on(&r->state, p_round(&r->root));
}

static void try_arm(Rave *r, Arm *first) {
    bool ended = play_through_safely(r, first);
    r->left -= r->made;
    r->unjudged += !ended;
    r->match_went_on |= ended && !p_over(&r->state);
    uint32_t playout = (uint32_t)++r->playouts * TEAMS;
    for (int at = r->made - 1; at >= 0; at--) {
        uint32_t mark = r->marks[r->line[at].code] = playout + r->line[at].side;
        if (at >= r->depth) continue;
        int reward = ended ? verdict(&r->state, r->line[at].side) : DRAW_REWARD;
        r->path[at + 1]->results.own_total += reward;
        r->path[at + 1]->results.own++;
        Arm *rival = r->arms + r->path[at]->first_reply;
        for (int left = r->path[at]->replies; left--; rival++) {
            bool was_made = r->marks[rival->code] == mark;
            rival->results.later_total += was_made * reward;
            rival->results.later += was_made;
        }
    }
}

static void start_rave(Rave *r, const Question *q, const Candidates *candidates) {
    r->stream = stream_for((Word)q->seed, 3);
    imagine(&r->root, q->state, &r->stream);
    list_after(&r->root, &r->root_moves, GO_ON);
    __builtin_memset(r->marks, 0, sizeof r->marks);
    r->left = (int64_t)q->budget * MOVES_A_UNIT;
    r->room = arms_for(q->budget), r->used = 1;
    r->playouts = r->unjudged = 0;
    r->match_went_on = false;
    *(r->path[0] = r->arms) = (Arm){0};
    for (int i = 0; i < candidates->count; i++)
        add_reply(r, r->arms, &r->root, &r->root_moves, candidates->index[i]);
}

INLINE bool is_more_tried(const Results *one, const Results *other) {
    if (one->own != other->own) return one->own > other->own;
    return one->later_total * 16 / one->later > other->later_total * 16 / other->later;
}

/* Brings the most tried of the root's moves to the front, in order. */
static void sort_root(Rave *r, int count) {
    Arm *arms = r->arms + 1;
    for (int place = 0; place < count; place++)
        for (int i = place + 1; i < r->arms->replies; i++)
            if (is_more_tried(&arms[i].results, &arms[place].results)) {
                Arm kept = arms[place];
                arms[place] = arms[i], arms[i] = kept;
            }
}

/* An estimate is never as sure as a proof. */
INLINE Rated rated_arm(const Rave *r, const Arm *arm) {
    const Results *of = &arm->results;
    if (of->own < FEWEST_TO_RATE || r->unjudged > r->playouts / 8) return (Rated){arm->index, NONE};
    int chance = larger(smaller((int)(of->own_total / of->own), FULL_REWARD - 1), 1);
    return (Rated){arm->index, chance, NO_OUTCOME, r->match_went_on};
}

/* For a hint, the second half of the budget goes evenly to the moves that are wanted. */
static void search_by_rave(Rave *r, const Question *q, const Candidates *candidates,
                           Ranking *ranking) {
    start_rave(r, q, candidates);
    Arm *arms = r->arms + 1;
    int listed = smaller(candidates->count, MOST_RANKED), wanted = smaller(q->wanted, listed);
    for (int64_t kept = wanted > 1 ? r->left / 2 : 0; r->left > kept && !*q->stop;)
        try_arm(r, best_reply(r, r->arms));
    sort_root(r, listed);
    while (r->left > 0 && !*q->stop) {
        Arm *least = arms;
        for (int i = 1; i < wanted; i++)
            if (arms[i].results.own < least->results.own) least = arms + i;
        try_arm(r, least);
    }
    for (int i = ranking->count = 0; i < listed; i++)
        if (i < wanted) rank(ranking, rated_arm(r, arms + i));
        else rank_at(ranking, i, (Rated){arms[i].index, NONE});
}
