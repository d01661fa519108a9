/* The bot `strong`: which search a game gets, and the checks around it. */

typedef struct {
    Tactics tactics;
    Candidates candidates;
    Ranking proofs;
    int64_t search[];
} Strong;

#if OPEN_GAME
/* It depends on the rules alone, so every user of the library can share it. */
static Evaluation learnt;

EXPORT void tw_adopt(const Evaluation *evaluation) {
    static bool done;
    if (!done) learnt = *evaluation;
    done = true;
}

#define own_search_size alphabeta_size
#define own_search(memory, q, ranking) search_openly((AlphaBeta *)(memory), &learnt, q, ranking)
#else
#define own_search_size sampling_size
#define own_search search_by_sampling
#endif

#if HAS_RAVE
/* Whether it won the playoff, which also depends on the rules alone. */
static bool prefers_rave;

EXPORT void tw_prefer(int rave) {
    if (prefers_rave != rave) prefers_rave = rave;
}

#if OPEN_GAME
/* Playouts prove nothing, so alpha-beta first has this part of the budget. */
enum { PROVING_SHARE = 8 };

/* The candidates are the moves of which nothing is proved, unless no more need be known. */
static void find_candidates(Strong *strong, Question *q, Ranking *ranking) {
    const AlphaBeta *ab = (AlphaBeta *)strong->search;
    Question part = *q;
    part.budget = larger(q->budget / PROVING_SHARE, 1);
    q->budget -= part.budget;
    own_search(strong->search, &part, ranking);
    if (ranking->best[ranking->count - 1].proved == WIN) return;
    for (int place = 0; place < ab->root_count; place++) {
        Rated move = rated(ab->roots[place]);
        bool is_no_better = ab->roots[place].is_certain && ranking->best[0].proved;
        if (move.proved) rank(&strong->proofs, move);
        else if (!is_no_better) strong->candidates.index[strong->candidates.count++] = move.index;
    }
}
#else
static void find_candidates(Strong *strong, Question *q, Ranking *ranking) {
    int total = q->moves->total, count = strong->candidates.count = smaller(total, MOST_ROOT_MOVES);
    int first = below(&strong->tactics.stream, total);
    for (int i = 0; i < count; i++)
        strong->candidates.index[i] = (int)((first + (int64_t)i * total / count) % total);
}
#endif

static void ask_rave(Strong *strong, Question *q, Ranking *ranking) {
    strong->candidates.count = strong->proofs.count = 0;
    find_candidates(strong, q, ranking);
    if (!strong->candidates.count) return;
    search_by_rave((Rave *)strong->search, q, &strong->candidates, ranking);
    for (int i = 0; i < strong->proofs.count; i++) {
        Rated move = strong->proofs.best[i];
        if (move.proved == LOSS) rank_at(ranking, ranking->count, move);
        else rank(ranking, move);
    }
}
#else
#define prefers_rave false
#define rave_size(budget) 0
#define ask_rave(...) ((void)0)
#endif

static size_t strong_size(int budget) {
    size_t own = own_search_size(budget), other = rave_size(budget);
    return sizeof(Strong) + (own > other ? own : other);
}

/* Where one move costs as much as so many ordinary ones, a search makes fewer than its budget. */
enum { HUGE_COST = 32 };

/* Gives at least one move. Once told to stop, it soon returns any. */
OUTLINE void ask_search(Strong *strong, const Question *asked, bool by_rave, Ranking *ranking) {
    Trap real = trap;
    Question q = *asked;
    int cost = cost_of_a_move(q.moves);
    q.budget /= 1 + cost / HUGE_COST;
    Tactics *tactics = &strong->tactics;
    tactics->stream = stream_for((Word)q.seed, 1);
    tactics->most = MOST_TACTICS / cost;
    tactics->spent = ranking->count = 0;
    Rated win = HAS_SECRETS ? (Rated){NONE} : win_in_one(tactics, &q);
    if (win.index == NONE || q.wanted > 1) {
        q.budget = larger(q.budget - tactics->spent, 1);
        tactics->spent = 0;
        if (by_rave) ask_rave(strong, &q, ranking);
        else own_search(strong->search, &q, ranking);
    }
    if (win.index != NONE) rank_at(ranking, 0, win);
    else if (!HAS_SECRETS) avoid_loss_in_one(tactics, &q, ranking);
    trap = real;
}

INLINE void ask_strong(Strong *strong, const Question *q, Ranking *ranking) {
    ask_search(strong, q, prefers_rave, ranking);
}
