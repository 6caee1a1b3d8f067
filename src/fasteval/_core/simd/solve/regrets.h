// Regret matching at one node, for eight hands at a time.
//
// This is Discounted CFR (Brown and Sandholm, 2019). A player's average strategy is updated on the
// opponent's pass, when its reach is at hand, and can be read only after the first iteration.

#define LARGEST_HALF 65504.f
#define AVERAGE_SCALE 0x1p15f  // which puts a reach of 1 near the top of a half's range
#define LEAST_ADDED 0x1p-12f   // to the average, so that a hand has a strategy where it never goes
// Floors while learning. They let every total divide, and avoid subnormal floats, which are slow.
#define LEAST_WEIGHT 0x1p-36f
#define LEAST_REACH 0x1p-40f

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

#define EACH_ACTION(a) for (int a = 0; a == 0 || a < form.actions; a++)
#define EACH_LATER_ACTION(a) for (int a = 1; a < form.actions; a++)

INLINE void add_floats(float *sum, Floats a) { floats_store(sum, plus(floats_load(sum), a)); }

INLINE size_t stored_size(int is_wide) {
    return EIGHT * (is_wide ? sizeof(float) : sizeof(uint16_t));
}

INLINE Floats load_stored(Form form, const char *stored, size_t at) {
    stored += at * stored_size(form.is_wide);
    return form.is_wide ? floats_load((const float *)stored)
                        : load_halves((const uint16_t *)stored);
}

INLINE void store_stored(Form form, char *stored, size_t at, Floats a) {
    stored += at * stored_size(form.is_wide);
    if (form.is_wide) floats_store((float *)stored, a);
    else store_halves((uint16_t *)stored, a);
}

// Regret matching: weights in proportion to the positive numbers. Returns their total.
INLINE Floats find_weights(Form form, Choice choice, size_t at, const Floats *numbers,
                           Floats *weights) {
    EACH_ACTION(a) {
        weights[a] = form.learns ? larger(numbers[a], floats_splat(LEAST_WEIGHT)) : numbers[a];
        if (!form.is_locked) continue;
        const Floats locked = floats_load(choice.lock + EIGHT * (at + a));
        weights[a] = by_sign(locked, weights[a], locked);
    }
    Floats total = weights[0];
    EACH_LATER_ACTION(a) total = plus(total, weights[a]);
    return total;
}

// The regrets while learning, and otherwise the average.
INLINE void load_numbers(Form form, Choice choice, size_t at, Floats *numbers) {
    EACH_ACTION(a)
    numbers[a] = load_stored(form, form.learns ? choice.regrets : choice.average, at + a);
}

INLINE Floats mixed(Form form, Choice choice, size_t at, const Floats *numbers,
                    const Floats *values) {
    Floats weights[MOST_ACTIONS];
    const Floats total = find_weights(form, choice, at, numbers, weights);
    Floats sum = times(weights[0], values[0]);
    EACH_LATER_ACTION(a) sum = plus(sum, times(weights[a], values[a]));
    return over(sum, total);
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
    EACH_ACTION(a) targets[a] = after[a];
    for (size_t v = 0, at = 0; v < (size_t)choice.vectors; v++, at += form.actions) {
        Floats weights[MOST_ACTIONS], here = floats_load(reach + EIGHT * v);
        load_numbers(form, choice, at, weights);
        const Floats scale =
            over(floats_splat(1), find_weights(form, choice, at, weights, weights));
        const Floats newest = plus(times(here, added), floats_splat(LEAST_ADDED));
        if (form.learns) here = larger(here, floats_splat(LEAST_REACH));
        EACH_ACTION(a) {
            const Floats share = times(weights[a], scale);
            floats_store(targets[a] + EIGHT * v,
                         times(here, a ? share : minus(times(share, prize), paid)));
            if (!form.learns) continue;
            const Floats old = times(load_stored(form, choice.average, at + a), kept);
            store_stored(form, choice.average, at + a, plus(old, times(newest, share)));
        }
    }
}

