/* The search of `strong` for games with secrets, chance in play or more than two sides.
 *
 * Every candidate move is played out in the same guessed worlds, with the same luck, and the worse
 * half of them is dropped after each stage (sequential halving). Under each candidate grows a tree of
 * what the mover will have seen; beyond the tree, the learnt policy plays. */

enum { MOST_CANDIDATES = 1024, MOST_BRANCH_BITS = 19, TREE_DEPTH = 64 };
enum { CURIOSITY = 8, PRIOR_SIXTEENTHS = 12, VISITS_TO_EXPAND = 8 };

/* The tree is a hash table of paths. One with no visits is a free slot. */
typedef struct { Word key; int64_t total; int visits, mean; } Branch;

typedef struct {
    Word key;
    int index, alike, visits, worlds_index;
    int64_t worth, chance;
} Option;

typedef struct {
    const volatile int *stop;
    Belief belief;
    Dealer dealer;
    Outlook outlook;
    State world, trial;
    Moves world_moves, moves;
    Stream stream, blind;
    int seat, options, depth, branch_bits, branches, playouts, chance, worth, mean_worth, spread, reach;
    int64_t left;
    bool ended, undecided;
    Option option[MOST_CANDIDATES];
    struct { Branch *branch; int side; } path[TREE_DEPTH];
    Branch tree[];
} Sampling;

INLINE int branch_bits(int budget) { return smaller(highest_bit((Word)budget / 4 + 64) + 1, MOST_BRANCH_BITS); }

static size_t sampling_size(int budget) {
    return sizeof(Sampling) + (sizeof(Branch) << branch_bits(budget));
}

INLINE Branch *branch_for(Sampling *z, Word key) {
    Word slot = key >> (64 - z->branch_bits), last = ((Word)1 << z->branch_bits) - 1;
    while (z->tree[slot].key != key && z->tree[slot].visits) slot = (slot + 1) & last;
    return &z->tree[slot];
}

/* Moves that the mover cannot tell apart share a key, and so do those of copies of a tile. */
OUTLINE Word option_key(const State *s, Choice choice, Tiles unseen) {
    for (int n = 0; HAS_COPIES && n < PICK_COUNT[choice.kind]; n++) {
        if (!picks_tile(choice.kind, n) || tiles_contains(unseen, picked_tile(choice, n))) continue;
        int tile = picked_tile(choice, n), zone = s->table.zone_of[tile];
        if (!IS_HEAP[zone + 1]) continue;
        Tiles alike = tiles_intersection(COPIES[tile], tiles_difference(p_contents(s, zone), unseen));
        repick(&choice, n, tiles_first_or_none(tiles_intersection(alike, p_owned(s, owner_of(s, tile)))));
    }
    return move_key(s, choice, unseen);
}

INLINE Word tiles_hash(Tiles tiles) {
    Word hash = 0;
    for (int i = 0; i < WORDS(tiles); i++) hash = (hash + tiles.w[i]) * GAMMA;
    return hash;
}

/* The best of the moves weighed by PUCT, with the policy's odds as its prior. */
static int select_branch(Sampling *z, const Weighing *w, Word parent, int visits, int mean, Word *key) {
    const State *s = &z->trial;
    Tiles unseen = unseen_by(s, p_me(s));
    int64_t best = INT64_MIN, urge = whole_root((int64_t)visits << 8) * z->spread * CURIOSITY / 64;
    int chosen = 0;
    for (int left = w->count, i = below(&z->stream, left); left--; i = i ? i - 1 : w->count - 1) {
        int index = index_in_list(w, &z->moves, i);
        Word own = mix(parent + move_key(s, nth_choice(&z->moves, index), unseen));
        const Branch *branch = branch_for(z, own);
        int64_t prior = (int64_t)w->odds[i] * (PRIOR_SIXTEENTHS * 256) / w->total_odds + (16 - PRIOR_SIXTEENTHS) * 256 / w->count;
        int64_t value = (branch->total + mean) / (branch->visits + 1) + urge * prior / 4096 / (branch->visits + 1);
        if (value > best) best = value, chosen = index, *key = own;
    }
    return chosen;
}

