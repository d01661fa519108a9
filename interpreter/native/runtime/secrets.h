/* What a player cannot see. machine/secrets.py is the twin. */

static inline Tiles unseen_by(const State *s, int player) {
    Tiles unseen = tiles_difference(p_face_down(s), p_owned(s, player));
    for (int zone = 0; zone < ZONES; zone++)
        if (!(SEEN_BY[zone] >> player & 1)) unseen = tiles_union(unseen, p_contents(s, zone));
    return tiles_difference(unseen, s->table.shown);
}
