/* The search of `strong` for open games: deepening alpha-beta, to the end of the round at most.
 *
 * A score is for the side to move, which need not change from one move to the next. Beyond PROVED
 * it is certain: a win is worth WON less the moves to it. Moves that look poor are searched less
 * deeply but never left out, so what is proved is true. */

enum { WON = 30000, PROVED = WON - 1000, BEYOND = WON + 1, TO_THE_END = 127 };
enum { SIGNATURES = 1 << 12, ORDER_ROOM = 1 << 14, MOST_ROOT_MOVES = 1 << 12 };
/* A move's history never counts for more than this, and a killer move for a multiple of it. */
enum { KILLER = 1 << 13 };
/* Each move at the root gets a bonus of up to this, by chance, so that games differ. */
enum { VARIETY = SCORE_UNIT / 16 };

typedef struct { State state; Moves moves; Hash hash; int signature, killers[2]; } Ply;

enum { PLIES_THAT_FIT = (8 << 20) / sizeof(Ply) };
enum { PLIES = PLIES_THAT_FIT > 64 ? 64 : PLIES_THAT_FIT < 4 ? 4 : PLIES_THAT_FIT };

enum { AT_LEAST = 1, AT_MOST = 2, EXACTLY = 3 };
/* An entry of the transposition table. `best` is only a hint, as twins may be listed otherwise. */
typedef struct { Word check; int16_t score; uint8_t depth, bound; int best; } Memo;

typedef struct { int index, priority; int16_t signature, guess; } Option;
/* `score` is the latest found, which is exact only for the moves that are wanted. */
typedef struct { int index, score, bonus; bool is_exact, is_certain; } RootMove;

typedef struct {
    const Evaluation *evaluation;
    const volatile int *stop;
    /* Catching faults move by move is slow, so it starts only after the first. */
    bool careful, is_spent;
    int left, round, memo_bits, order_used, root_count;
    /* How many scores have rested on the evaluation. A search that adds none is certain. */
    int64_t guesses;
    RootMove roots[MOST_ROOT_MOVES];
    Option order[ORDER_ROOM];
    int16_t history[TEAMS][SIGNATURES], answers[SIGNATURES];
    Ply plies[PLIES];
    Memo memos[];
} AlphaBeta;

INLINE int memo_bits(int budget) { return smaller(larger(highest_bit((Word)budget) - 2, 6), 20); }

INLINE size_t alphabeta_size(int budget) {
    return sizeof(AlphaBeta) + (sizeof(Memo) << memo_bits(budget));
}

INLINE bool is_proved(int score) { return score > PROVED || score < -PROVED; }

INLINE int signature_of(const State *s, Choice choice) {
    return (int)(move_code(s, choice) % SIGNATURES);
}

/* Of a round that has ended at this ply, for the side that is searching. */
static int score_of_end(AlphaBeta *ab, int ply) {
    const State *s = &ab->plies[ply].state, *root = &ab->plies[0].state;
    int result = result_for(s, p_me(root)), sign = result == WIN ? 1 : result == LOSS ? -1 : 0;
    /* The next deal is only imagined, and a rival need not want a game that both sides lose. */
    if (p_round(s) == ab->round && (TEAMS == 1 || s->outcome != LOSS)) return sign * (WON - ply);
    ab->guesses++;
    if (result) return sign * LARGEST_GUESS;
    int score = evaluate(ab->evaluation, s, &ab->plies[ply].moves, BETWEEN_ROUNDS);
    return side_to_move(root) ? -score : score;
}

/* Makes the move into the next ply. True if the round goes on, and else it gives the score. */
INLINE bool step_down(AlphaBeta *ab, int ply, int index, int *score) {
    Ply *here = &ab->plies[ply], *next = here + 1;
    Choice choice = nth_choice(&here->moves, index);
    ab->is_spent |= --ab->left <= 0 || *ab->stop;
    if (!ab->careful) {
        next->state = here->state;
        list_after(&next->state, &next->moves, status_after(&next->state, choice));
    } else if (!try_move(&next->state, &next->moves, &here->state, choice)) {
        ab->guesses++;
        *score = 0;
        return false;
    }
    if (goes_on(&next->state, ab->round)) return true;
    *score = score_of_end(ab, ply + 1);
    if (side_to_move(&here->state) != side_to_move(&ab->plies[0].state)) *score = -*score;
    return false;
}

