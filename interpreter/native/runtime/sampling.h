/* The search of `strong` for games with secrets, chance in play or more than two sides.
 *
 * Every candidate move is played out in the same guessed worlds, with the same luck, and the worse
 * half of them is dropped after each stage (sequential halving). Under each candidate grows a tree
 * of the moves that follow. Beyond the tree, the learnt policy plays. */

enum {
    MOST_OPTIONS = 1024,
    MOST_BRANCH_BITS = 19,
    TREE_DEPTH = 64,
    VISITS_TO_EXPAND = 8,   /* until then, the policy chooses at a point of the tree */
    CURIOSITY = 8,          /* PUCT's exploration constant, in quarters of the spread of results */
    PRIOR_SIXTEENTHS = 8,   /* the policy's part in PUCT's prior; the rest is even */
    MOST_DOUBLINGS = 6,     /* the policy can count against an option by no more */
    SHORT_REACH = 6,        /* the moves of a playout that is cut short */
    SHORT_BUDGET_BITS = 12, /* with a larger budget, it goes further */
    FEWEST_TO_SETTLE = 24,  /* worlds, before a clear lead can end the search */
    CLEAR_LEAD = 4,         /* the square of its size in standard errors */
    LEAST_SPREAD = 256,     /* keeps up some exploring where every playout ends alike */
};

/* Twice the policy's odds count as so many spreads in one playout. With traits it knows more. */
enum { TRUST = LAYS_ON_LINE ? 4 : 1 };

/* The tree is a hash table of paths. One with no visits is a free slot. */
typedef struct { Word key; int64_t total; int visits, mean; } Branch;

/* A candidate. `index` is in the true list, where `alike` more moves share its key. */
typedef struct {
    Word key;
    int index, alike, index_in_world, merit, visits;
    int64_t total_worth, total_chance, rating;
    /* Its last worth, and sums over this stage of how far it fell short of the first option's. */
    int64_t last_worth, shortfall, squared_shortfall;
    bool is_secret; /* what it is worth then turns on how the others guess, which nobody can say */
} Option;

typedef struct {
    const volatile int *stop;
    Belief blank;
    const Belief *belief; /* the question's, or else `blank` */
    Dealer dealer;
    Outlook outlook;
    State world, trial;
    Moves world_moves, moves;
    Stream stream;
    Word salt;
    int seat, options, reach, branch_bits, branches;
    int64_t moves_left;
    /* Running means of what the playouts were worth to the mover, and of how far from that. */
    int playouts, mean_worth, spread;
    bool match_went_on;
    int unjudged; /* playouts that stopped short, with no lead on points to go by */
    Option option[MOST_OPTIONS];
    /* The playout in hand. */
    bool ended;
    int depth;
    struct { Branch *branch; int side; } path[TREE_DEPTH];
    Branch tree[];
} Sampling;

INLINE int branch_bits(int budget) {
    return smaller(highest_bit((Word)budget / 4 + 64) + 1, MOST_BRANCH_BITS);
}

static size_t sampling_size(int budget) {
    return sizeof(Sampling) + (sizeof(Branch) << branch_bits(budget));
}

INLINE Branch *branch_for(Sampling *search, Word key) {
    Word slot = key >> (64 - search->branch_bits), last = ((Word)1 << search->branch_bits) - 1;
    while (search->tree[slot].key != key && search->tree[slot].visits) slot = (slot + 1) & last;
    return &search->tree[slot];
}

/* Adds a branch to the path. Gives null once the path or the tree is full. */
static Branch *visit(Sampling *search, Word key) {
    Branch *branch = branch_for(search, key);
    bool is_full = search->branches >> (search->branch_bits - 1);
    if (search->depth == TREE_DEPTH || (is_full && !branch->visits)) return NULL;
    branch->key = key;
    search->branches += !branch->visits++;
    search->path[search->depth].branch = branch;
    search->path[search->depth++].side = p_me(&search->trial) % TEAMS;
    return branch;
}

OUTLINE Word path_after(const Sampling *search, Word path, int index) {
    const State *s = &search->trial;
    Word key = move_key(s, nth_choice(&search->moves, index), unseen_by(s, p_me(s)));
    return mix(path + GAMMA + key);
}

