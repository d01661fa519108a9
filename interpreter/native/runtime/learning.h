/* Finding the weights of features.h by self-play, in integers and from a fixed seed.
 *
 * The players look one move ahead. Each position is labelled with a blend of their later scores and
 * the result, as in TD(lambda). Between games, logistic regression takes steps on batches of the
 * positions that it remembers. */

typedef struct { int stage, count, target; bool is_explored; Term terms[MOST_TERMS]; } Example;

enum { EXAMPLES_THAT_FIT = (16 << 20) / sizeof(Example) };
enum { EXAMPLES = EXAMPLES_THAT_FIT > 1 << 14 ? 1 << 14 : EXAMPLES_THAT_FIT };
enum { LONGEST_LESSON = EXAMPLES > 1000 ? 1000 : EXAMPLES };
enum { BATCH = FEATURES > 1024 ? FEATURES / 8 : 128 };
/* A parameter is kept this much finer than a weight, and a mean than a feature's value. */
enum { FINE = 1 << 8, LARGEST_WEIGHT = 64 * WEIGHT_UNIT, LESSON_BUDGET = 1 << 12 };
/* In percent: how many moves are made at random, and how much a label takes from the next one. */
enum { EXPLORING = 8, LAMBDA = 85 };
/* How often a position is studied, on average, and what that counts for in simulated moves. */
enum { STUDIES = 4, STUDY_COST = 10 };
/* The last layer of parameters is shared by all stages. */
enum { ALL_STAGES = STAGES, LAYERS };

typedef struct {
    Evaluation evaluation;
    Stream stream;
    State state;
    Moves moves;
    int64_t seen, owed, steps, error_power;
    int64_t parameters[LAYERS][FEATURES], gradients[LAYERS][FEATURES], powers[LAYERS][FEATURES];
    int64_t means[STAGES][FEATURES], sums[STAGES][FEATURES], counts[STAGES];
    int longest, parents[FEATURES];
    Example examples[EXAMPLES];
    int64_t search[];
} Learner;

EXPORT size_t tw_learner_size(void) { return sizeof(Learner) + alphabeta_size(LESSON_BUDGET); }
EXPORT size_t tw_evaluation_size(void) { return sizeof(Evaluation); }

/* A weight is the sum of its parameters and its parent's weight. Features count from their means,
 * or else every one of them would also be a bias, and learning would crawl. */
static void sum_weights(Learner *l) {
    for (int stage = 0; stage < STAGES; stage++) {
        int *weights = l->evaluation.weights[stage];
        int64_t usual = 0;
        for (int f = 0; f < FEATURES; f++) {
            int64_t own = (l->parameters[stage][f] + l->parameters[ALL_STAGES][f]) / FINE;
            int inherited = l->parents[f] == NONE ? 0 : weights[l->parents[f]];
            weights[f] = clipped(own + inherited, LARGEST_WEIGHT);
            if (f != F_BIAS) usual += weights[f] * l->means[stage][f] / (FINE * FINE);
        }
        weights[F_BIAS] = clipped(weights[F_BIAS] - usual, 1 << 30);
    }
}

/* Adds one example's share of the gradient, and gives its error in 256ths. */
INLINE int study(Learner *l, const Example *example) {
    const int *weights = l->evaluation.weights[example->stage];
    int64_t sum = 0, *gradients = l->gradients[example->stage];
    for (int i = 0; i < example->count; i++)
        sum += (int64_t)weights[example->terms[i].feature] * example->terms[i].value;
    int score = clipped(sum / (WEIGHT_UNIT / SCORE_UNIT), LARGEST_GUESS);
    int error = (example->target - expected_result(score)) / (FULL_REWARD / 256);
    for (int i = 0; i < example->count; i++)
        gradients[example->terms[i].feature] += error * example->terms[i].value;
    return error;
}

/* The ridge penalty. A few thousand games would overfit the weights of single tiles and cells. */
INLINE int shrinkage(int f) {
    return f >= F_TILE ? 8000 : f >= F_HELD_CELL ? 2000 : f > F_ROUND_WINNER ? 50 : 0;
}

/* Each gradient is divided by its own mean square over that of the errors. That is about the
 * feature's variance, so counts, points and flags all learn at one pace. `rate` is in 1024ths. */
static void learn_from_batch(Learner *l, int rate) {
    int64_t error_power = 0, memory = l->steps < 64 ? l->steps + 1 : 64;
    l->steps++;
    __builtin_memset(l->gradients, 0, sizeof l->gradients);
    for (int i = 0; i < BATCH; i++) {
        int error = study(l, &l->examples[below(&l->stream, clipped(l->seen, EXAMPLES))]);
        error_power += error * error;
    }
    l->error_power += (error_power + 1 - l->error_power) / memory;
    for (int stage = 0; stage < STAGES; stage++) {
        int64_t *gradients = l->gradients[stage];
        for (int f = FEATURES - 1; f > F_BIAS; f--)
            gradients[f] -= gradients[F_BIAS] * l->means[stage][f] / (FINE * FINE);
        for (int f = FEATURES - 1; f >= 0; f--) {
            if (l->parents[f] != NONE) gradients[l->parents[f]] += gradients[f];
            l->gradients[ALL_STAGES][f] += gradients[f];
        }
    }
    for (int layer = 0; layer < LAYERS; layer++)
        for (int f = 0; f < FEATURES; f++) {
            int64_t *parameter = &l->parameters[layer][f], *power = &l->powers[layer][f];
            int64_t gradient = clipped(l->gradients[layer][f], 1 << 27);
            *power += (gradient * gradient - *power) / memory;
            gradient -= *parameter * shrinkage(f) * (BATCH / 128) / (WEIGHT_UNIT * FINE);
            if (!gradient) continue;
            /* In 64ths. What is added keeps a rare feature from leaping. */
            int64_t variance = *power / (l->error_power / 64 + 1) + (f >= F_TILE ? 64 : 16);
            int64_t step = gradient * rate * (WEIGHT_UNIT * FINE / 256 * 64 / 1024);
            *parameter = clipped(*parameter + step / (BATCH * variance), LARGEST_WEIGHT * FINE);
        }
    sum_weights(l);
}

