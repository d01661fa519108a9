/* Choosing the trials that show which tiles cannot be where, given that a move was made. */

enum {
    RESTARTS = 6,     /* a tile is ruled out if it fails from so many deals, found independently */
    FRESH_DEALS = 24, /* tried in search of one that passes, before climbing towards one */
    CLIMB = 400,
    CROSS_CHECKS = 4, /* for each restart */
    LUCKY_FLOWS = 48, /* trials, to see all the ways in which chance can move the unseen tiles */
    PLAIN_FLOWS = 8,
};

static void swap_slots(Inference *in, int one, int other) {
    Small tile = in->tile_in[one];
    in->tile_in[one] = in->tile_in[other];
    in->tile_in[other] = tile;
}

INLINE bool may_swap(const Inference *in, int one, int other) {
    return !in->came_to_light[one] && !in->came_to_light[other] &&
           owner_at(in->before->place[one]) == owner_at(in->before->place[other]);
}

/* A move that is made for want of others is nearer to being legal the fewer others there are. */
static bool find_passing_deal(Inference *in) {
    int slots = in->before->slots;
    for (int deal = 0; deal < FRESH_DEALS; deal++) {
        if (!deal_unseen(&in->dealer, in->tile_in, &in->stream)) return false;
        if (passes(in)) return true;
    }
    for (int step = 0, nearest = in->distance; step < CLIMB && !must_give_up(in); step++) {
        int one = below(&in->stream, slots), other = below(&in->stream, slots);
        for (int n = 0; n < slots && in->group[one] == in->group[other]; n++)
            other = below(&in->stream, slots);
        if (!may_swap(in, one, other)) continue;
        swap_slots(in, one, other);
        if (passes(in)) return true;
        if (in->distance <= nearest) nearest = in->distance;
        else swap_slots(in, one, other);
    }
    return false;
}

/* The tiles that the belief allows in this slot, but that no trial has yet passed with. */
static Tiles in_doubt(const Inference *in, int slot) {
    Tiles doubted = tiles_difference(in->dealer.options[slot], in->possible[in->group[slot]]);
    return tiles_when(!in->came_to_light[slot], doubted);
}

static Tiles tiles_in_play(const Inference *in, Small *slot_of) {
    Tiles free = {{0}};
    for (int slot = 0; slot < in->before->slots; slot++) {
        slot_of[in->tile_in[slot]] = (Small)slot;
        if (!in->came_to_light[slot]) tiles_flip(&free, in->tile_in[slot]);
    }
    return free;
}

/* Most moves tell nothing, which is quickest shown by trying many doubted tiles at once. */
static bool clear_all_doubts(Inference *in) {
    for (bool changed = true; changed;) {
        Small slot_of[TILES], kept[TILES];
        Tiles free = tiles_in_play(in, slot_of);
        __builtin_memcpy(kept, in->tile_in, sizeof kept);
        changed = false;
        for (int slot = 0; slot < in->before->slots; slot++) {
            int tile = tiles_first_or_none(tiles_intersection(in_doubt(in, slot), free));
            if (tile == NONE || !tiles_contains(free, in->tile_in[slot])) continue;
            slot_of[in->tile_in[slot]] = slot_of[tile];
            swap_slots(in, slot, slot_of[tile]);
            tiles_flip(&free, tile);
            changed = true;
        }
        if (changed && !passes(in)) {
            __builtin_memcpy(in->tile_in, kept, sizeof kept);
            return false;
        }
    }
    return true;
}

/* A random slot of the group. If it can, one whose tile is known to be possible in slot `other`, so
 * that a failure after swapping them is the fault of the tile that comes in. */
static int slot_to_swap(Inference *in, int group, int other) {
    int chosen = group, best = -1;
    for (int slot = group; slot < in->before->slots; slot++) {
        if (in->group[slot] != group) continue;
        bool harmless = tiles_contains(in->possible[in->group[other]], in->tile_in[slot]);
        int merit = harmless << 16 | below(&in->stream, 1 << 16);
        if (merit > best) chosen = slot, best = merit;
    }
    return chosen;
}

