/* Whether a goal can be forced within so many moves: a depth-first search that only ever proves.
 *
 * With two sides, goal n is that side n wins. With one, goal 0 is a win and goal 1 a win or a draw.
 * Whoever has the goal is the attacker. A barrier is a move that cannot be followed: it faults,
 * picks an unseen tile, or leads to a deal by chance. It counts against the attacker, which keeps
 * wins true; in a `hopeful` search it counts for the attacker, which keeps the lack of one true. */

enum { NO_BARRIER, NEXT_DEAL, BLIND_PICK, FAULTY_MOVE };
/* A longer list of moves is sorted only this far. */
enum { SORTED = 256, MOVE_CODES = 1 << 14, MOST_MERIT = 1 << 20 };
enum { ANSWER_MERIT = 65536, REPLY_MERIT = 16384, LEARN = 256, SURVEY_DEPTH = 4 };

typedef struct { int merit; uint16_t code, index; } Candidate;
typedef struct {
    State state;
    Hash hash;
    bool met_again;
    int last_code;
    Candidate candidates[SORTED];
    Moves moves;
} Frame;

/* A search goes no deeper than its frames and the C stack allow. */
enum { FRAMES_FIT = (32 << 20) / sizeof(Frame) };
enum { DEEPEST = FRAMES_FIT > 1000 ? 1000 : FRAMES_FIT < 3 ? 3 : FRAMES_FIT };

/* The two structs that native/prover.py shares. `path` leads from the deal to the position. */
typedef struct { int64_t goal, hopeful, depth, budget, deep, wants_move, steps; } Query;
typedef struct {
    int64_t won, safe, move, move_count, side, outcome, low, high;
    int64_t spent, looped, barrier, fault, site, barrier_kind;
} Reply;

typedef struct {
    Trouble trouble;
    Reply *reply;
    ProofTable table;
    const volatile int *stop, *late;
    int64_t spent, limit;
    int goal, round, move;
    bool hopeful, deep, careful, halted, assumes, mistaken;
    /* By side: how well each move has done, and the last good answer to each. */
    int history[2][MOVE_CODES];
    uint16_t answers[2][MOVE_CODES];
    Frame deal, frames[DEEPEST + 1];
} Prover;

#define UNKNOWN ((Bounds){NEVER, 0})
#define REACHED ((Bounds){0, 0})
#define MISSED ((Bounds){NEVER, NEVER})

INLINE int side_to_move(const State *s) { return p_me(s) % SIDES_IN_PLAY; }
INLINE bool attacks(const Prover *p, const State *s) {
    return SIDES_IN_PLAY == 1 || side_to_move(s) == p->goal;
}

INLINE Bounds final_bounds(const Prover *p, const State *s) {
    if (SIDES_IN_PLAY == 1 && p->goal) return s->outcome != LOSS ? REACHED : MISSED;
    return s->outcome == WIN && few_contains(s->winners, p->goal) ? REACHED : MISSED;
}

INLINE Bounds a_move_earlier(Bounds b) {
    if (b.won != NEVER) return (Bounds){b.won + 1, 0};
    return (Bounds){NEVER, b.safe + (b.safe < ASSUMED - 1)};
}

INLINE Hash table_key(const Prover *p, Hash hash) { return (Hash){hash.low, hash.high + p->hopeful}; }

INLINE Bounds bounds_in(const Prover *p, const Proof *proof) {
    if (!proof) return UNKNOWN;
    int goal = p->goal;
    if (SIDES_IN_PLAY == 2 && !p->hopeful && proof->won[!goal] != NEVER) return MISSED;
    return (Bounds){proof->won[goal], proof->assumed[goal] ? ASSUMED : proof->safe[goal]};
}

INLINE bool settles(Bounds b, int depth) { return b.won <= depth || b.safe >= depth; }
INLINE bool suits(bool attacker, Bounds b, int depth) {
    return attacker ? b.won <= depth : b.safe >= depth;
}

INLINE int move_code(Choice choice) {
    Word code = (Word)choice.kind + 1;
    UNROLLED for (int slot = 0; slot < MOST_PICKS; slot++)
        code = (code << 10) + (code >> 50) + (slot < PICK_COUNT[choice.kind] ? choice.picks[slot] : 0);
    return (int)(code * GAMMA >> 32) % MOVE_CODES & (MOVE_CODES - 1);
}

