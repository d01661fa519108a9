/* A state as one seat sees it. Two states that look alike to the seat give the same Sight, bit for
 * bit as far as the rules can read, so whatever is worked out from a Sight cannot peek. */

/* Each tile that the seat cannot see fills a slot. The slots are in the order of their places, and
 * `state` has a stand-in in each. Copies of a tile are numbered by their places too. */
typedef struct {
    State state;
    Tiles unseen;
    int slots;
    Small stand_in[TILES];
    Word place[TILES];
    /* From a true tile to one of `state` in the same place. Within a heap this is a secret, so it
     * serves only to translate a move. */
    Small renamed[TILES];
} Sight;

enum { SPOTS = (CELLS > TILES ? CELLS : TILES) + 1, MARK_BITS = 28 };

/* Where a tile is, as all can see: its owner, its zone, its cell or height, and in the lowest bits
 * the variables that name it. */
OUTLINE void locate_tiles(const State *s, Word *place) {
    for (int tile = 0; tile < TILES; tile++) {
        int zone = (owner_of(s, tile) + 1) * (ZONES + 1) + s->table.zone_of[tile] + 1;
        place[tile] = ((Word)zone * SPOTS + (Word)(p_cell_of(s, tile) + 1)) << MARK_BITS;
    }
    for (int pile = 1; pile <= PILES; pile++)
        for (int height = 0; height < s->table.pile_size[pile]; height++)
            place[s->piles[pile][height]] += (Word)height << MARK_BITS;
    for (int i = 0; i < TILE_VARIABLES; i++)
        for (int holder = 1; holder <= HOLDERS[i]; holder++) {
            int offset = VARIABLE_AT[i] + holder * (int)sizeof(Tiles);
            Tiles named = *tiles_at(s, offset);
            if (tiles_equal(named, *tiles_at(s, VARIABLE_AT[i]))) continue;
            EACH(tile, named) place[tile] ^= mix((Word)offset + GAMMA) >> (64 - MARK_BITS);
        }
}

INLINE Word unmarked(Word place) { return place >> MARK_BITS; }
INLINE int zone_at(Word place) { return (int)(unmarked(place) / SPOTS % (ZONES + 1)) - 1; }
INLINE int owner_at(Word place) { return (int)(unmarked(place) / SPOTS / (ZONES + 1)) - 1; }

INLINE Tiles renamed_tiles(Tiles tiles, Tiles moving, const Small *becomes) {
    Tiles renamed = tiles_difference(tiles, moving), old = tiles_intersection(tiles, moving);
    EACH(tile, old) tiles_flip(&renamed, becomes[tile]);
    return renamed;
}

/* A copy in which the `moving` tiles have changed places among themselves. The board's own tables
 * of digits are left alone, so a tile that is face up on it may only become a copy of itself. */
OUTLINE void rename_tiles(State *restrict to, const State *restrict from, Tiles moving,
                          const Small *becomes) {
    const Table *old = &from->table;
    Table *t = &to->table;
    *to = *from;
    EACH(tile, moving) {
        int other = becomes[tile], cell = old->cell_of[tile];
        t->cell_of[other] = (Small)cell;
        t->zone_of[other] = old->zone_of[tile];
        t->owner_of[other] = old->owner_of[tile];
        t->pose_of[other] = (Small)(old->pose_of[tile] + (other - tile) * WAYS);
#if SPREAD
        Cells cells = cells_under(from, tile);
        EACH(each, cells) to->tile_at[each] = (Small)other;
#else
        if (cell != NONE) to->tile_at[cell] = (Small)other;
#endif
    }
#if USES_TILES_IN_ROW || USES_BESIDE_TILES
    EACH(tile, moving) if (old->cell_of[tile] != NONE) note_surroundings(to, old->cell_of[tile]);
#endif
    for (int zone = 1; zone <= ZONES; zone++)
        t->contents[zone] = renamed_tiles(old->contents[zone], moving, becomes);
    for (int owner = 0; owner <= PLAYERS && !FIXED_OWNERS; owner++)
        t->owned[owner] = renamed_tiles(old->owned[owner], moving, becomes);
    t->on_board = renamed_tiles(old->on_board, moving, becomes);
    t->face_down = renamed_tiles(old->face_down, moving, becomes);
    t->shown = renamed_tiles(old->shown, moving, becomes);
    for (int pile = 1; pile <= PILES; pile++)
        for (int height = 0; height < old->pile_size[pile]; height++) {
            int tile = from->piles[pile][height];
            if (tiles_contains(moving, tile)) to->piles[pile][height] = becomes[tile];
        }
    for (int i = 0; i < TILE_VARIABLES; i++)
        for (int holder = 1; holder <= HOLDERS[i]; holder++) {
            Tiles *named = tiles_at(to, VARIABLE_AT[i] + holder * (int)sizeof(Tiles));
            if (!tiles_equal(*named, *tiles_at(to, VARIABLE_AT[i])))
                *named = renamed_tiles(*named, moving, becomes);
        }
}

