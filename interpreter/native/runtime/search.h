/* The bots that look ahead. bots/search.py is the twin, and explains them. */

enum { RANDOM_BOT = 0, GREEDY_BOT = -1 }; /* any other bot is a number of playouts */

/* The tree is a hash table of paths. A node with no visits is a free slot. */
typedef struct { Word key; int64_t total; int visits, available, mean, doubt; } Node;

typedef struct {
    Blanks blanks;
    State trial, guessed;
    Moves moves, guessed_moves;
    Stream stream;
    Choice choice;
    bool certain;
    int round, depth, slot_bits;
    int64_t playouts, swing, margins[TEAMS];
    struct { Node *node; int side; } path[HORIZON];
    Node nodes[];
} Search;

INLINE int slot_bits(int playouts) { return highest_bit((Word)larger(playouts, 1) * 4 - 1) + 1; }

EXPORT size_t tw_search_size(int playouts) {
    return sizeof(Search) + (sizeof(Node) << slot_bits(playouts));
}

/* The rules are compiled once for the playouts, and once for everything else. */
OUTLINE void list_after(State *restrict s, Moves *restrict moves, int status) {
    until_a_choice(s, moves, status);
}
OUTLINE int status_after(State *restrict s, Choice choice) { return make_move(s, choice); }

/* A fault in a game that is only imagined is no fault of the real one. */
OUTLINE bool went_well(void (*work)(Search *), Search *search) {
    if (setjmp(trap.escape)) return false;
    work(search);
    return true;
}

OUTLINE Word uncertain_key(const State *s, const Moves *moves, int index, Tiles unseen) {
    return move_key(s, nth_choice(moves, index), unseen);
}

INLINE Word key_of(const Search *search, const State *s, const Moves *moves, int index,
                   Tiles unseen) {
    return search->certain ? (Word)index << 1 : uncertain_key(s, moves, index, unseen);
}

OUTLINE int count_alike(const Search *search, const State *s, const Moves *moves, Word key) {
    Tiles unseen = unseen_by(s, p_me(s));
    int count = 0;
    for (int index = 0; index < moves->total; index++)
        count += key_of(search, s, moves, index, unseen) == key;
    return count;
}

OUTLINE int any_alike(Search *search, const State *s, const Moves *moves, Word key) {
    Tiles unseen = unseen_by(s, p_me(s));
    int left = below(&search->stream, count_alike(search, s, moves, key));
    for (int index = 0;; index++)
        if (key_of(search, s, moves, index, unseen) == key && !left--) return index;
}

INLINE Word branch_key(Word parent, int player) { return mix(parent + (Word)player + GAMMA); }

INLINE Node *node_for(Search *search, Word key) {
    Word slot = key >> (64 - search->slot_bits), last = ((Word)1 << search->slot_bits) - 1;
    while (search->nodes[slot].key != key && search->nodes[slot].visits) slot = (slot + 1) & last;
    return &search->nodes[slot];
}

/* Makes one move of the tree: an untried one if it meets one, or else the most promising. */
INLINE Node *descend(Search *search, Word parent) {
    State *s = &search->trial;
    Moves *moves = &search->moves;
    Tiles unseen = unseen_by(s, p_me(s));
    Word branch = branch_key(parent, p_me(s));
    int total = moves->total, index = below(&search->stream, total), chosen = 0, best = -1;
    for (int left = total; left--; index = index + 1 == total ? 0 : index + 1) {
        Node *node = node_for(search, (branch + key_of(search, s, moves, index, unseen)) * GAMMA);
        if (!node->visits) {
            chosen = index;
            node->available = total;
            break;
        }
        int promise = node->mean + (ZEAL[highest_bit((Word)++node->available)] * node->doubt >> 8);
        chosen = promise > best ? index : chosen;
        best = larger(best, promise);
    }
    Word key = key_of(search, s, moves, chosen, unseen);
    Node *node = node_for(search, (branch + key) * GAMMA);
    node->key = (branch + key) * GAMMA;
    if (key & 1) chosen = any_alike(search, s, moves, key);
    search->path[search->depth].node = node;
    search->path[search->depth++].side = p_me(s) % TEAMS;
    list_after(s, moves, status_after(s, nth_choice(moves, chosen)));
    return node;
}

INLINE bool goes_on(const State *s, int round) { return !p_over(s) && p_round(s) == round; }

OUTLINE void play_on(State *restrict s, Moves *restrict moves, Stream *stream, int round,
                     int left) {
    Stream local = *stream;
    for (; left > 0 && goes_on(s, round); left--)
        until_a_choice(s, moves, make_move(s, nth_choice(moves, below(&local, moves->total))));
}

static void playout(Search *search) {
    State *s = &search->trial;
    search->depth = 0;
    guess(&search->blanks, s, &search->stream);
    Stream dice = stream_for(s->key, CHOICES);
    list_after(s, &search->moves, GO_ON);
    for (Word parent = 0; search->depth < HORIZON && goes_on(s, search->round);) {
        Node *node = descend(search, parent);
        if (!node->visits) break;
        parent = node->key;
    }
    play_on(s, &search->moves, &dice, search->round, HORIZON - search->depth);
}