/* The index of the best of the moves weighed, by PUCT. */
static int select_move(Sampling *search, Weighing *w, const Branch *point) {
    set_odds(w);
    int64_t best = INT64_MIN, urge = sixteen_roots(point->visits) * search->spread * CURIOSITY / 64;
    int chosen = 0, even = (16 - PRIOR_SIXTEENTHS) * 256 / w->count;
    for (int n = 0, i = below(&search->stream, w->count); n < w->count; n++) {
        i = (i ? i : w->count) - 1;
        int index = index_in_list(w, &search->moves, i);
        const Branch *branch = branch_for(search, path_after(search, point->key, index));
        int prior = w->odds[i] * (PRIOR_SIXTEENTHS * 256) / w->total_odds + even;
        int64_t value = (branch->total + point->mean + urge * prior / 4096) / (branch->visits + 1);
        if (value > best) best = value, chosen = index;
    }
    return chosen;
}

/* Those that the mover can see: a blind pick's path names only its heap. */
OUTLINE Tiles picked_from_zones(const State *s, Choice choice) {
    Tiles picked = {{0}};
    for (int n = 0; n < PICK_COUNT[choice.kind]; n++)
        if (picks_tile(choice.kind, n))
            picked = tiles_union(picked, tiles_single(picked_tile(choice, n)));
    return tiles_difference(picked, tiles_union(p_on_board(s), unseen_by(s, p_me(s))));
}

OUTLINE void play_out(Sampling *search, Option *option, Word luck) {
    State *s = &search->trial;
    Moves *moves = &search->moves;
    Choice choice = nth_choice(&search->world_moves, option->index_in_world);
    Word path = option->key, path_before = 0;
    bool in_tree = true;
    Clues clues = search->belief->clues;
    *s = search->world;
    for (int made = 1;; made++) {
        search->moves_left--;
        Tiles picked = HAS_SECRETS && in_tree ? picked_from_zones(s, choice) : (Tiles){{0}};
        int mover = p_me(s);
        search->ended = !play_on(s, moves, choice);
        note_clues(&clues, s, mover, choice);
        /* Whoever moves next cannot tell such moves apart, so they must share one path. */
        if (tiles_any(picked) && tiles_any(tiles_intersection(picked, unseen_by(s, p_me(s))))) {
            path = mix(path_before + (Word)choice.kind);
            option->is_secret |= made == 1 && !search->ended;
        }
        if (search->ended || made == search->reach || search->moves_left <= 0 || *search->stop)
            return;
        int index = 0;
        if (moves->total > 1) {
            Weighing w;
            Stream dice = {luck + (Word)made * 2 * GAMMA};
            weigh_moves(&experience.policy, s, &clues, moves, &w, &dice);
            Branch *point = in_tree ? visit(search, path = mix(path + (Word)p_me(s))) : NULL;
            in_tree = point && point->visits > VISITS_TO_EXPAND;
            index = in_tree ? select_move(search, &w, point)
                            : index_in_list(&w, moves, draw_by_luck(&w, luck, made));
        }
        path_before = path;
        if (in_tree) path = path_after(search, path, index);
        if (in_tree && moves->total > 1) in_tree = visit(search, path);
        choice = nth_choice(moves, index);
    }
}

/* A guess may be one that real play cannot reach, so a fault counts as no gain and no loss. */
OUTLINE void play_out_safely(Sampling *search, Option *option, Word luck) {
    search->depth = 0;
    if (!setjmp(trap.escape)) return play_out(search, option, luck);
    search->trial = search->world;
    search->ended = false;
}

static void try_option(Sampling *search, Option *option, Word luck) {
    int worths[TEAMS], chances[TEAMS], own = search->seat % TEAMS;
    play_out_safely(search, option, luck);
    for (int side = 0; side < TEAMS; side++) {
        chances[side] = chance_for(&search->outlook, &search->trial, search->ended, side);
        worths[side] = worth_for(&search->outlook, &search->trial, chances[side], side);
    }
    for (int i = 0; i < search->depth; i++) {
        Branch *branch = search->path[i].branch;
        branch->total += worths[search->path[i].side];
        branch->mean = (int)(branch->total / branch->visits);
    }
    int weight = smaller(++search->playouts, 256);
    search->mean_worth += (worths[own] - search->mean_worth) / weight;
    int distance = __builtin_abs(worths[own] - search->mean_worth) + LEAST_SPREAD;
    search->spread += (distance - search->spread) / weight;
    search->match_went_on |= search->ended && !p_over(&search->trial);
    if (!search->ended && search->moves_left <= 0) return;
    search->unjudged += !search->ended && (!SCORED || TEAMS == 1);
    option->visits++;
    option->total_worth += option->last_worth = worths[own];
    option->total_chance += chances[own];
}