INLINE int first_copy(int tile) { return HAS_COPIES ? tiles_first_or_none(COPIES[tile]) : tile; }

OUTLINE Tiles with_copies(Tiles tiles) {
    Tiles all = tiles;
    if (HAS_COPIES) EACH(tile, tiles) all = tiles_union(all, COPIES[tile]);
    return all;
}

/* Puts the tiles in the order of their places, and returns how many there are. */
static int sort_by_place(Tiles tiles, const Word *place, Small *sorted) {
    int count = 0;
    EACH(tile, tiles) {
        int at = count++;
        for (; at && place[sorted[at - 1]] > place[tile]; at--) sorted[at] = sorted[at - 1];
        sorted[at] = (Small)tile;
    }
    return count;
}

INLINE int take_copy(Tiles *left, int tile) {
    int copy = tiles_first_or_none(tiles_intersection(*left, COPIES[tile]));
    tiles_flip(left, copy);
    return copy;
}

OUTLINE void take_sight(Sight *sight, const State *s, Tiles unseen) {
    Word place[TILES];
    Small sorted[TILES];
    Tiles left = ALL_OF_THE_TILES, pools[PLAYERS + 1] = {{{0}}};
    Tiles seen = tiles_when(HAS_COPIES, tiles_difference(left, unseen));
    locate_tiles(s, place);
    for (int tile = 0; tile < TILES; tile++) sight->renamed[tile] = (Small)tile;
    EACH(tile, seen) place[tile] = 2 * place[tile] + tiles_contains(s->table.shown, tile);
    for (int i = 0, count = sort_by_place(seen, place, sorted); i < count; i++)
        sight->renamed[sorted[i]] = (Small)take_copy(&left, sorted[i]);
    sight->slots = sort_by_place(unseen, place, sorted);
    sight->unseen = HAS_COPIES ? left : unseen;
    for (int slot = 0; slot < sight->slots; slot++)
        tiles_flip(&pools[owner_of(s, sorted[slot]) + 1], take_copy(&left, sorted[slot]));
    for (int slot = 0; slot < sight->slots; slot++) {
        Tiles *pool = &pools[owner_of(s, sorted[slot]) + 1];
        int stand_in = tiles_first_or_none(*pool);
        tiles_flip(pool, stand_in);
        sight->stand_in[slot] = sight->renamed[sorted[slot]] = (Small)stand_in;
        sight->place[slot] = place[sorted[slot]];
    }
    State *state = &sight->state;
    rename_tiles(state, s, tiles_union(seen, unseen), sight->renamed);
    EACH(tile, sight->unseen) state->table.pose_of[tile] = (Small)(tile * WAYS);
    state->key = state->chance.state = 0;
}

/* The unseen tiles that have this slot's owner. */
INLINE Tiles pool_of(const Sight *sight, int slot) {
    return tiles_intersection(sight->unseen, p_owned(&sight->state, owner_at(sight->place[slot])));
}

/* A state with `tile_in` each slot, and luck of its own to come. */
OUTLINE void fill_slots(State *world, const Sight *sight, const Small *tile_in, Stream *stream) {
    Small becomes[TILES];
    for (int slot = 0; slot < sight->slots; slot++) becomes[sight->stand_in[slot]] = tile_in[slot];
    rename_tiles(world, &sight->state, sight->unseen, becomes);
    world->key = (Word)below(stream, SEEDS);
    world->chance = stream_for(world->key, (Word)p_round(world));
}

/* Hashes of what a seat sees: `all` of it, and the `slots` alone. */
typedef struct { Word all, slots; } Look;

/* `place` is from `locate_tiles`. */
OUTLINE Look look_at(const State *s, Tiles unseen, const Word *place) {
    const Table *t = &s->table;
    Look look = {0, 0};
    for (int tile = 0; tile < TILES; tile++) {
        int pose = t->pose_of[tile] + (first_copy(tile) - tile) * WAYS;
        int sides = 2 * is_face_down(s, tile) + tiles_contains(t->shown, tile);
        if (tiles_contains(unseen, tile)) look.slots += mix(place[tile] + GAMMA);
        else look.all += mix(place[tile] + (Word)(4 * pose + sides + 2) * GAMMA);
    }
    int counters[] = {s->me, s->round, s->over, t->moves, t->passes, t->quiet_moves};
    Word numbers = look.slots;
    for (int i = 0; i < 6; i++) numbers = (numbers + (Word)counters[i]) * GAMMA;
    for (int seat = 0; seat < PLAYERS; seat++) numbers = (numbers + (Word)p_score(s, seat)) * GAMMA;
    for (int i = 0; i < PLAIN_VARIABLES; i++)
        for (int at = PLAIN_AT[i]; at < PLAIN_AT[i] + PLAIN_SIZE[i]; at++)
            numbers = (numbers + ((const uint8_t *)&s->variables)[at]) * GAMMA;
    look.all += mix(numbers);
    return look;
}

