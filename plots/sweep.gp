# A plan's sweep: a metric with its 95% band and its requirement, over the cost.
#
# $POINTS     STEPS rows for each curve: x, mean, low, high, cost, and 1 if the requirements are met
# CURVE       each curve's name; TIC and $TIC_PLACES: the labels of x
# TITLE, X_NAME, Y_NAME; REQUIREMENT (or "") and its BOUND; IS_SHARE, SHOWS_COST

array COLOURS[7] = [BLUE, ORANGE, GREEN, PURPLE, SKY, GREY, INK]
first(curve) = (curve - 1) * STEPS
last(curve) = curve * STEPS - 1
is_known(value) = value == value
bigger(a, b) = a > b ? a : b
smaller(a, b) = a < b ? a : b

# A share is drawn by its count of nines, on which 100% is out of reach: it stands a step above all else.
nines(share) = -log10(1 - share)
FROM = real(word($POINTS[1], 1))
TO = real(word($POINTS[STEPS], 1))
LOWEST = REQUIREMENT eq "" ? 1e300 : BOUND
HIGHEST = REQUIREMENT eq "" || (IS_SHARE && BOUND >= 1) ? 0 : BOUND
TOP_COST = 0
REACHES_ALL = IS_SHARE && BOUND >= 1
do for [row = 1:POINTS_COUNT] {
    do for [column = 2:4] {
        value = word($POINTS[row], column) eq "NaN" ? NaN : real(word($POINTS[row], column))
        if (is_known(value)) {
            LOWEST = smaller(LOWEST, value)
            if (IS_SHARE && value >= 1) { REACHES_ALL = 1 } else { HIGHEST = bigger(HIGHEST, value) }
        }
    }
    if (word($POINTS[row], 5) ne "NaN") { TOP_COST = bigger(TOP_COST, real(word($POINTS[row], 5))) }
}

if (IS_SHARE) {
    LOWEST = smaller(LOWEST, HIGHEST)
    TOP = floor(nines(HIGHEST) + 1e-6) + 1 + REACHES_ALL
    BOTTOM = floor(nines(LOWEST) + 1e-6)
    y(share) = share >= 1 ? TOP : is_known(share) ? nines(share) : NaN
    set yrange [BOTTOM:TOP + 0.04 * (TOP - BOTTOM)]
    set ytics ()
    do for [count = BOTTOM:TOP] {
        label = sprintf(sprintf("%%.%df", bigger(count - 2, 0)), 100 * (1 - 10.0 ** -count))
        set ytics add ((REACHES_ALL && count == TOP ? "100" : label) . "%%" count)
        # With few decades to show, their insides are labelled too.
        if (TOP - BOTTOM <= 3 && count < TOP - REACHES_ALL) {
            do for [tenths in "5 2"] {
                share = 1 - real(tenths) * 10.0 ** -(count + 1)
                set ytics add (sprintf(sprintf("%%.%df", bigger(count - 1, 0)), 100 * share) . "%%" nines(share))
            }
        }
    }
} else {
    y(value) = value
    set yrange [0:(HIGHEST > 0 ? 1.06 * HIGHEST : 1)]
    set format y (HIGHEST >= 1e4 ? "%.1s%c" : "%g")
}

MARGIN = TO > FROM ? 0.03 * (TO - FROM) : 1
set xrange [FROM - MARGIN:TO + MARGIN]
set xtics ()
do for [i = 1:TIC_COUNT] { set xtics add (TIC[i] real($TIC_PLACES[i])) }

HAS_COST = SHOWS_COST && TOP_COST > 0
set multiplot
set lmargin at screen 0.14
set rmargin at screen 0.97
set tmargin at screen (CURVE_COUNT > 2 ? 0.81 : 0.85)
set bmargin at screen (HAS_COST ? 0.37 : 0.12)
set label 1 TITLE at screen 0.14, 0.96 left textcolor rgb INK font ",15"
set key at screen 0.13, 0.93 left top horizontal Left reverse samplen 3 textcolor rgb INK
set label 2 Y_NAME at screen 0.025, graph 0.5 center rotate by 90 textcolor rgb INK
if (IS_TEXT) {
    unset label 2
}
if (!HAS_COST) {
    set xlabel X_NAME textcolor rgb INK
}

plot for [c = 1:(IS_TEXT ? 0 : CURVE_COUNT)] $POINTS every ::first(c)::last(c) using 1:(y($3)):(y($4)) \
         with filledcurves fillstyle transparent solid 0.2 noborder linecolor rgb COLOURS[c] \
         title (CURVE_COUNT == 1 ? "95% interval" : ""), \
     for [c = 1:CURVE_COUNT] $POINTS every ::first(c)::last(c) using 1:(y($2)) \
         with linespoints linewidth 2 pointtype 6 pointsize (STEPS > 60 ? 0.3 : 0.8) linecolor rgb COLOURS[c] \
         title (CURVE_COUNT == 1 ? "mean" : CURVE[c]), \
     for [c = 1:CURVE_COUNT] $POINTS every ::first(c)::last(c) using 1:($6 > 0 ? y($2) : NaN) \
         with points pointtype 7 pointsize (STEPS > 60 ? 0.3 : 0.8) linecolor rgb COLOURS[c] \
         title (c == 1 && REQUIREMENT ne "" ? "met" : ""), \
     for [i = 1:(REQUIREMENT ne "")] y(BOUND) with lines dashtype 2 linewidth 1.5 linecolor rgb VERMILION \
         title REQUIREMENT

if (HAS_COST) {
    unset label 1
    unset key
    if (!IS_TEXT) {
        set label 2 "cost of a run"
    }
    set tmargin at screen 0.29
    set bmargin at screen 0.11
    set xlabel X_NAME textcolor rgb INK
    DECADE = 10.0 ** floor(log10(TOP_COST / 2))
    STEP = DECADE * (TOP_COST / DECADE > 12 ? 10 : TOP_COST / DECADE > 6 ? 5 : TOP_COST / DECADE > 3 ? 2 : 1)
    CEILING = STEP * ceil(1.02 * TOP_COST / STEP)
    set yrange [0:CEILING]
    unset ytics
    set ytics STEP nomirror out scale 0.5 textcolor rgb INK
    # Steps of 500k reach 1.5M, which needs its decimal.
    NEEDS_DECIMAL = floor(log10(CEILING) / 3 + 1e-6) > floor(log10(STEP) / 3 + 1e-6)
    set format y (STEP < 1000 ? "%g" : NEEDS_DECIMAL ? "%.1s%c" : "%.0s%c")
    plot for [c = 1:CURVE_COUNT] $POINTS every ::first(c)::last(c) using 1:5 \
        with linespoints linewidth 2 pointtype 7 pointsize 0.4 linecolor rgb COLOURS[c]
}
unset multiplot