/* Moves that the mover cannot tell apart share a key, and so do those of copies of a tile. */
OUTLINE Word option_key(const State *s, Choice choice, Tiles unseen) {
    for (int n = 0; HAS_COPIES && n < PICK_COUNT[choice.kind]; n++) {
        if (!picks_tile(choice.kind, n) || in_group(choice.kind, n)) continue;
        repick(&choice, n, tiles_first_or_none(alike_in_heap(s, picked_tile(choice, n), unseen)));
    }
    choice = regrouped(s, choice, unseen);
    return move_key(s, choice, unseen);
}

/* Guesses a world, and finds these options in it. */
OUTLINE bool guess_world(Sampling *search, Option *options, int count) {
    const Sight *sight = &search->blank.sight;
    Moves *moves = &search->world_moves;
    Small tile_in[TILES];
    search->moves_left--;
    deal_unseen(&search->dealer, tile_in, &search->stream);
    lean_to_hunches(tile_in, &search->belief->hunches, sight, search->dealer.options,
                    &search->stream);
    fill_slots(&search->world, sight, tile_in, &search->stream);
    if (setjmp(trap.escape)) return false;
    list_after(&search->world, moves, GO_ON);
    if (!goes_on(&search->world, p_round(&sight->state))) return false;
    for (int i = 0; i < count; i++) options[i].index_in_world = NONE;
    for (int index = 0, alike[MOST_OPTIONS]; index < moves->total && !*search->stop; index++) {
        Word key = option_key(&search->world, nth_choice(moves, index), sight->unseen);
        for (int i = 0; i < count; i++) {
            Option *option = &options[i];
            if (option->key != key) continue;
            alike[i] = option->index_in_world == NONE ? 1 : alike[i] + 1;
            if (alike[i] == 1 || !below(&search->stream, alike[i])) option->index_in_world = index;
        }
    }
    return true;
}

/* Equals go by a hash of the key, as the order of the list could give hidden tiles away. */
static bool is_better(const Sampling *search, const Option *one, const Option *other) {
    if (one->rating != other->rating) return one->rating > other->rating;
    return mix(one->key ^ search->salt) > mix(other->key ^ search->salt);
}

/* Moves the option at `at` up to its place among the earlier ones. */
static void sift_option(Sampling *search, int at) {
    Option option = search->option[at];
    for (; at && is_better(search, &option, &search->option[at - 1]); at--)
        search->option[at] = search->option[at - 1];
    search->option[at] = option;
}

/* The policy's opinion counts for less as the playouts add up. Options not yet tried come last. */
static void sort_options(Sampling *search, int count) {
    for (int i = 0; i < count; i++) {
        Option *option = &search->option[i];
        int merit = larger(option->merit, -(MOST_DOUBLINGS << MERIT_BITS));
        int64_t opinion = (int64_t)TRUST * search->spread * merit / (1 << MERIT_BITS);
        option->rating = option->visits ? 16 * (option->total_worth + opinion) / option->visits
                                        : INT64_MIN / 2 + option->merit;
        sift_option(search, i);
    }
}

/* In the policy's order, with merits counted down from the best. Of too many, the best are kept. */
static void list_options(Sampling *search, const Question *q) {
    const Sight *sight = &search->blank.sight;
    Stream blind = stream_for((Word)q->seed, 2);
    Option *options = search->option;
    Weighing w;
    int count = 0, of_subject;
    gather_cues(&experience.policy, &sight->state, &search->belief->clues, sight->unseen, &w);
    for (int index = 0; index < q->moves->total; index++) {
        Choice choice = in_sight(sight, nth_choice(q->moves, index));
        Option option = {option_key(&sight->state, choice, sight->unseen), index};
        option.rating = option.merit = weigh_move(&experience.policy, &sight->state, choice,
                                                  sight->unseen, &w, 0, &of_subject);
        if (count == MOST_OPTIONS && is_better(search, &options[count - 1], &option)) continue;
        int same = 0;
        while (same < count && options[same].key != option.key) same++;
        if (same < count) {
            if (!below(&blind, ++options[same].alike + 1)) options[same].index = index;
            continue;
        }
        count += count < MOST_OPTIONS;
        options[count - 1] = option;
        sift_option(search, count - 1);
    }
    for (int i = search->options = count; i--;) options[i].merit -= options[0].merit;
}