static bool picks_blind(const State *s, Choice choice) {
    for (int n = 0; n < PICK_COUNT[choice.kind]; n++) {
        int type = PICK_TYPE[choice.kind][n], picked = pick_of(choice, n);
        if (type != TYPE_TILE && type != TYPE_POSE) continue;
        if (tiles_contains(unseen_by(s, p_me(s)), type == TYPE_POSE ? p_tile_of(s, picked) : picked))
            return true;
    }
    return false;
}

OUTLINE void list_in(Frame *frame, int status) { until_a_choice(&frame->state, &frame->moves, status); }

/* At the horizon, the next moves are listed only if having none could decide the game. */
OUTLINE void play_in(Frame *frame, Choice choice, bool horizon) {
    int status = make_move(&frame->state, choice);
    if (status != GO_ON || !horizon || STUCK_DECIDES) list_in(frame, status);
}

/* setjmp is slow on some systems, so this is used only once some move has faulted. */
OUTLINE bool play_carefully(Frame *frame, Choice choice, bool horizon) {
    if (setjmp(trap.escape)) return false;
    play_in(frame, choice, horizon);
    return true;
}

OUTLINE Bounds meet_barrier(Prover *p, int barrier, Choice choice) {
    if (barrier > p->reply->barrier) {
        p->reply->barrier = barrier, p->reply->barrier_kind = choice.kind;
        p->reply->fault = trap.fault, p->reply->site = trap.site;
    }
    return p->hopeful ? REACHED : MISSED;
}

/* Makes the move in the next frame. Says whether play goes on there, and if not gives `end`. */
INLINE bool goes_on_after(Prover *p, Frame *frame, Choice choice, bool horizon, Bounds *end) {
    Frame *next = frame + 1;
    int barrier = NO_BARRIER;
    p->spent++;
    next->state = frame->state;
    if (HAS_UNSEEN_TILES && picks_blind(&frame->state, choice)) barrier = BLIND_PICK;
    else if (!p->careful) play_in(next, choice, horizon);
    else if (!play_carefully(next, choice, horizon)) barrier = FAULTY_MOVE;
    if (DEALS_BAR && next->state.round != p->round) barrier = NEXT_DEAL;
    if (UNLIKELY(barrier)) *end = meet_barrier(p, barrier, choice);
    else if (next->state.over) *end = final_bounds(p, &next->state);
    else return true;
    return false;
}

INLINE bool must_halt(Prover *p) { return p->halted |= p->spent >= p->limit || *p->stop || *p->late; }

INLINE void hash_next(Frame *frame) {
    frame[1].hash = hash_after(&frame->state, frame->hash, &frame[1].state);
}

/* Tries only the kinds of move that can end the game. With one move to go, that is all it takes. */
INLINE Bounds search_endings(Prover *p, Frame *frame, bool attacker) {
    const Moves *moves = &frame->moves;
    Bounds all = attacker ? MISSED : REACHED, horizon = {NEVER, 1};
    for (int group = 0; group < moves->groups; group++) {
        int end = group + 1 < moves->groups ? moves->before[group + 1] : moves->total;
        if (end == moves->before[group]) continue;
        if (!DECIDES[moves->heads[group][0]]) {
            all = horizon;
            continue;
        }
        for (int index = moves->before[group]; index < end; index++) {
            Bounds b;
            if (must_halt(p)) return UNKNOWN;
            if (goes_on_after(p, frame, nth_choice(moves, index), true, &b)) all = horizon;
            else if (suits(attacker, b = a_move_earlier(b), 1)) return p->move = index, b;
        }
    }
    return all.won == NEVER ? all : a_move_earlier(all);
}

/* Gives each candidate the merit that it has earned elsewhere. */
INLINE int list_candidates(const Prover *p, Frame *frame, int best) {
    int side = side_to_move(&frame->state), count = smaller(frame->moves.total, SORTED);
    int answer = p->answers[side][frame->last_code];
    for (int index = 0; index < count; index++) {
        int code = move_code(nth_choice(&frame->moves, index));
        int merit = p->history[side][code] + (code == answer) * ANSWER_MERIT;
        merit += (code + 1 == best) * (4 * MOST_MERIT);
        frame->candidates[index] = (Candidate){merit, (uint16_t)code, (uint16_t)index};
    }
    return count;
}

INLINE void bring_best_to(Candidate *candidates, int at, int count) {
    int best = at;
    for (int i = at + 1; i < count; i++) best = candidates[i].merit > candidates[best].merit ? i : best;
    Candidate kept = candidates[at];
    candidates[at] = candidates[best], candidates[best] = kept;
}

