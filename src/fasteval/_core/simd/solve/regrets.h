// Regret matching at one node, for eight hands at a time.
//
// This is Discounted CFR+: regrets are discounted and never go below zero. A player's average
// strategy is updated on the opponent's pass, when its reach is at hand.

#define AVERAGE_SCALE 32768.f  // which puts a reach of 1 near the top of a half's range
#define LARGEST_REGRET 60000.f
// Every hand counts as reaching every node this often, and so has a strategy where it never goes.
#define LEAST_REACH 0x1p-22f
#define LEAST_TOTAL 0x1p-100f

// A node's stored numbers on one board.
typedef struct {
    char *regrets, *average;
    const float *lock;
    int actions, vectors;
} Choice;

// What the loops are compiled for.
typedef struct {
    int actions, is_wide, learns, is_locked;
} Form;

INLINE size_t stored_size(int is_wide) { return EIGHT * (is_wide ? sizeof(float) : sizeof(uint16_t)); }

INLINE Floats load_stored(Form form, const char *stored, size_t at) {
    stored += at * stored_size(form.is_wide);
    return form.is_wide ? floats_load((const float *)stored) : load_halves((const uint16_t *)stored);
}

INLINE void store_stored(Form form, char *stored, size_t at, Floats a) {
    stored += at * stored_size(form.is_wide);
    if (form.is_wide) floats_store((float *)stored, a);
    else store_halves((uint16_t *)stored, a);
}

// Each action's part of the total, or equal parts where that is nothing.
INLINE void normalise(Form form, const Floats *weights, Floats *shares) {
    Floats total = weights[0];
    for (int a = 1; a < form.actions; a++) total = plus(total, weights[a]);
    const Floats is_empty = one_where_below(total, floats_splat(LEAST_TOTAL));
    const Floats count = floats_splat((float)form.actions);
    const Floats scale = over(floats_splat(1), larger(total, times(is_empty, count)));
    for (int a = 0; a < form.actions; a++) shares[a] = times(plus(weights[a], is_empty), scale);
}

// The current strategy while learning, and otherwise the average.
INLINE void find_strategy(Form form, Choice choice, size_t at, Floats *stored, Floats *shares) {
    for (int a = 0; a < form.actions; a++)
        stored[a] = load_stored(form, form.learns ? choice.regrets : choice.average, at + a);
    normalise(form, stored, shares);
    for (int a = 0; form.is_locked && a < form.actions; a++) {
        const Floats locked = floats_load(choice.lock + EIGHT * (at + a));
        shares[a] = by_sign(locked, shares[a], locked);
    }
}

// At the opponent's node: its reach after each action. For a fold, that is instead what the fold
// brings the player, less what the player paid to get here.
INLINE void spread_reach(Form form, const Pass *pass, const Decision *node, Choice choice,
                         const float *reach, float *const *after) {
    const Floats prize = floats_splat(node->faces_bet ? node->fold_prize : 1);
    const Floats paid = floats_splat(node->parent_paid);
    const Floats kept = floats_splat(1 - pass->newest_share);
    const Floats added = floats_splat(pass->newest_share * AVERAGE_SCALE);
    float *targets[MOST_ACTIONS];
    for (int a = 0; a < form.actions; a++) targets[a] = after[a];
    for (size_t v = 0, at = 0; v < (size_t)choice.vectors; v++, at += form.actions) {
        Floats stored[MOST_ACTIONS], shares[MOST_ACTIONS];
        find_strategy(form, choice, at, stored, shares);
        const Floats here = floats_load(reach + EIGHT * v);
        const Floats weight = times(plus(here, floats_splat(LEAST_REACH)), added);
        for (int a = 0; a < form.actions; a++) {
            const Floats part = a ? shares[a] : minus(times(shares[a], prize), paid);
            floats_store(targets[a] + EIGHT * v, times(here, part));
            if (!form.learns) continue;
            const Floats old = times(load_stored(form, choice.average, at + a), kept);
            store_stored(form, choice.average, at + a, plus(old, times(weight, shares[a])));
        }
    }
}

// At the player's own node: adds its value to `sums`, given that of each action.
INLINE void gather_values(Form form, const Pass *pass, Choice choice, const float *const *of_action,
                          float *sums) {
    const Floats discount = floats_splat(pass->regret_discount), zero = floats_splat(0);
    const int responds = !form.learns && pass->aim == BEST_RESPONSE;
    const float *sources[MOST_ACTIONS];
    for (int a = 0; a < form.actions; a++) sources[a] = of_action[a];
    for (size_t v = 0, at = 0; v < (size_t)choice.vectors; v++, at += form.actions) {
        Floats stored[MOST_ACTIONS], shares[MOST_ACTIONS], values[MOST_ACTIONS];
        for (int a = 0; a < form.actions; a++) values[a] = floats_load(sources[a] + EIGHT * v);
        Floats value = zero;
        if (!responds || form.is_locked) {
            find_strategy(form, choice, at, stored, shares);
            value = times(shares[0], values[0]);
            for (int a = 1; a < form.actions; a++) value = plus(value, times(shares[a], values[a]));
        }
        if (responds) {
            Floats best = values[0];
            for (int a = 1; a < form.actions; a++) best = larger(best, values[a]);
            value = form.is_locked ? by_sign(floats_load(choice.lock + EIGHT * at), best, value) : best;
        }
        for (int a = 0; form.learns && a < form.actions; a++) {
            const Floats regret = plus(times(stored[a], discount), minus(values[a], value));
            stored[a] = smaller(larger(regret, zero), floats_splat(LARGEST_REGRET));
            store_stored(form, choice.regrets, at + a, stored[a]);
        }
#ifdef FRESH
        if (form.learns) {
            normalise(form, stored, shares);
            value = times(shares[0], values[0]);
            for (int a = 1; a < form.actions; a++) value = plus(value, times(shares[a], values[a]));
        }
#endif
        floats_store(sums + EIGHT * v, plus(floats_load(sums + EIGHT * v), value));
    }
}

// Calls a function with a constant form for the usual nodes, whose loops then unroll.
#define WITH_STORAGE(call, actions, learns, ...)                          \
    (pass->is_wide ? call((Form){actions, 1, learns, 0}, __VA_ARGS__) \
                   : call((Form){actions, 0, learns, 0}, __VA_ARGS__))
#define WITH_ACTIONS(call, actions, ...)                                 \
    (pass->aim == LEARN ? WITH_STORAGE(call, actions, 1, __VA_ARGS__) \
                        : WITH_STORAGE(call, actions, 0, __VA_ARGS__))
#define WITH_FORM(call, ...)                                                                 \
    switch (choice.lock ? 0 : choice.actions) {                                              \
        case 2: WITH_ACTIONS(call, 2, __VA_ARGS__); break;                                   \
        case 3: WITH_ACTIONS(call, 3, __VA_ARGS__); break;                                   \
        case 4: WITH_ACTIONS(call, 4, __VA_ARGS__); break;                                   \
        default:                                                                             \
            call((Form){choice.actions, pass->is_wide, pass->aim == LEARN, choice.lock != NULL}, \
                 __VA_ARGS__);                                                               \
    }

static NOT_INLINE void spread(const Pass *pass, const Decision *node, Choice choice,
                              const float *reach, float *const *after) {
    WITH_FORM(spread_reach, pass, node, choice, reach, after)
}

static NOT_INLINE void gather(const Pass *pass, Choice choice, const float *const *of_action,
                              float *sums) {
    WITH_FORM(gather_values, pass, choice, of_action, sums)
}
