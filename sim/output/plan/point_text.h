/* One point of a plan, in words. Each part ends its lines. */
#pragma once

#include "study/plan/point.h"

/* As append_measure(), without the cents of a large cost. */
void append_estimate(GString *out, Measure measure, double value);

/* "4.2 to 5.1", with no line end; nothing if the ends are the same. */
void append_interval_ends(GString *out, Measure measure, const Interval *interval);

/* What a share of wanted time leaves out of a year, with no line end. */
void append_yearly_downtime(GString *out, double share);

/* The fleet's availability, as a sentence. */
void append_point_answer(GString *out, const Point *point);

/* How many runs it took, and why no more. */
void append_point_runs(GString *out, const Point *point);

/* A line for each requirement; `only_unmet` leaves out those that are met. */
void append_point_rulings(GString *out, const Point *point, bool only_unmet, bool colour);

/* What caused the fleet's downtime, after `opening`; nothing if it had none. */
void append_point_causes(GString *out, const Point *point, const char *opening);

/* The metrics, the causes of downtime and the worst jobs. */
void append_point_details(GString *out, const Point *point);

/* What the runs cannot show, if they saw few outages or none. */
void append_point_caveat(GString *out, const Point *point);

/* `command` is the `hubsim run` command for the point's scenario. */
void append_point_replay(GString *out, const Point *point, const char *command);
