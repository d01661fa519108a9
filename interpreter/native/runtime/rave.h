/* The search of `strong` for games that random playouts judge better than what it has learnt, as
 * when they turn on long chains.
 *
 * It is Monte Carlo tree search with rapid action value estimation (Gelly and Silver, 2011). Until
 * a move has had many playouts of its own, it is judged by all in which its side made it later.
 * Where secrets or chance make each playout's moves differ, the tree is its root alone. */

enum {
    CODE_BITS = 14,
    DEEPEST_ARM = HAS_SECRETS || CHANCE_IN_PLAY ? 1 : 64,
    MOST_REPLIES = 1 << 12,
    PLAYOUTS_TO_EXPAND = 4, /* at first; it doubles as each eighth of the largest tree is used */
    EVEN_PRIOR = 16,        /* imagined draws, so that one lucky playout counts for little */
    MOST_LATER = 1024,      /* the later playouts never weigh as more than so many of its own */
    MOVES_A_UNIT = 2,       /* of the budget, as a move at random is cheaper than one weighed */
    ARMS_A_MOVE = 8,        /* that can be compared in the time of one move */
};

typedef struct { int64_t own_total, later_total; int own, later; } Results;
/* A move in the tree. Its `index` is in the list of moves, or at the root a candidate's place. */
typedef struct { Results results; int index, first_reply; uint16_t replies, code; } Arm;

enum { MOST_ARMS = (16 << 20) / sizeof(Arm) };

typedef struct {
    OwnSearch *own;
    State state;
    Moves moves;
    Stream stream;
    int64_t left;
    int round, room, used, playouts, unjudged;
    bool match_went_on;
    /* The playout in hand. Its first `depth` moves are in the tree. */
    int made, depth;
    Arm *path[DEEPEST_ARM + 1];
    struct { uint16_t code, side; } line[HORIZON];
    /* For each code, the playout that last had it and the side that was first to make it there. */
    uint32_t marks[1 << CODE_BITS];
    Arm arms[];
} Rave;

INLINE int arms_for(int budget) {
    return smaller((DEEPEST_ARM > 1 ? budget : 0) + 2 * MOST_REPLIES, MOST_ARMS);
}

/* It follows the game's own search, in the place of that one's table. */
INLINE size_t rave_size(int budget) {
    return sizeof(OwnSearch) + sizeof(Rave) + sizeof(Arm) * arms_for(budget);
}

/* The kind is mixed in again, as a move's code alone confuses it with the first pick. */
INLINE uint16_t short_code(const State *s, Choice choice) {
    uint32_t code = move_code(s, choice) + (uint32_t)choice.kind * 0x85EBCA6Bu;
    return (uint16_t)(code >> (32 - CODE_BITS));
}

INLINE void add_reply(Rave *r, Arm *arm, int index, uint16_t code) {
    if (!arm->replies++) arm->first_reply = r->used;
    Results prior = {.later_total = EVEN_PRIOR * DRAW_REWARD, .later = EVEN_PRIOR};
    r->arms[r->used++] = (Arm){prior, index, .code = code};
}