static Branch *visit(Sampling *z, Word key, int side) {
    Branch *branch = branch_for(z, key);
    if (z->depth == TREE_DEPTH || (!branch->visits && z->branches >> (z->branch_bits - 1))) return NULL;
    branch->key = key;
    z->branches += !branch->visits++;
    z->path[z->depth].branch = branch;
    z->path[z->depth++].side = side;
    return branch;
}

/* Plays the option in the world, and on to the end of the round. */
OUTLINE void play_out(Sampling *z, const Option *option, Stream luck) {
    State *s = &z->trial;
    Weighing w;
    Word path = option->key;
    bool in_tree = true;
    *s = z->world;
    z->left--;
    z->ended = !play_on(s, &z->moves, nth_choice(&z->world_moves, option->worlds_index));
    for (int made = 1, reach = z->reach; !z->ended && made < reach && z->left > 0 && !*z->stop; made++, z->left--) {
        int index = 0, side = p_me(s) % TEAMS;
        Stream dice = {luck.state + (Word)made * 2 * GAMMA};
        if (z->moves.total > 1) {
            weigh_moves(&experience.policy, s, &z->moves, &w, &dice);
            index = index_in_list(&w, &z->moves, draw_by_odds(&w, &dice));
        }
        Word key = 0;
        if (in_tree && z->moves.total > 1) {
            path = mix(path + tiles_hash(unseen_by(s, z->seat)) + (Word)p_me(s));
            Branch *node = visit(z, path, side);
            in_tree = node && node->visits > VISITS_TO_EXPAND;
            if (in_tree) {
                index = select_branch(z, &w, path, node->visits, node->mean, &key);
                in_tree = visit(z, key, side);
            }
        }
        Choice choice = nth_choice(&z->moves, index);
        if (in_tree) path = key ? key + GAMMA : mix(path + move_key(s, choice, unseen_by(s, p_me(s))) + GAMMA);
        z->ended = !play_on(s, &z->moves, choice);
    }
}

/* A guess may be one that real play cannot reach, so a fault counts as no gain and no loss. */
OUTLINE void try_option(Sampling *z, Option *option, Stream luck) {
    int worth[TEAMS], own = z->seat % TEAMS, chance = 0;
    z->depth = 0;
    if (setjmp(trap.escape)) z->trial = z->world, z->ended = false;
    else play_out(z, option, luck);
    for (int side = 0; side < TEAMS; side++) {
        int its_chance = chance_for(&z->outlook, &z->trial, z->ended, side);
        worth[side] = worth_for(&z->outlook, &z->trial, its_chance, side);
        if (side == own) chance = its_chance;
    }
    for (int i = 0; i < z->depth; i++) {
        Branch *branch = z->path[i].branch;
        branch->total += worth[z->path[i].side];
        branch->mean = (int)(branch->total / branch->visits);
    }
    int weight = smaller(++z->playouts, 256);
    z->mean_worth += (worth[own] - z->mean_worth) / weight;
    z->spread += (__builtin_abs(worth[own] - z->mean_worth) + 256 - z->spread) / weight;
    z->undecided |= z->ended && !p_over(&z->trial);
    if (!z->ended && z->left <= 0 && option->visits) return;
    option->visits++;
    option->worth += worth[own];
    option->chance += chance;
}

/* Guesses a world, and finds the first `count` options in it. */
OUTLINE bool guess_world(Sampling *z, int count) {
    Small tile_in[TILES];
    const Sight *sight = &z->belief.sight;
    deal_unseen(&z->dealer, tile_in, &z->stream);
    fill_slots(&z->world, sight, tile_in, &z->stream);
    if (setjmp(trap.escape)) return false;
    list_after(&z->world, &z->world_moves, GO_ON);
    if (!goes_on(&z->world, p_round(&sight->state))) return false;
    int total = z->world_moves.total;
    for (int i = 0; i < count; i++) z->option[i].worlds_index = NONE;
    for (int left = total, index = below(&z->stream, total); left--; index = index ? index - 1 : total - 1) {
        Word key = option_key(&z->world, nth_choice(&z->world_moves, index), sight->unseen);
        for (int i = 0; i < count; i++)
            if (z->option[i].key == key) z->option[i].worlds_index = index;
    }
    return true;
}