/* Of the position in the next ply, for the side to move in this one. */
INLINE int guess_below(AlphaBeta *ab, int ply) {
    const Ply *next = &ab->plies[ply + 1];
    int score = evaluate(ab->evaluation, &next->state, &next->moves, side_to_move(&next->state));
    return side_to_move(&ab->plies[ply].state) ? -score : score;
}

static int search_ply(AlphaBeta *ab, int ply, int depth, int alpha, int beta);

/* The same, by a search. A forced move uses no depth. */
INLINE int search_below(AlphaBeta *ab, int ply, int depth, int alpha, int beta) {
    Ply *here = &ab->plies[ply], *next = here + 1;
    depth = larger(depth, 0) + (next->moves.total == 1);
    if (!depth || ply + 2 == PLIES) return ab->guesses++, guess_below(ab, ply);
    next->hash = hash_after(&here->state, here->hash, &next->state);
    if (side_to_move(&next->state) == side_to_move(&here->state))
        return search_ply(ab, ply + 1, depth, alpha, beta);
    return -search_ply(ab, ply + 1, depth, -beta, -alpha);
}

/* After the first move, asks only whether this one is better, and at first not at full depth. */
static int score_move(AlphaBeta *ab, int ply, int index, int depth, int reduction, bool is_first,
                      int alpha, int beta) {
    int score;
    if (!step_down(ab, ply, index, &score)) return score;
    if (!is_first && depth > 0) {
        int64_t guesses = ab->guesses;
        score = search_below(ab, ply, depth - reduction, alpha, alpha + 1);
        if (score > alpha && reduction && score < PROVED && !ab->is_spent) {
            ab->guesses = guesses;
            score = search_below(ab, ply, depth, alpha, alpha + 1);
        }
        if (score <= alpha || score >= beta || ab->is_spent) return score;
        ab->guesses = guesses;
    }
    return search_below(ab, ply, depth, alpha, beta);
}

/* By how many plies less a move is searched, after so many others. It grows with both logs. */
INLINE int reduction_for(int depth, int tried) {
    int late = highest_bit((Word)tried + 1), deep = highest_bit((Word)depth * depth);
    return smaller(late * deep / 4, depth - 1);
}

/* Ranks the moves by how they have done elsewhere, and with `looks` by the evaluation too. */
static int list_options(AlphaBeta *ab, int ply, Option *options, int count, int skipped,
                        bool looks) {
    Ply *here = &ab->plies[ply];
    const int16_t *history = ab->history[side_to_move(&here->state)];
    int listed = 0, answer = ab->answers[here[-1].signature];
    for (int index = 0; index < count; index++) {
        if (index == skipped) continue;
        int signature = signature_of(&here->state, nth_choice(&here->moves, index)), guess = 0;
        int killer = 3 * (signature == here->killers[0]) + 2 * (signature == here->killers[1]) +
                     2 * (signature == answer);
        int priority = history[signature] + killer * KILLER;
        if (looks) {
            if (step_down(ab, ply, index, &guess)) guess = guess_below(ab, ply);
            priority += 64 * guess;
        }
        options[listed++] = (Option){index, priority, (int16_t)signature, (int16_t)guess};
        if (guess > PROVED) return options[0] = options[listed - 1], 1;
        if (ab->is_spent) break;
    }
    return listed;
}

INLINE void bring_forward(Option *options, int count) {
    int best = 0, most = options[0].priority;
    for (int i = 1; i < count; i++)
        if (options[i].priority > most) most = options[best = i].priority;
    Option kept = options[0];
    options[0] = options[best], options[best] = kept;
}

/* The history heuristic, the counter-move and the killer moves. */
INLINE void note_cutoff(AlphaBeta *ab, Ply *here, int depth) {
    int16_t *history = &ab->history[side_to_move(&here->state)][here->signature];
    *history += smaller(128 * depth * depth, KILLER / 2) * (KILLER - *history) / KILLER;
    ab->answers[here[-1].signature] = (int16_t)here->signature;
    if (here->killers[0] != here->signature) here->killers[1] = here->killers[0];
    here->killers[0] = here->signature;
}

/* A memo counts a proof's moves from its own position. */
INLINE int moved_by(int score, int plies) {
    return score > PROVED ? score + plies : score < -PROVED ? score - plies : score;
}

INLINE bool proves(int score, int bound) {
    return bound & (score > PROVED ? AT_LEAST : score < -PROVED ? AT_MOST : 0);
}

