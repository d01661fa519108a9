/* A yardstick for two sides that alternate: alpha-beta to a fixed depth, which counts the tiles
 * on the board. Ties go by chance. It is compiled with a game's rules, and uses only their moves. */

enum { DEPTH = 4, WON = 1000 };

OUTLINE void load_state(State *s, const int64_t *in);

OUTLINE void advance(State *s, Moves *moves, Choice choice) {
    until_a_choice(s, moves, make_move(s, choice));
}

/* For the player who has just moved. */
static int worth(const State *before, Choice choice, int depth, int alpha, int beta) {
    State s = *before;
    Moves moves;
    int me = before->me;
    advance(&s, &moves, choice);
    if (s.over) return s.outcome == DRAW ? 0 : few_contains(s.winners, me) ? WON + depth : -WON - depth;
    if (!depth) return cells_count(p_held(&s, me)) - cells_count(p_held(&s, 1 - me));
    for (int index = 0; index < moves.total && alpha < beta; index++)
        beta = smaller(beta, -worth(&s, nth_choice(&moves, index), depth - 1, -beta, -alpha));
    return beta;
}

EXPORT int yardstick(Workspace *space, const int64_t *position, int seed) {
    Stream stream = stream_for((Word)seed, CHOICES);
    Small order[CELLS * CELLS];
    int best = -2 * WON, chosen = 0;
    load_state(&space->state, position);
    until_a_choice(&space->state, &space->moves, GO_ON);
    for (int i = 0; i < space->moves.total; i++) order[i] = (Small)i;
    shuffle_items(&stream, order, space->moves.total);
    for (int i = 0; i < space->moves.total; i++) {
        int value = worth(&space->state, nth_choice(&space->moves, order[i]), DEPTH - 1, best, 2 * WON);
        if (value > best) best = value, chosen = order[i];
    }
    return chosen;
}