INLINE void update_regrets(Form form, const Pass *pass, Choice choice, const float *const *sources,
                           float *sums) {
    const Floats discount = floats_splat(pass->regret_discount), half = floats_splat(0.5f);
    for (size_t v = 0, at = 0; v < (size_t)choice.vectors; v++, at += form.actions) {
        Floats regrets[MOST_ACTIONS], values[MOST_ACTIONS];
        EACH_ACTION(a) values[a] = floats_load(sources[a] + EIGHT * v);
        load_numbers(form, choice, at, regrets);
        const Floats value = mixed(form, choice, at, regrets, values);
        EACH_ACTION(a) {  // a negative regret is halved
            const Floats kept = larger(times(regrets[a], discount), times(regrets[a], half));
            const Floats regret = minus(plus(kept, values[a]), value);
            store_stored(form, choice.regrets, at + a, smaller(regret, floats_splat(LARGEST_HALF)));
        }
        add_floats(sums + EIGHT * v, times(value, half));
    }
}

// At the player's own node: adds its value to `sums`, given that of each action.
//
// While learning, that is the mean of its values before and after the update. Earlier choices then
// lag less behind later ones, and a flop needs about a quarter fewer iterations.
INLINE void gather_values(Form form, const Pass *pass, Choice choice, const float *const *of_action,
                          float *sums) {
    const int responds = !form.learns && pass->aim == BEST_RESPONSE;
    const float *sources[MOST_ACTIONS];
    EACH_ACTION(a) sources[a] = of_action[a];
    if (form.learns) update_regrets(form, pass, choice, sources, sums);
    for (size_t v = 0, at = 0; v < (size_t)choice.vectors; v++, at += form.actions) {
        Floats numbers[MOST_ACTIONS], values[MOST_ACTIONS];
        EACH_ACTION(a) values[a] = floats_load(sources[a] + EIGHT * v);
        Floats value = values[0];
        if (responds) EACH_LATER_ACTION(a) value = larger(value, values[a]);
        if (!responds || form.is_locked) {
            load_numbers(form, choice, at, numbers);
            const Floats played = mixed(form, choice, at, numbers, values);
            value =
                responds ? by_sign(floats_load(choice.lock + EIGHT * at), value, played) : played;
        }
        add_floats(sums + EIGHT * v, form.learns ? times(value, floats_splat(0.5f)) : value);
    }
}

// Calls a function with a constant form for the usual nodes, whose loops then unroll.
#define WITH_STORAGE(call, actions, learns, ...)                      \
    (pass->is_wide ? call((Form){actions, 1, learns, 0}, __VA_ARGS__) \
                   : call((Form){actions, 0, learns, 0}, __VA_ARGS__))
#define WITH_ACTIONS(call, actions, ...)                              \
    (pass->aim == LEARN ? WITH_STORAGE(call, actions, 1, __VA_ARGS__) \
                        : WITH_STORAGE(call, actions, 0, __VA_ARGS__))
#define WITH_FORM(call, ...)                                                                     \
    switch (choice.lock ? 0 : choice.actions) {                                                  \
        case 2:                                                                                  \
            WITH_ACTIONS(call, 2, __VA_ARGS__);                                                  \
            break;                                                                               \
        case 3:                                                                                  \
            WITH_ACTIONS(call, 3, __VA_ARGS__);                                                  \
            break;                                                                               \
        case 4:                                                                                  \
            WITH_ACTIONS(call, 4, __VA_ARGS__);                                                  \
            break;                                                                               \
        default:                                                                                 \
            call((Form){choice.actions, pass->is_wide, pass->aim == LEARN, choice.lock != NULL}, \
                 __VA_ARGS__);                                                                   \
    }

static NOT_INLINE void spread(const Pass *pass, const Decision *node, Choice choice,
                              const float *reach, float *const *after) {
    WITH_FORM(spread_reach, pass, node, choice, reach, after)
}

static NOT_INLINE void gather(const Pass *pass, Choice choice, const float *const *of_action,
                              float *sums) {
    WITH_FORM(gather_values, pass, choice, of_action, sums)
}
