/* Wins and losses in one, for games with no secrets. They are looked for whatever the budget. */

/* A move that involves chance is tried so often, and counts only if it always ends alike. A win is
 * put before whatever the search finds, so it takes enough tries to show that it is over 99%. */
enum { WINNING_TRIES = 1000, LOSING_TRIES = 64 };
/* In ordinary moves, for wins and again for losses. Only a huge list of moves comes to so many. */
enum { MOST_TACTICS = 4000000 };

typedef struct {
    State root, after, reply;
    Moves replies, spare;
    Stream stream;
    int spent, most;
} Tactics;

INLINE bool may_try(const Tactics *t, const Question *q) { return t->spent < t->most && !*q->stop; }

/* A copy with other luck to come, so that no search can foresee a roll or the next deal. */
INLINE void imagine(State *copy, const State *s, Stream *stream) {
    *copy = *s;
    copy->key = (Word)below(stream, SEEDS);
    copy->chance = stream_for(copy->key, (Word)p_round(s));
}

/* False if the rules go wrong. That is reported only if the move is really made. */
OUTLINE bool try_move(State *after, Moves *moves, const State *s, Choice choice) {
    if (setjmp(trap.escape)) return false;
    *after = *s;
    list_after(after, moves, status_after(after, choice));
    return true;
}

/* A game of self-play. False if the rules go wrong. */
OUTLINE bool try_deal(State *s, Moves *moves, int game) {
    if (setjmp(trap.escape)) return false;
    list_after(s, moves, start_game(s, 0, (Word)game));
    return true;
}

INLINE int result_for(const State *s, int player) {
    if (!p_over(s)) return NO_OUTCOME;
    return s->outcome == DRAW ? DRAW : few_contains(p_winners(s), player) ? WIN : LOSS;
}

INLINE bool used_chance(const State *before, const State *after) {
    return before->chance.state != after->chance.state;
}

OUTLINE bool try_from_root(Tactics *t, const Question *q, int index) {
    t->spent++;
    imagine(&t->root, q->state, &t->stream);
    return try_move(&t->after, &t->replies, &t->root, nth_choice(q->moves, index));
}

/* Its index is NONE if there is none. One that needs no luck comes before any other. */
static Rated win_in_one(Tactics *t, const Question *q) {
    Rated likely = {NONE};
    for (int index = 0; index < q->moves->total && may_try(t, q); index++) {
        int wins = 0;
        int tries = likely.index == NONE ? WINNING_TRIES : 1;
        while (wins < tries && may_try(t, q) && try_from_root(t, q, index) &&
               result_for(&t->after, p_me(q->state)) == WIN) {
            if (!used_chance(&t->root, &t->after)) return (Rated){index, FULL_REWARD, WIN};
            wins++;
        }
        if (wins == WINNING_TRIES) likely = (Rated){index, FULL_REWARD};
    }
    return likely;
}

/* Whether the player loses by this move, or by a move that another side can then make. */
static bool loses_once(Tactics *t, const Question *q, int index, bool *by_chance) {
    int me = p_me(q->state);
    if (!try_from_root(t, q, index)) return false;
    *by_chance = used_chance(&t->root, &t->after);
    if (p_over(&t->after)) return result_for(&t->after, me) == LOSS;
    if (p_me(&t->after) % TEAMS == me % TEAMS) return false;
    bool unlucky = false;
    for (int reply = 0; reply < t->replies.total && may_try(t, q); reply++) {
        t->spent++;
        if (!try_move(&t->reply, &t->spare, &t->after, nth_choice(&t->replies, reply))) continue;
        if (result_for(&t->reply, me) != LOSS) continue;
        if (!used_chance(&t->after, &t->reply)) return true;
        unlucky = true;
    }
    *by_chance = true;
    return unlucky;
}

static bool loses_in_one(Tactics *t, const Question *q, int index) {
    bool by_chance = true;
    for (int tries = 0; tries < LOSING_TRIES && by_chance; tries++)
        if (!loses_once(t, q, index, &by_chance)) return false;
    return true;
}

/* Puts a move that does not lose in one first, if there is any: the best ranked, or else any. */
static void avoid_loss_in_one(Tactics *t, const Question *q, Ranking *ranking) {
    for (int place = 0; place < ranking->count; place++)
        if (!loses_in_one(t, q, ranking->best[place].index)) {
            rank_at(ranking, 0, ranking->best[place]);
            return;
        }
    int total = q->moves->total, first = below(&t->stream, total);
    for (int i = 0; i < total && may_try(t, q); i++)
        if (!loses_in_one(t, q, (first + i) % total)) {
            rank_at(ranking, 0, (Rated){(first + i) % total, NONE});
            return;
        }
}