/* Makes each move from `first` on, to favour those that leave the other side few replies.
 * Returns one that is already known to suit the mover, or else NONE. */
static int survey(Prover *p, Frame *frame, int first, int count, int depth) {
    bool attacker = attacks(p, &frame->state);
    for (int at = first; at < count && !must_halt(p); at++) {
        Candidate *each = &frame->candidates[at];
        Bounds b;
        if (goes_on_after(p, frame, nth_choice(&frame->moves, each->index), false, &b)) {
            hash_next(frame);
            b = bounds_in(p, find_proof(&p->table, table_key(p, frame[1].hash)));
            if (attacks(p, &frame[1].state) != attacker)
                each->merit -= REPLY_MERIT * smaller(frame[1].moves.total, SORTED);
        }
        b = a_move_earlier(b);
        if (suits(attacker, b, depth)) return at;
        if (settles(b, depth)) each->merit = -4 * MOST_MERIT;
    }
    return NONE;
}

INLINE void adjust(int *merit, int by) { *merit += by - (int)((int64_t)*merit * (by < 0 ? -by : by) / MOST_MERIT); }

INLINE void learn(Prover *p, const Frame *frame, int at, int64_t cost) {
    int side = side_to_move(&frame->state), size = highest_bit((Word)cost + 1) + 1;
    int by = LEARN * size * size, code = frame->candidates[at].code;
    adjust(&p->history[side][code], by);
    for (int i = 0; i < at; i++) adjust(&p->history[side][frame->candidates[i].code], -by);
    p->answers[side][frame->last_code] = (uint16_t)code;
}

static Bounds search(Prover *p, Frame *frame, int depth, bool wants_move);

INLINE Bounds search_moves(Prover *p, Frame *frame, int depth, int *best) {
    bool attacker = attacks(p, &frame->state);
    int count = list_candidates(p, frame, *best), hinted = *best != 0, known = NONE;
    int64_t before = p->spent;
    Bounds all = attacker ? MISSED : REACHED;
    for (int at = 0; at < frame->moves.total; at++) {
        if (at == hinted && depth >= SURVEY_DEPTH && count > at + 1 &&
            (known = survey(p, frame, at, count, depth)) != NONE)
            frame->candidates[known].merit = 8 * MOST_MERIT;
        if (must_halt(p)) return UNKNOWN;
        if (at < count && (at < 8 || depth > 3)) bring_best_to(frame->candidates, at, count);
        int index = at < count ? frame->candidates[at].index : at;
        Bounds b;
        if (goes_on_after(p, frame, nth_choice(&frame->moves, index), depth == 1, &b)) {
            frame[1].last_code = at < count ? frame->candidates[at].code : 0;
            b = depth == 1 ? UNKNOWN : search(p, frame + 1, depth - 1, false);
            if (p->halted) return UNKNOWN;
        }
        b = a_move_earlier(b);
        if (suits(attacker, b, depth)) {
            if (at < count) learn(p, frame, at, p->spent - before), *best = frame->candidates[at].code + 1;
            return p->move = index, b;
        }
        all = attacker ? (Bounds){NEVER, smaller(all.safe, b.safe)} : (Bounds){larger(all.won, b.won), 0};
    }
    return all;
}

/* A game that goes round in a circle reaches no goal. What follows from that is ASSUMED, and holds
 * if the position that was met again turns out to have no way to the goal either. */
OUTLINE bool is_met_again(Prover *p, Frame *frame) {
    for (Frame *earlier = p->frames; earlier < frame; earlier++)
        if (same_hash(earlier->hash, frame->hash)) return p->assumes = earlier->met_again = true;
    return false;
}

/* Unless it is halted, the result settles the question for this depth. */
static Bounds search(Prover *p, Frame *frame, int depth, bool wants_move) {
    bool attacker = attacks(p, &frame->state);
    int best = 0, goal = p->goal;
    if (!ALL_DECIDE) {
        Bounds b = search_endings(p, frame, attacker);
        if (p->halted || (settles(b, depth) && (!wants_move || p->move != NONE))) return b;
    }
    if (ALL_DECIDE && depth == 1 && !wants_move) return search_moves(p, frame, depth, &best);
    if (frame > p->frames) hash_next(frame - 1);
    Hash key = table_key(p, frame->hash);
    Proof *proof = find_proof(&p->table, key);
    Bounds b = bounds_in(p, proof);
    if (settles(b, depth) && !wants_move) return b.won <= depth ? b : (Bounds){NEVER, b.safe};
    if (p->deep && is_met_again(p, frame)) return (Bounds){NEVER, ASSUMED};

    int64_t before = p->spent;
    best = proof ? proof->best[goal] : 0;
    frame->met_again = false;
    b = search_moves(p, frame, depth, &best);
    p->mistaken |= frame->met_again && b.safe < ASSUMED;
    if (p->halted) return UNKNOWN;
    proof = keep_proof(&p->table, key, p->spent - before);
    proof->best[goal] = (uint16_t)best;
    proof->won[goal] = (int16_t)smaller(proof->won[goal], b.won);
    if (b.safe == ASSUMED) proof->assumed[goal] = true;
    else if (b.safe == NEVER || !p->assumes) proof->safe[goal] = (int16_t)larger(proof->safe[goal], b.safe);
    return b;
}

