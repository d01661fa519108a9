/* What the bot `strong` is asked, and what it answers. */

/* `budget` is in simulated moves. To play, one move is `wanted`; for a hint, more. */
typedef struct {
    const State *state;
    const Moves *moves;
    int budget, seed, wanted;
    const volatile int *stop;
    const struct Belief *belief; /* the mover's, in a game with secrets */
} Question;

/* How many playouts it takes for a chance to be worth giving. */
enum { FEWEST_TO_RATE = 16 };

/* A RatedMove of machine/search.py. */
typedef struct { int index, chance, proved, of_round; } Rated;

/* The first is the move to play. */
typedef struct { int count; Rated best[MOST_RANKED]; } Ranking;

/* Takes the place of an earlier entry for the same move. The last drops out if there is no room. */
OUTLINE void rank_at(Ranking *ranking, int place, Rated move) {
    Ranking old = *ranking;
    ranking->count = 0;
    for (int i = 0; i <= old.count; i++) {
        if (i == place && ranking->count < MOST_RANKED) ranking->best[ranking->count++] = move;
        if (i < old.count && old.best[i].index != move.index && ranking->count < MOST_RANKED)
            ranking->best[ranking->count++] = old.best[i];
    }
}

/* By chance, after its equals. */
OUTLINE void rank(Ranking *ranking, Rated move) {
    int place = 0;
    while (place < ranking->count && ranking->best[place].chance >= move.chance) place++;
    rank_at(ranking, place, move);
}

/* In ordinary moves. A huge position is slow to copy, and a huge list of moves to make. */
INLINE int cost_of_a_move(const Moves *moves) {
    return 1 + (1 << highest_bit(sizeof(State))) / 4096 + moves->groups / 128;
}
