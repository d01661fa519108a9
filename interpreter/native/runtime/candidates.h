/* What rave.h takes from a game's own search: the moves worth trying, and positions to try them in.
 * A candidate goes by its place among that search's moves. */

#if OPEN_GAME
typedef AlphaBeta OwnSearch;

/* Playouts prove nothing, so alpha-beta first has this part of the budget. */
enum { PROVING_SHARE = 8 };

/* Gives how many places there are, or 0 if `ranking` already answers the question. */
static int find_candidates(AlphaBeta *ab, Question *q, Ranking *ranking) {
    Question part = *q;
    part.budget = larger(q->budget / PROVING_SHARE, 1);
    q->budget -= part.budget;
    search_openly(ab, &learnt, &part, ranking);
    bool all_known = true;
    for (int place = 0; place < ab->root_count; place++) {
        RootMove move = ab->roots[place];
        all_known &= move.is_certain || is_proved(move.score);
    }
    return all_known || ranking->best[ranking->count - 1].proved == WIN ? 0 : ab->root_count;
}

/* With what is proved of it, if anything. */
INLINE Rated candidate_at(const AlphaBeta *ab, int place) { return rated(ab->roots[place]); }

/* Whether it is certain to do no better than a move whose result is proved. */
INLINE bool is_outdone(const AlphaBeta *ab, int place) {
    return ab->roots[place].is_certain && rated(ab->roots[0]).proved;
}

INLINE bool world_for(AlphaBeta *ab, int first, int count) { return true; }
INLINE const State *world_of(const AlphaBeta *ab) { return &ab->plies[0].state; }

INLINE bool choice_in_world(const AlphaBeta *ab, int place, Choice *choice) {
    *choice = nth_choice(&ab->plies[0].moves, ab->roots[place].index);
    return true;
}
#else
typedef Sampling OwnSearch;

static int find_candidates(Sampling *search, Question *q, Ranking *ranking) {
    Question part = *q;
    part.budget = 1;
    start_sampling(search, &part);
    return search->options;
}

INLINE Rated candidate_at(const Sampling *search, int place) {
    return (Rated){search->option[place].index};
}

INLINE bool is_outdone(const Sampling *search, int place) { return false; }

/* Guesses a position, and looks in it for so many candidates. */
INLINE bool world_for(Sampling *search, int first, int count) {
    return guess_world(search, search->option + first, count);
}

INLINE const State *world_of(const Sampling *search) { return &search->world; }

INLINE bool choice_in_world(const Sampling *search, int place, Choice *choice) {
    int index = search->option[place].index_in_world;
    if (index != NONE) *choice = nth_choice(&search->world_moves, index);
    return index != NONE;
}
#endif