/* Only so many moves are put in order: a search that has got further will likely try them all. */
enum { ORDERED = 12 };

static int search_ply(AlphaBeta *ab, int ply, int depth, int alpha, int beta) {
    Ply *here = &ab->plies[ply];
    if (alpha >= WON - ply - 1) return WON - ply - 1;
    if (beta <= ply + 1 - WON) return ply + 1 - WON;
    Memo *memo = &ab->memos[here->hash.high >> (64 - ab->memo_bits)];
    int total = here->moves.total, known = NONE;
    if (memo->check == here->hash.low && memo->bound) {
        int score = moved_by(memo->score, -ply);
        bool is_proof = proves(score, memo->bound);
        bool cuts = memo->bound & (score >= beta ? AT_LEAST : score <= alpha ? AT_MOST : 0);
        if ((cuts || memo->bound == EXACTLY) && (memo->depth >= depth || (cuts && is_proof))) {
            ab->guesses += memo->depth != TO_THE_END && !is_proof;
            return score;
        }
        if (memo->best < total) known = memo->best;
    }
    int64_t guesses = ab->guesses;
    int best = -BEYOND, best_index = known, floor = alpha, tried = 0;
    if (known != NONE) {
        here->signature = signature_of(&here->state, nth_choice(&here->moves, known));
        best = score_move(ab, ply, known, depth - 1, 0, !tried++, alpha, beta);
        alpha = larger(alpha, best);
    }
    if (best < beta && !ab->is_spent) {
        Option *options = ab->order + ab->order_used;
        int room = smaller(total, (ORDER_ROOM - ab->order_used) / 2);
        bool looks = depth >= 2 && total > 1;
        int count = list_options(ab, ply, options, room, known, looks);
        if (room < total) ab->guesses++, best = larger(best, -LARGEST_GUESS);
        ab->order_used += count;
        for (int i = 0; i < count && best < beta && !ab->is_spent; i++) {
            if (i < ORDERED) bring_forward(options + i, count - i);
            int index = options[i].index, score = options[i].guess;
            int reduction = reduction_for(depth, tried);
            int64_t before = ab->guesses;
            here->signature = options[i].signature;
            if (looks && reduction == depth - 1 && score <= alpha) ab->guesses += !is_proved(score);
            else score = score_move(ab, ply, index, depth - 1, reduction, !tried, alpha, beta);
            tried++;
            /* A cutoff rests on its own move alone. */
            if (score >= beta) ab->guesses -= before - guesses;
            if (score > best) best = score, best_index = index;
            alpha = larger(alpha, best);
        }
        ab->order_used -= count;
    }
    if (ab->is_spent) return 0;
    if (best >= beta) note_cutoff(ab, here, depth);
    int bound = best >= beta ? AT_LEAST : best <= floor ? AT_MOST : EXACTLY;
    if (guesses == ab->guesses) depth = TO_THE_END;
    *memo = (Memo){here->hash.low, moved_by(best, ply), depth, bound, best_index};
    if (proves(best, bound)) ab->guesses = guesses;
    return best;
}

INLINE int with_bonus(int score, int bonus) { return is_proved(score) ? score : score + bonus; }
INLINE int root_value(RootMove move) { return with_bonus(move.score, move.bonus); }

/* Moves the root move at this place up, past those that are worse. */
static void promote(RootMove *roots, int place) {
    RootMove move = roots[place];
    for (; place; place--) {
        if (roots[place - 1].is_exact && root_value(roots[place - 1]) >= root_value(move)) break;
        roots[place] = roots[place - 1];
    }
    roots[place] = move;
}

/* Scores the `wanted` best moves exactly, and shows the rest no better. False if cut short. */
static bool search_root(AlphaBeta *ab, int depth, int wanted) {
    Ply *root = ab->plies;
    for (int place = 0; place < ab->root_count; place++) {
        RootMove *move = &ab->roots[place];
        bool is_wanted = place < wanted;
        int to_beat = root_value(ab->roots[wanted - 1]);
        int alpha = is_wanted ? -BEYOND : with_bonus(to_beat, -move->bonus);
        int reduction = larger(reduction_for(depth, place) - 1, 0);
        int64_t guesses = ab->guesses;
        root->signature = signature_of(&root->state, nth_choice(&root->moves, move->index));
        int score = score_move(ab, 0, move->index, depth - 1, reduction, is_wanted, alpha, BEYOND);
        if (ab->is_spent) return false;
        move->score = score;
        move->is_exact = score > alpha;
        move->is_certain = guesses == ab->guesses;
        if (move->is_exact) promote(ab->roots, place);
    }
    return true;
}