INLINE int64_t progress(const State *s, int side) {
    return SCORED ? margin(s, side) : TEAMS == 1 ? s->total_moves : 0;
}

INLINE int verdict(const State *s, int side) {
    return s->outcome == DRAW ? EVEN : few_contains(p_winners(s), side) * WHOLE;
}

INLINE int reward(const Search *search, int side) {
    const State *s = &search->trial;
    if (!SCORED && TEAMS > 1) return goes_on(s, search->round) ? EVEN : verdict(s, side);
    int64_t gain = progress(s, side) - search->margins[side], size = 16 * __builtin_llabs(gain);
    int shift = (int)(size * (WHOLE / 2) / (size + 16 * search->swing / search->playouts + 1));
    int points = WHOLE / 2 + (gain < 0 ? -shift : shift);
    if (!SCORED) return !goes_on(s, search->round) && s->outcome == WIN ? WHOLE : points / 2;
    if (!p_over(s)) return points;
    int weight = TEAMS == 1 || s->outcome == LOSS ? 2 : 1;
    return (verdict(s, side) * (4 - weight) + points * weight) / 4;
}

INLINE void learn(Search *search, bool played) {
    int me = p_me(&search->blanks.bare) % TEAMS;
    search->playouts++;
    if (played)
        search->swing += __builtin_llabs(progress(&search->trial, me) - search->margins[me]);
    for (int i = 0; i < search->depth; i++) {
        Node *node = search->path[i].node;
        node->total += played ? reward(search, search->path[i].side) : EVEN;
        node->mean = (int)(node->total / ++node->visits);
        int halvings = larger(highest_bit((Word)node->visits) - 6, 0) / 2;
        node->doubt = DOUBT[node->visits >> 2 * halvings] >> halvings;
    }
}

/* The best move so far. Ties go by a hash of the key: the order of the list could tell secrets. */
typedef struct { int64_t worth; Word luck, key; } Favourite;

INLINE bool beats(Favourite one, Favourite other) {
    return one.worth > other.worth || (one.worth == other.worth && one.luck > other.luck);
}

static Favourite most_visited(Search *search, const State *s, const Moves *moves, Word salt) {
    Favourite best = {INT64_MIN, 0, 0};
    for (int index = 0; index < moves->total; index++) {
        Word key = key_of(search, s, moves, index, search->blanks.unseen);
        const Node *node = node_for(search, (branch_key(0, p_me(s)) + key) * GAMMA);
        Favourite each = {(int64_t)node->visits * 2 * WHOLE + node->mean, mix(key ^ salt), key};
        if (beats(each, best)) best = each;
    }
    return best;
}

static void guess_once(Search *search) {
    guess(&search->blanks, &search->guessed, &search->stream);
    list_after(&search->guessed, &search->guessed_moves, GO_ON);
}

static void look_ahead(Search *search) {
    search->trial = search->guessed;
    list_after(&search->trial, &search->moves, status_after(&search->trial, search->choice));
}

INLINE int64_t worth(const State *s, int side, int round) {
    bool decided = !goes_on(s, round) && s->outcome != DRAW;
    int result = decided * (few_contains(p_winners(s), side) ? 1 : -1);
    return result * (p_over(s) ? (int64_t)1 << 40 : 1) + 4 * margin(s, side);
}

static Favourite best_at_once(Search *search, const State *s, const Moves *moves, Word salt,
                              Favourite best, const volatile int *stop) {
    if (!went_well(guess_once, search) || !goes_on(&search->guessed, search->round)) return best;
    for (int index = 0; index < search->guessed_moves.total && !*stop; index++) {
        Word key =
            key_of(search, &search->guessed, &search->guessed_moves, index, search->blanks.unseen);
        int side = p_me(s) % TEAMS;
        search->choice = nth_choice(&search->guessed_moves, index);
        const State *after = went_well(look_ahead, search) ? &search->trial : &search->guessed;
        Favourite each = {worth(after, side, search->round), mix(key ^ salt), key};
        if (beats(each, best) && (search->certain || count_alike(search, s, moves, key)))
            best = each;
    }
    return best;
}

/* The index of the bot's move. Once told to stop, it soon returns any move. */
OUTLINE int choose_move(Search *search, const State *s, const Moves *moves, int bot, int seed,
                        const volatile int *stop) {
    if (moves->total == 1) return 0;
    Trap real = trap;
    prepare_blanks(&search->blanks, s);
    search->stream = stream_for((Word)seed, CHOICES);
    search->certain = !CHANCE_IN_PLAY && !search->blanks.secrets;
    search->round = p_round(s);
    search->playouts = search->swing = 0;
    search->slot_bits = slot_bits(bot);
    for (int side = 0; side < TEAMS; side++) search->margins[side] = progress(s, side);
    __builtin_memset(search->nodes, 0, sizeof(Node) << search->slot_bits);
    Word salt = (Word)below(&search->stream, SEEDS);
    while (search->playouts < bot && !*stop) learn(search, went_well(playout, search));
    Favourite best = most_visited(search, s, moves, salt);
    if (bot == GREEDY_BOT) {
        best.worth = INT64_MIN;
        best = best_at_once(search, s, moves, salt, best, stop);
    }
    trap = real;
    return any_alike(search, s, moves, best.key);
}
