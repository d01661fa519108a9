/* Any bot that looks ahead. Each thread needs a room of its own for the search. */

struct Belief;
#if !HAS_STRONG || OPEN_GAME
typedef void History;
#endif
#if !KEEPS_BELIEFS
#define keep_beliefs(...) NULL
#endif

EXPORT size_t tw_room_size(Bot bot) {
#if HAS_STRONG
    if (bot.strategy == STRONG_BOT) return strong_size(bot.budget);
#endif
    return search_size(bot);
}

INLINE int bot_choice(void *room, const State *s, const Moves *moves, Bot bot, int seed,
                      const struct Belief *belief, const volatile int *stop) {
#if HAS_STRONG
    if (bot.strategy == STRONG_BOT && moves->total > 1) {
        Ranking ranking;
        ask_strong(room, &(Question){s, moves, bot.budget, seed, 1, stop, belief}, &ranking);
        return ranking.best[0].index;
    }
#endif
    return choose_move(room, s, moves, bot, seed, stop);
}