/* A fault in an imagined move comes back here. */
OUTLINE bool search_root_safely(AlphaBeta *ab, int depth, int wanted) {
    if (!ab->careful)
        if (setjmp(trap.escape)) ab->careful = true;
    ab->order_used = 0;
    return search_root(ab, depth, wanted);
}

/* Lists the root's moves in an order of chance. Of very many, it takes a sample. */
static void start_alphabeta(AlphaBeta *ab, const Evaluation *evaluation, const Question *q,
                            int variety) {
    Stream stream = stream_for((Word)q->seed, CHOICES);
    Ply *root = ab->plies;
    int total = q->moves->total, count = ab->root_count = smaller(total, MOST_ROOT_MOVES);
    ab->evaluation = evaluation, ab->stop = q->stop, ab->left = q->budget;
    ab->careful = ab->is_spent = false;
    ab->round = p_round(q->state);
    ab->guesses = 0;
    imagine(&root->state, q->state, &stream);
    list_after(&root->state, &root->moves, GO_ON);
    root->hash = position_hash(&root->state);
    for (int index = 0; index < total; index++) {
        heed_long_list(q->moves);
        int place = below(&stream, index + 1);
        if (place >= count) continue;
        if (index < count) ab->roots[index] = ab->roots[place];
        ab->roots[place] = (RootMove){index, 0, below(&stream, variety)};
    }
}

static void forget_searches(AlphaBeta *ab, int budget) {
    ab->memo_bits = memo_bits(budget);
    __builtin_memset(ab->memos, 0, sizeof(Memo) << ab->memo_bits);
    __builtin_memset(ab->history, 0, sizeof ab->history);
    __builtin_memset(ab->answers, 0, sizeof ab->answers);
    for (int ply = 0; ply < PLIES; ply++)
        ab->plies[ply].killers[0] = ab->plies[ply].killers[1] = NONE;
}

INLINE Rated rated(RootMove move) {
    if (move.score < -PROVED) return (Rated){move.index, 0, LOSS};
    if (!move.is_exact) return (Rated){move.index, NONE};
    if (move.score > PROVED) return (Rated){move.index, FULL_REWARD, WIN};
    if (move.is_certain) return (Rated){move.index, DRAW_REWARD, DRAW};
    /* In a patience the evaluation also counts how long a lost game lasts, so it is no chance. */
    return (Rated){move.index, TEAMS == 1 ? NONE : expected_result(move.score)};
}

/* Whether a deeper search could change nothing: all is certain, or no quicker end can be found. */
static bool is_settled(const AlphaBeta *ab, int depth, int wanted) {
    bool certain = true, ends = true;
    for (int place = 0; place < ab->root_count; place++) certain &= ab->roots[place].is_certain;
    for (int place = 0; place < wanted; place++)
        ends &= ab->roots[place].score < -PROVED || WON - ab->roots[place].score <= depth + 1;
    return certain || ends;
}

static void deepen(AlphaBeta *ab, int wanted, Ranking *ranking) {
    wanted = smaller(wanted, ab->root_count);
    for (int depth = 1; depth < TO_THE_END; depth++) {
        bool is_whole = search_root_safely(ab, depth, wanted);
        /* Scores of different depths do not compare, so a hint keeps those of one. */
        if (is_whole || wanted == 1 || depth == 1)
            for (ranking->count = 0; ranking->count < wanted; ranking->count++)
                ranking->best[ranking->count] = rated(ab->roots[ranking->count]);
        if (!is_whole || is_settled(ab, depth, wanted)) break;
    }
    /* The favourite may have been refuted just before the budget ran out. */
    for (int place = 0; place < ab->root_count && ranking->best[0].proved == LOSS; place++)
        if (ab->roots[place].score >= -PROVED)
            rank_at(ranking, 0, (Rated){ab->roots[place].index, NONE});
}

static void search_openly(AlphaBeta *ab, const Evaluation *evaluation, const Question *q,
                          Ranking *ranking) {
    forget_searches(ab, q->budget);
    start_alphabeta(ab, evaluation, q, q->wanted > 1 ? 0 : VARIETY);
    deepen(ab, q->wanted, ranking);
}