OUTLINE Look look_of(const State *s, int seat) {
    Word place[TILES];
    locate_tiles(s, place);
    return look_at(s, unseen_by(s, seat), place);
}

/* Moves, and the tiles that they pick. */

INLINE bool picks_tile(int kind, int n) {
    return PICK_TYPE[kind][n] == TYPE_TILE || PICK_TYPE[kind][n] == TYPE_POSE;
}

INLINE int picked_tile(Choice choice, int n) {
    return pick_of(choice, n) / (PICK_TYPE[choice.kind][n] == TYPE_POSE ? WAYS : 1);
}

/* The same pick, the same way round, of another tile. */
INLINE void repick(Choice *choice, int n, int tile) {
    int step = PICK_TYPE[choice->kind][n] == TYPE_POSE ? WAYS : 1;
    choice->picks[pick_slot(choice->kind, n)] += (tile - picked_tile(*choice, n)) * step;
}

/* The copies that the mover would not tell from this tile, itself among them. */
static Tiles alike_in_heap(const State *s, int tile, Tiles unseen) {
    int zone = s->table.zone_of[tile];
    if (!HAS_COPIES || tiles_contains(unseen, tile) || !IS_HEAP[zone + 1]) return tiles_single(tile);
    Tiles alike = tiles_intersection(COPIES[tile], p_owned(s, owner_of(s, tile)));
    return tiles_intersection(alike, tiles_difference(p_contents(s, zone), unseen));
}

/* The same move, with each group of tiles in rising order and made of the first copies. */
static Choice regrouped(const State *s, Choice choice, Tiles unseen) {
    for (int first = 0, end; HAS_GROUPS && first < PICK_COUNT[choice.kind]; first = end) {
        for (end = first + 1; joins_group(choice.kind, end);) end++;
        if (end == first + 1 || !picks_tile(choice.kind, first)) continue;
        Tiles picked = {{0}}, group = {{0}};
        for (int n = first; n < end; n++)
            picked = tiles_union(picked, tiles_single(pick_of(choice, n)));
        EACH(tile, picked) {
            Tiles left = tiles_difference(alike_in_heap(s, tile, unseen), group);
            tiles_flip(&group, tiles_first_or_none(left));
        }
        for (int n = first; n < end; n++)
            repick(&choice, n, tiles_nth(group, smaller(n - first, tiles_count(group) - 1)));
    }
    return choice;
}

/* The list has only one of the picks from a heap that show the same face. */
static bool same_pick(const State *s, Choice one, Choice other, int n) {
    int a = pick_of(one, n), b = pick_of(other, n);
    if (a == b || !picks_tile(one.kind, n) || in_group(one.kind, n)) return a == b;
    int first = picked_tile(one, n), second = picked_tile(other, n), zone = s->table.zone_of[first];
    bool together = IS_HEAP[zone + 1] && s->table.zone_of[second] == zone &&
                    owner_of(s, first) == owner_of(s, second);
    if (PICK_TYPE[one.kind][n] == TYPE_TILE) a = p_pose_of(s, a), b = p_pose_of(s, b);
    if (SPREAD && a % WAYS != b % WAYS) return false;
    return (first == second || together) && !__builtin_memcmp(FACE[a], FACE[b], sizeof FACE[a]);
}

OUTLINE bool is_listed(const State *s, const Moves *moves, Choice choice) {
    Tiles unseen = HAS_GROUPS ? unseen_by(s, p_me(s)) : (Tiles){{0}};
    choice = regrouped(s, choice, unseen);
    for (int index = 0; index < moves->total; index++) {
        Choice listed = regrouped(s, nth_choice(moves, index), unseen);
        bool same = listed.kind == choice.kind;
        for (int n = 0; same && n < PICK_COUNT[choice.kind]; n++)
            same = same_pick(s, listed, choice, n);
        if (same) return true;
    }
    return false;
}

/* A move of the true state as one of the sight's. */
OUTLINE Choice in_sight(const Sight *sight, Choice choice) {
    for (int n = 0; n < PICK_COUNT[choice.kind]; n++)
        if (picks_tile(choice.kind, n)) repick(&choice, n, sight->renamed[picked_tile(choice, n)]);
    return choice;
}
