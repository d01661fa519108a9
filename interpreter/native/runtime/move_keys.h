/* Numbers that name a move whatever the hidden tiles are. machine/move_keys.py is the twin. */

enum { TURN_SLOTS = WAYS > 4 ? WAYS : 4 };

OUTLINE Word place_code(const State *s, int tile, int turn, Word *blind) {
    int zone = s->table.zone_of[tile], pile = PILE_OF[zone + 1];
    int spot = larger(p_cell_of(s, tile), 0);
    while (pile && s->piles[pile][spot] != tile) spot++;
    *blind |= zone != NONE && !pile;
    Word place = ((Word)(zone + 1) << 12 | (Word)spot) << 6 | (Word)(owner_of(s, tile) + 1);
    return ~(place * TURN_SLOTS + (Word)turn);
}

/* It is odd for a blind pick from a heap, and such moves share a key. */
INLINE Word move_key(const State *s, Choice choice, Tiles unseen) {
    Word key = (Word)choice.kind + 1, blind = 0;
    int count = PICK_COUNT[choice.kind];
    UNROLLED for (int slot = 0; slot < MOST_PICKS; slot++) {
        if (slot >= count) break;
        int picked = choice.picks[slot], type = PICK_TYPE[choice.kind][(slot ? slot : count) - 1];
        int tile = type == TYPE_POSE ? p_tile_of(s, picked) : picked;
        int turn = type == TYPE_POSE ? picked - tile * WAYS : 0;
        bool hidden = (type == TYPE_TILE || type == TYPE_POSE) && tiles_contains(unseen, tile);
        key = key * GAMMA + (hidden ? place_code(s, tile, turn, &blind) : (Word)picked);
    }
    return key << 1 | blind;
}
