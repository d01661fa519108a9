/* Numbers that name a move well enough to carry what was found of it to other positions. */

INLINE int side_to_move(const State *s) { return (int)((unsigned)p_me(s) % TEAMS); }

/* A laid tile goes by its cell. In the top bits, the codes of a lone pick seldom collide. */
INLINE uint32_t move_code(const State *s, Choice choice) {
    uint32_t code = (uint32_t)choice.kind;
    UNROLLED for (int slot = 0; slot < MOST_PICKS; slot++) {
        int count = PICK_COUNT[choice.kind], picked = choice.picks[slot];
        if (slot >= count) break;
        if (!PORTS && PICK_TYPE[choice.kind][(slot ? slot : count) - 1] == TYPE_TILE)
            picked = p_cell_of(s, picked);
        code = (code + (uint32_t)picked + 1) * 0x9E3779B1u;
        code ^= code >> 15;
    }
    return code;
}
