/* One column of a profile's sequence, laid along an axis: what a flame chart is made from. */
#ifndef FF_PROFILE_ORDER_H
#define FF_PROFILE_ORDER_H

#include "profile/profile.h"

/* A stretch in which one stack ran. */
typedef struct {
    int64_t start, end;
    uint32_t node;
    uint32_t step; /* its place in the sequence */
} ff_slice;

typedef struct {
    size_t first, count; /* its slices */
    int64_t weight;
    const char *title; /* the sequence's */
} ff_lane_slices;

typedef struct {
    /* By lane, then in order. Those of one lane do not overlap. */
    ff_slice *slices;
    size_t count;
    ff_lane_slices *lanes; /* those that have slices */
    size_t lane_count;
    /* The axis is in ns. Without a clock it is in weight, and each lane starts at 0. */
    bool has_clock;
    int64_t start, end;
} ff_order;

/* The profile must have a sequence, and the column some weight. */
bool ff_order_init(ff_order *order, const ff_profile *profile, int column, GError **error);
void ff_order_clear(ff_order *order);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ff_order, ff_order_clear)

/* Puts the slices of all lanes in one order of time. `lanes` no longer describes them. */
void ff_order_interleave(ff_order *order);

/* The deepest node that is on the stacks of both. */
uint32_t ff_common_caller(const ff_profile *profile, uint32_t a, uint32_t b);

#endif
