/* A move by places and faces. machine/picks.py is the twin, and names the numbers. */

enum { SOMEWHERE = 0, REPEAT = -2 };

static void put_picked(int value, int x, int y, int zone, int number, int owner, int turns,
                       bool unique) {
    put(value), put(x), put(y), put(zone), put(number), put(owner), put(turns), put(unique);
}

static void put_placed(const State *s, int type, int value) {
    int x = 0, y = 0;
    if (type == TYPE_CELL && !board_has(s, value)) value = NONE;
    else if (type == TYPE_CELL) x = cell_x(s, value), y = cell_y(s, value);
#if BOARD == TRIANGLES
    if (type == TYPE_CORNER && value < s->table.board.corners) place_of_corner(s, value, &x, &y);
#endif
    put_picked(value, x, y, NONE, NONE, NONE, NONE, false);
}

static bool face_says_which(const State *s, int tile, Tiles seen) {
    int zone = s->table.zone_of[tile];
    Tiles twins = tiles_difference(tiles_intersection(TWINS[tile], seen), p_on_board(s));
    EACH(twin, twins) {
        int other = s->table.zone_of[twin];
        if (owner_of(s, twin) != owner_of(s, tile) || (other == zone && IS_HEAP[zone + 1])) continue;
        if (HOLDER[zone] != p_me(s) || (HOLDER[other] == p_me(s) && other <= zone)) return false;
    }
    return true;
}

static void put_tile(const State *s, int pose, Tiles seen) {
    int tile = p_tile_of(s, pose), zone = s->table.zone_of[tile], cell = p_cell_of(s, tile);
    bool in_sight = tiles_contains(seen, tile);
    int turns = in_sight && pose != p_pose_of(s, tile) ? pose % WAYS : NONE;
    int value = in_sight ? pose : NONE, owner = owner_of(s, tile), pile = PILE_OF[zone + 1];
    if (zone == NONE)
        return put_picked(value, cell_x(s, cell), cell_y(s, cell), NONE, NONE, owner, turns, false);
    int number = 1;
    Tiles others = tiles_intersection(p_contents(s, zone), seen);
    if (pile) while (s->piles[pile][s->table.pile_size[pile] - number] != tile) number++;
    else if (!in_sight) number = SOMEWHERE;
    else if (IS_HEAP[zone + 1]) number = NONE;
    else EACH(other, others) number += other < tile;
    put_picked(value, 0, 0, zone, number, owner, turns, in_sight && face_says_which(s, tile, seen));
}

/* Its kind and MOST_PICKS picks, of which those that the move lacks are blank. */
static void put_move(const State *s, Choice choice, Tiles seen) {
    put(choice.kind);
    for (int i = 0; i < MOST_PICKS; i++) {
        int type = PICK_TYPE[choice.kind][i];
        int value = i < PICK_COUNT[choice.kind] ? pick_of(choice, i) : 0;
        if (is_repeat(choice, i)) put_placed(s, TYPE_NUMBER, REPEAT);
        else if (type == TYPE_TILE) put_tile(s, p_pose_of(s, value), seen);
        else if (type == TYPE_POSE) put_tile(s, value, seen);
        else put_placed(s, type, value);
    }
}
