/* A deadline that often moves or is called off: an engine's timeout, a job's finish.
 *
 * Timers are never taken back. So that they do not pile up, one that is already set for earlier will do, and
 * the alarm is set again when that falls due. */
#pragma once

#include "kernel/queue.h"

typedef struct {
    Millis timer_ms;
    bool has_timer;
} Alarm;

/* A time of NEVER needs no timer. */
static inline void alarm_set(Alarm *alarm, Queue *timers, Timer timer) {
    if (timer.time_ms == NEVER || (alarm->has_timer && alarm->timer_ms <= timer.time_ms)) return;
    *alarm = (Alarm){timer.time_ms, true};
    queue_push(timers, timer);
}

/* One of its timers has fallen due. Gives whether `deadline_ms`, as it now stands, has come. */
static inline bool alarm_rings(Alarm *alarm, Queue *timers, Timer timer, Millis deadline_ms) {
    if (!alarm->has_timer || alarm->timer_ms != timer.time_ms) return false;
    alarm->has_timer = false;
    if (deadline_ms <= timer.time_ms) return true;
    timer.time_ms = deadline_ms;
    alarm_set(alarm, timers, timer);
    return false;
}