static Example *remember(Learner *l, int stage) {
    Example *example = &l->examples[l->seen++ % EXAMPLES];
    Reading r = {.terms = example->terms};
    read_position(&r, &l->state, &l->moves, stage);
    example->stage = stage, example->count = r.count, example->is_explored = false;
    example->target = expected_result(evaluate(&l->evaluation, &l->state, &l->moves, stage));
    for (int i = 0; i < r.count; i++) l->sums[stage][r.terms[i].feature] += r.terms[i].value;
    l->counts[stage]++;
    return example;
}

/* A patience may seldom be won, so a lost one is worth more the longer that it lasted. */
static int final_target(Learner *l) {
    const State *s = &l->state;
    if (s->outcome == WIN) return few_contains(p_winners(s), 0) * FULL_REWARD;
    if (TEAMS > 1 || s->outcome == DRAW) return FULL_REWARD / 2;
    l->longest = larger(l->longest, (int)s->total_moves);
    return (int)(FULL_REWARD / 2 * s->total_moves / l->longest);
}

/* Plays one game, remembers its positions with their labels, and gives the moves simulated. */
static int64_t play_lesson(Learner *l, int64_t budget, const volatile int *stop) {
    AlphaBeta *ab = (AlphaBeta *)l->search;
    State *s = &l->state;
    int64_t first = l->seen, spent = TILES;
    if (!try_deal(s, &l->moves, below(&l->stream, SEEDS))) return spent;
    forget_searches(ab, LESSON_BUDGET);
    while (!p_over(s) && l->seen - first < LONGEST_LESSON - 1 && spent < budget && !*stop) {
        Example *example = remember(l, side_to_move(s));
        int cost = cost_of_a_move(&l->moves);
        Question q = {.state = s, .moves = &l->moves, .stop = stop};
        q.budget = clipped(LESSON_BUDGET / cost + 2, LESSON_BUDGET);
        q.seed = below(&l->stream, SEEDS);
        start_alphabeta(ab, &l->evaluation, &q, 2 * VARIETY);
        search_root_safely(ab, 1, 1);
        spent += (int64_t)(q.budget - ab->left + STUDY_COST) * cost;
        RootMove best = ab->roots[0];
        if (TEAMS > 1 || best.score >= -PROVED)
            example->target = expected_result(side_to_move(s) ? -best.score : best.score);
        example->is_explored = best.score < PROVED && below(&l->stream, 100) < EXPLORING;
        int index = example->is_explored ? below(&l->stream, l->moves.total) : best.index;
        Choice choice = nth_choice(&l->moves, index);
        int round = p_round(s);
        ab->plies[0].state = *s;
        if (!try_move(s, &l->moves, &ab->plies[0].state, choice)) break;
        if (!p_over(s) && p_round(s) != round) remember(l, BETWEEN_ROUNDS);
        if (p_over(s) && !example->is_explored) example->target = final_target(l);
    }
    for (int64_t at = l->seen - 2; at >= first; at--) {
        Example *example = &l->examples[at % EXAMPLES];
        int later = l->examples[(at + 1) % EXAMPLES].target;
        if (!example->is_explored) example->target += (later - example->target) * LAMBDA / 100;
    }
    l->owed += (l->seen - first) * STUDIES;
    return spent;
}

/* `l` comes zeroed, and starts with the evaluation. */
EXPORT void tw_learn(Learner *l, int budget, const volatile int *stop) {
    IF_STOPPED(stop) return;
    for (int f = 0; f < FEATURES; f++) l->parents[f] = parent_feature(f);
    /* Play starts out liking points, rounds and tiles, and may learn otherwise. */
    l->parameters[ALL_STAGES][F_MARGIN] = WEIGHT_UNIT * FINE / 32;
    l->parameters[ALL_STAGES][F_ROUND_WINNER] = WEIGHT_UNIT * FINE / 4;
    l->parameters[ALL_STAGES][F_MATERIAL] = WEIGHT_UNIT * FINE * 2 / 5;
    sum_weights(l);
    for (int64_t left = budget; left > 0 && !*stop;) {
        left -= play_lesson(l, left, stop);
        if (l->owed < BATCH || l->seen < 4 * BATCH) continue;
        for (int stage = 0; stage < STAGES; stage++)
            for (int f = 0; f < FEATURES && l->counts[stage]; f++)
                l->means[stage][f] = l->sums[stage][f] * (FINE * FINE) / l->counts[stage];
        sum_weights(l);
        int rate = 8 + (int)(80 * (left > 0 ? left : 0) / budget);
        for (; l->owed >= BATCH && !*stop; l->owed -= BATCH) learn_from_batch(l, rate);
    }
}

/* It depends on the rules alone, so every user of the library can share it. */
static Evaluation learnt;

EXPORT void tw_adopt(const Evaluation *evaluation) {
    static bool done;
    if (!done) learnt = *evaluation;
    done = true;
}