/* Equals go by a hash of the key, as the order of the list could give hidden tiles away. */
static bool is_better(const Option *one, const Option *other, Word salt) {
    int64_t mine = one->visits ? 16 * one->worth / one->visits : INT64_MIN;
    int64_t theirs = other->visits ? 16 * other->worth / other->visits : INT64_MIN;
    return mine != theirs ? mine > theirs : mix(one->key ^ salt) > mix(other->key ^ salt);
}

/* Moves the option at `at` up to its place among the earlier ones. */
static void sift_option(Sampling *z, int at, Word salt) {
    Option option = z->option[at];
    for (; at && is_better(&option, &z->option[at - 1], salt); at--) z->option[at] = z->option[at - 1];
    z->option[at] = option;
}

static Word key_in_sight(const Sight *sight, Choice choice) {
    for (int n = 0; n < PICK_COUNT[choice.kind]; n++)
        if (picks_tile(choice.kind, n)) repick(&choice, n, sight->renamed[picked_tile(choice, n)]);
    return option_key(&sight->state, choice, sight->unseen);
}

/* Of too long a list, a random part is kept. */
static void list_options(Sampling *z, const Question *q, Word salt) {
    z->options = 0;
    for (int index = 0; index < q->moves->total; index++) {
        Option option = {key_in_sight(&z->belief.sight, nth_choice(q->moves, index)), index};
        bool is_full = z->options == MOST_CANDIDATES;
        if (is_full && !is_better(&option, &z->option[z->options - 1], salt)) continue;
        int same = 0;
        while (same < z->options && z->option[same].key != option.key) same++;
        if (same < z->options) {
            /* Each of the blind picks that share a key is as likely to stand for it. */
            if (!below(&z->blind, ++z->option[same].alike + 1)) z->option[same].index = index;
            continue;
        }
        z->options += !is_full;
        z->option[z->options - 1] = option;
        sift_option(z, z->options - 1, salt);
    }
}

static void start_sampling(Sampling *z, const Question *q) {
    z->stop = q->stop;
    z->seat = p_me(q->state);
    z->stream = stream_for((Word)q->seed, CHOICES);
    z->blind = stream_for((Word)q->seed, 2);
    z->left = q->budget;
    z->playouts = z->branches = z->mean_worth = z->spread = z->undecided = 0;
    z->branch_bits = branch_bits(q->budget);
    z->reach = HORIZON;
    __builtin_memset(z->tree, 0, sizeof(Branch) << z->branch_bits);
    take_sight(&z->belief.sight, q->state, unseen_by(q->state, z->seat));
    allow_everything(&z->belief);
    prepare_dealer(&z->dealer, &z->belief.sight, (q->belief ? q->belief : &z->belief)->allowed);
    z->trial = z->belief.sight.state;
    take_outlook(&z->outlook, &experience, &z->trial, &z->stream);
}

static void search_by_sampling(void *memory, const Question *q, Ranking *ranking) {
    Sampling *z = memory;
    start_sampling(z, q);
    Word salt = (Word)below(&z->stream, SEEDS);
    list_options(z, q, salt);
    int finalists = smaller(z->options, larger(q->wanted, 2)), stages = 1;
    for (int count = z->options; count > finalists; count = (count + 1) / 2) stages++;
    for (int count = z->options; stages && (count > 1 || q->wanted > 1); stages--) {
        for (int64_t kept = z->left - z->left / stages; z->left > kept && !*q->stop; z->left--) {
            Stream luck = {mix(z->stream.state)};
            if (!guess_world(z, count)) continue;
            for (int i = 0; i < count && z->left > 0; i++)
                if (z->option[i].worlds_index != NONE) try_option(z, &z->option[i], luck);
        }
        for (int i = 1; i < count; i++) sift_option(z, i, salt);
        count = larger((count + 1) / 2, finalists);
    }
    for (int i = 0; i < smaller(z->options, MOST_RANKED); i++) {
        const Option *option = &z->option[i];
        int chance = option->visits ? (int)(option->chance / option->visits) : NONE;
        rank_at(ranking, i, (Rated){option->index, chance, NO_OUTCOME, z->undecided && (!SCORED || TEAMS == 1)});
    }
}