/* After a fault, the search starts again with care. The table has kept what was proved. */
OUTLINE Bounds search_despite_faults(Prover *p, int depth, bool wants_move) {
    if (setjmp(trap.escape)) {
        p->careful = true;
        if (p->assumes) settle_assumptions(&p->table, false);
    }
    p->assumes = p->mistaken = false;
    Bounds b = search(p, p->frames, depth, wants_move);
    if (!p->assumes) return b;
    bool hold = !p->mistaken && !p->halted;
    settle_assumptions(&p->table, hold);
    p->reply->looped = true;
    return b.won != NEVER || b.safe == NEVER ? b : hold && b.safe == ASSUMED ? MISSED : UNKNOWN;
}

/* Memory for the prover, then for `buckets` buckets of its table, which start on a cache line. */
EXPORT size_t tw_prover_size(Word buckets) { return sizeof(Prover) + (buckets + 1) * sizeof(Bucket); }

EXPORT int tw_deal(Prover *p, Word buckets, Word seed, Word game) {
    p->table.buckets = (Bucket *)(((uintptr_t)(p + 1) / sizeof(Bucket) + 1) * sizeof(Bucket));
    p->table.most = buckets;
    clear_proofs(&p->table);
    __builtin_memset(p->history, 0, sizeof p->history);
    __builtin_memset(p->answers, 0, sizeof p->answers);
    p->careful = false;
    CATCH_FAULTS(p)
    list_in(&p->deal, start_game(&p->deal.state, seed, game));
    p->round = p->deal.state.round;
    return 0;
}

/* Puts the position at the end of the path in the first frame, unless play stops on the way. */
static bool follow(Prover *p, const int *path, int steps, Bounds *end) {
    bool careful = p->careful, goes_on = !p->deal.state.over;
    p->frames[0] = p->deal;
    p->careful = true;
    *end = final_bounds(p, &p->deal.state);
    for (int step = 0; step < steps && goes_on; step++) {
        goes_on = goes_on_after(p, p->frames, nth_choice(&p->frames->moves, path[step]), false, end);
        p->frames[0] = p->frames[1];
    }
    p->careful = careful;
    return goes_on;
}

/* `reply` is kept from one query to the next: the effort and the barriers add up in it. */
EXPORT void tw_prove(Prover *p, const Query *query, const int *path, Reply *reply,
                     const volatile int *stop, const volatile int *late) {
    const State *s = &p->frames->state;
    Bounds b;
    p->reply = reply, p->stop = stop, p->late = late;
    p->goal = (int)query->goal, p->hopeful = query->hopeful, p->deep = query->deep;
    bool goes_on = follow(p, path, (int)query->steps, &b);
    p->spent = 0, p->limit = query->budget, p->halted = false, p->move = NONE;
    if (goes_on) {
        Hash hash = p->frames->hash = position_hash(s);
        if (query->depth) b = search_despite_faults(p, (int)query->depth, query->wants_move);
        if (!query->depth || p->halted) b = bounds_in(p, find_proof(&p->table, table_key(p, hash)));
        reply->low = (int64_t)hash.low, reply->high = (int64_t)hash.high;
    }
    bool found = goes_on && !p->halted && suits(attacks(p, s), b, (int)query->depth);
    reply->won = b.won, reply->safe = b.safe, reply->move = found ? p->move : NONE;
    reply->move_count = goes_on ? p->frames->moves.total : 0;
    reply->side = side_to_move(s);
    reply->outcome = s->over && !(DEALS_BAR && s->round != p->round) ? s->outcome : NO_OUTCOME;
    reply->spent += p->spent;
}

EXPORT int tw_deepest(void) { return DEEPEST; }
