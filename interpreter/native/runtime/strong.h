/* The bot `strong`: which search a game gets, and the checks around it. */

typedef struct {
    Tactics tactics;
    int64_t search[];
} Strong;

#if OPEN_GAME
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
#else
#define prefers_rave false
#define rave_size(budget) 0
#define search_by_rave(...) ((void)0)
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
        if (by_rave) search_by_rave((void *)strong->search, &q, ranking);
        else own_search(strong->search, &q, ranking);
    }
    if (win.index != NONE) rank_at(ranking, 0, win);
    else if (!HAS_SECRETS) avoid_loss_in_one(tactics, &q, ranking);
    trap = real;
}

INLINE void ask_strong(Strong *strong, const Question *q, Ranking *ranking) {
    ask_search(strong, q, prefers_rave, ranking);
}
