/* The search of `strong` for games with secrets, chance in play or more than two sides. */

INLINE Bot tree_search(int budget) { return (Bot){MCTS_BOT, smaller(budget, 1 << 16)}; }

static size_t sampling_size(int budget) { return search_size(tree_search(budget)); }

static void search_by_sampling(void *memory, const Question *q, Ranking *ranking) {
    Search *search = memory;
    Bot bot = tree_search(q->budget);
    Word salt = start_search(search, q->state, bot, q->seed);
    for (int64_t spent = 0; spent < q->budget && search->playouts < bot.budget && !*q->stop;) {
        backpropagate(search, without_fault(playout, search));
        spent += larger((int)(search->trial.total_moves - q->state->total_moves), 1);
    }
    Word key = most_visited(search, q->state, q->moves, salt).key;
    rank(ranking, (Rated){any_alike(search, q->state, q->moves, key), NONE});
}