/* Swaps each doubted tile in, one at a time. Returns whether any is still in doubt. */
static bool try_each_doubt(Inference *in) {
    Small slot_of[TILES];
    Tiles free = tiles_in_play(in, slot_of), doubted[TILES];
    bool any = false;
    for (int slot = 0; slot < in->before->slots; slot++) {
        if (in->group[slot] == slot) doubted[slot] = (Tiles){{0}};
        doubted[in->group[slot]] = tiles_union(doubted[in->group[slot]], in_doubt(in, slot));
    }
    for (int group = 0; group < in->before->slots; group++) {
        if (in->group[group] != group) continue;
        Tiles tiles = tiles_intersection(doubted[group], free);
        EACH(tile, tiles) {
            if (tiles_contains(in->possible[group], tile)) continue;
            int from = slot_of[tile], to = slot_to_swap(in, group, from);
            swap_slots(in, from, to);
            if (passes(in)) slot_of[tile] = (Small)to, slot_of[in->tile_in[from]] = (Small)from;
            else swap_slots(in, from, to), any = true;
        }
    }
    return any;
}

/* Ruling out single tiles is safe only if the rest can be combined freely. They cannot if, say, the
 * move tells the sum of a hand. */
static bool combine_freely(Inference *in) {
    Tiles options[TILES];
    for (int slot = 0; slot < in->before->slots; slot++) {
        Tiles possible = in->possible[in->group[slot]];
        options[slot] = tiles_intersection(possible, pool_of(in->before, slot));
        if (in->came_to_light[slot]) options[slot] = tiles_single(in->tile_in[slot]);
    }
    for (int check = 0; check < CROSS_CHECKS; check++) {
        stir(in->tile_in, options, in->before->slots, 2, &in->stream);
        if (!passes(in)) return false;
    }
    return true;
}

/* Whether the tiles that are still in doubt after these trials can be ruled out. */
static bool settle_doubts(Inference *in) {
    if (clear_all_doubts(in)) return false;
    for (int restart = 0; restart < RESTARTS; restart++) {
        if (restart && !find_passing_deal(in)) return false;
        if (!try_each_doubt(in) || !combine_freely(in)) return false;
    }
    /* A rare exception to the rule may lie more than one swap away from every deal so far. */
    for (int deal = 0; deal < FRESH_DEALS; deal++)
        if (deal_unseen(&in->dealer, in->tile_in, &in->stream)) passes(in);
    return find_passing_deal(in) && combine_freely(in);
}

/* A legal move can still leave other slots than the true one did. With too few trials that left the
 * same, what they have in common may be an accident, and all is forgotten. */
static void see_more_flows(Inference *in) {
    int wanted = PLAIN_FLOWS;
    for (int deal = 0; deal < 8 * wanted; deal++) {
        wanted = in->met_chance ? LUCKY_FLOWS : PLAIN_FLOWS;
        if (in->flows >= wanted) return;
        if (deal_unseen(&in->dealer, in->tile_in, &in->stream)) passes(in);
    }
    if (2 * in->flows < wanted) in->flows = 0;
}

/* Runs the trials, and narrows `allowed`. Returns false if none could meet the standard. */
OUTLINE bool study(Inference *in, Standard standard) {
    int slots = in->before->slots;
    in->standard = standard;
    in->trials = in->flows = 0;
    in->met_chance = in->uncovering_varies = false;
    __builtin_memset(in->possible, 0, sizeof in->possible);
    prepare_dealer(&in->dealer, in->before, in->allowed);
    if (!find_passing_deal(in)) return false;
    bool settled = settle_doubts(in);
    if (standard == LEGAL_MOVE) see_more_flows(in);
    if (must_give_up(in)) {
        in->flows = 0;
        return false;
    }
    for (int slot = 0; slot < slots && settled; slot++)
        if (!in->came_to_light[slot])
            in->allowed[slot] =
                tiles_intersection(in->allowed[slot], in->possible[in->group[slot]]);
    return true;
}