INLINE bool may_expand(const Rave *r, const Arm *arm) {
    return arm->results.own >= PLAYOUTS_TO_EXPAND << 8 * r->used / MOST_ARMS &&
           r->moves.total <= smaller(r->room - r->used, MOST_REPLIES);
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

/* The next move of the tree, or null where the playout leaves it. */
INLINE Arm *descend_from(Rave *r, Arm *arm) {
    if (r->depth == DEEPEST_ARM) return NULL;
    if (!arm->replies && may_expand(r, arm))
        for (int i = 0; i < r->moves.total; i++)
            add_reply(r, arm, i, short_code(&r->state, nth_choice(&r->moves, i)));
    if (!arm->replies) return NULL;
    return r->path[++r->depth] = best_reply(r, arm);
}

/* Down the tree, and on at random. Whether the round came to an end. */
static bool play_through(Rave *r, Arm *arm, Choice choice) {
    State *s = &r->state;
    for (;;) {
        r->line[r->made].code = short_code(s, choice);
        r->line[r->made++].side = (uint16_t)side_to_move(s);
        list_after(s, &r->moves, status_after(s, choice));
        if (!goes_on(s, r->round) || r->made == HORIZON) return !goes_on(s, r->round);
        if (arm) arm = descend_from(r, arm);
        choice = nth_choice(&r->moves, arm ? arm->index : below(&r->stream, r->moves.total));
    }
}

/* A fault is reported only if the move is really made. */
OUTLINE bool play_through_safely(Rave *r, Arm *first) {
    Choice choice;
    r->made = r->depth = 0;
    if (!world_for(r->own, first->index, 1) || !choice_in_world(r->own, first->index, &choice))
        return false;
    r->state = *world_of(r->own);
    r->path[++r->depth] = first;
    if (setjmp(trap.escape)) return false;
    return play_through(r, first, choice);
}

static void try_arm(Rave *r, Arm *first) {
    bool ended = play_through_safely(r, first);
    r->left -= r->made + 1;
    /* A move that the guess did not allow loses ground, so that the others get their turn. */
    first->results.later += !r->made;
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

/* The root has the candidates of which nothing is proved. The others go to `proofs`. */
static void start_rave(Rave *r, OwnSearch *own, const Question *q, int places, Ranking *proofs) {
    r->own = own;
    r->stream = stream_for((Word)q->seed, 3);
    __builtin_memset(r->marks, 0, sizeof r->marks);
    r->left = (int64_t)q->budget * MOVES_A_UNIT;
    r->round = p_round(q->state);
    r->room = arms_for(q->budget), r->used = 1;
    r->playouts = r->unjudged = proofs->count = 0;
    r->match_went_on = false;
    *(r->path[0] = r->arms) = (Arm){0};
    bool has_world = world_for(own, 0, places);
    for (int place = 0; place < places; place++) {
        Choice choice;
        bool is_found = has_world && choice_in_world(own, place, &choice);
        if (candidate_at(own, place).proved) rank(proofs, candidate_at(own, place));
        else if (!is_outdone(own, place))
            add_reply(r, r->arms, place, is_found ? short_code(world_of(own), choice) : 0);
    }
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
INLINE Rated rated_arm(const Rave *r, const Arm *arm, bool is_wanted) {
    const Results *of = &arm->results;
    Rated move = {candidate_at(r->own, arm->index).index, NONE, NO_OUTCOME, r->match_went_on};
    if (is_wanted && of->own >= FEWEST_TO_RATE && r->unjudged <= r->playouts / 8)
        move.chance = larger(smaller((int)(of->own_total / of->own), FULL_REWARD - 1), 1);
    return move;
}

/* For a hint, the second half of the budget goes evenly to the moves that are wanted. */
static void search_by_rave(OwnSearch *own, Question *q, Ranking *ranking) {
    int places = find_candidates(own, q, ranking);
    if (!places) return;
    Rave *r = (Rave *)(own + 1);
    Arm *arms = r->arms + 1;
    Ranking proofs;
    start_rave(r, own, q, places, &proofs);
    int listed = smaller(r->arms->replies, MOST_RANKED), wanted = smaller(q->wanted, listed);
    for (int64_t kept = wanted > 1 ? r->left / 2 : 0; r->left > kept && !*q->stop;)
        try_arm(r, best_reply(r, r->arms));
    sort_root(r, listed);
    for (int turn = 0; r->left > 0 && !*q->stop; turn = (turn + 1) % wanted)
        try_arm(r, arms + turn);
    for (int i = ranking->count = 0; i < listed; i++)
        rank(ranking, rated_arm(r, arms + i, i < wanted));
    for (int i = 0; i < proofs.count; i++)
        if (proofs.best[i].proved == LOSS) rank_at(ranking, ranking->count, proofs.best[i]);
        else rank(ranking, proofs.best[i]);
}