static void start_sampling(Sampling *search, const Question *q) {
    Belief *blank = &search->blank;
    search->stop = q->stop;
    search->seat = p_me(q->state);
    search->stream = stream_for((Word)q->seed, CHOICES);
    search->salt = (Word)below(&search->stream, SEEDS);
    search->moves_left = q->budget;
    search->playouts = search->branches = search->mean_worth = search->spread = 0;
    search->match_went_on = false;
    search->unjudged = 0;
    search->branch_bits = branch_bits(q->budget);
    __builtin_memset(search->tree, 0, sizeof(Branch) << search->branch_bits);
    take_sight(&blank->sight, q->state, unseen_by(q->state, search->seat));
    forget_the_past(blank);
    search->belief = q->belief ? q->belief : blank;
    prepare_dealer(&search->dealer, &blank->sight, search->belief->allowed);
    search->trial = blank->sight.state;
    take_outlook(&search->outlook, &experience, &search->trial, &search->stream);
    list_options(search, q);
    /* Where the lead tells how a game is going, the rest of a round is mostly noise. */
    int doublings = larger(highest_bit((Word)q->budget) - SHORT_BUDGET_BITS, 0);
    int short_reach = larger(SHORT_REACH, 2 * PLAYERS) + 2 * doublings;
    search->reach = experience.lead_tells ? short_reach : HORIZON;
}

/* Compares the options with the first in the last world. Returns whether every one has so far been
 * clearly worse, or exactly as good. */
static bool first_stays_best(Sampling *search, int count) {
    bool stays = true;
    for (Option *option = search->option + 1; option < search->option + count; option++) {
        int64_t shortfall = (search->option[0].last_worth - option->last_worth) / 256;
        int64_t sum = option->shortfall += shortfall;
        int64_t squares = option->squared_shortfall += shortfall * shortfall;
        stays &= !squares || (sum > 0 && sum > CLEAR_LEAD * squares / sum);
    }
    return stays;
}

/* Returns whether the choice is already plain, which it may be after a quarter of these moves. */
static bool play_stage(Sampling *search, int count, int64_t moves, bool may_settle) {
    int64_t kept = search->moves_left - moves, early = search->moves_left - moves / 4;
    Option *options = search->option;
    for (int i = 0; i < count; i++) options[i].shortfall = options[i].squared_shortfall = 0;
    for (int worlds = 0; search->moves_left > kept && !*search->stop;) {
        if (!guess_world(search, options, count)) continue;
        Word luck = mix(search->stream.state);
        for (int i = 0; i < count && search->moves_left > 0; i++) {
            if (options[i].index_in_world == NONE) may_settle = false;
            else try_option(search, &options[i], luck);
        }
        bool is_plain = first_stays_best(search, count) & (++worlds >= FEWEST_TO_SETTLE);
        if (may_settle && is_plain && search->moves_left < early) return true;
    }
    return false;
}

static void search_by_sampling(void *memory, const Question *q, Ranking *ranking) {
    Sampling *search = memory;
    start_sampling(search, q);
    int count = search->options, finalists = smaller(count, larger(q->wanted, 2)), stages = 1;
    for (int left = count; left > finalists; left = (left + 1) / 2) stages++;
    for (; stages && (count > 1 || q->wanted > 1); stages--) {
        bool settled = play_stage(search, count, search->moves_left / stages, q->wanted == 1);
        sort_options(search, count);
        if (settled) break;
        count = larger((count + 1) / 2, finalists);
    }
    bool is_judged = search->unjudged <= search->playouts / 8;
    bool of_round = search->match_went_on && (!SCORED || TEAMS == 1);
    for (int i = 0; i < smaller(search->options, MOST_RANKED); i++) {
        const Option *option = &search->option[i];
        bool is_rated = is_judged && option->visits >= FEWEST_TO_RATE && !option->is_secret;
        int chance = is_rated ? (int)(option->total_chance / option->visits) : NONE;
        rank_at(ranking, i, (Rated){option->index, chance, NO_OUTCOME, of_round});
    }
}
