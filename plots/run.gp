# The picture of one run. sim/output/show/ lays it out; this file decides how each thing looks.
#
# Places are from the top left, in pixels or characters. An ink is a place in INKS, which holds their names.
#   $BOXES          left, top, right, bottom, ink
#   $POINTS         x, y
#   $AREAS, $LINES  first and last row of $POINTS (from 0), ink
#   $MARKS          x, y, ink
#   $LABELS         x, y, ink, style, alignment; the words are in TEXTS

# Each ink has a colour, and a character for the terminal. A mark also has a shape, so colour is never alone.
colour_TEXT = INK;              glyph_TEXT = ""
colour_QUIET = GREY;            glyph_QUIET = ""
colour_GRID = FAINT;            glyph_GRID = ""
colour_AXIS = 0x9AA5B1;         glyph_AXIS = "─"
colour_LANE = 0xF3F5F7;         glyph_LANE = "·"

colour_OTHER_JOB = 0xB8C4D0;    glyph_OTHER_JOB = "-"
colour_JOB_1 = BLUE;            glyph_JOB_1 = "="
colour_JOB_2 = GREEN;           glyph_JOB_2 = "#"
colour_JOB_3 = PURPLE;          glyph_JOB_3 = "+"
colour_JOB_4 = SKY;             glyph_JOB_4 = "%"
colour_JOB_5 = 0x332288;        glyph_JOB_5 = "@"
colour_JOB_6 = 0xBBBB66;        glyph_JOB_6 = "&"
colour_ORPHAN = VERMILION;      glyph_ORPHAN = "!"

colour_OVER = ORANGE;           glyph_OVER = "^"
colour_CUT = YELLOW;            glyph_CUT = "~"
colour_CUT_NOTICED = 0xC2B522;  glyph_CUT_NOTICED = "≈"
colour_DOWN = 0x616E7C;         glyph_DOWN = "x"
colour_DOWN_NOTICED = INK;      glyph_DOWN_NOTICED = "X"
colour_ABSENT = 0xFFFFFF;       glyph_ABSENT = " "

colour_HEAT_1 = 0xD3E6F3;       glyph_HEAT_1 = "▁"
colour_HEAT_2 = 0xA3CBE5;       glyph_HEAT_2 = "▂"
colour_HEAT_3 = 0x6FAED5;       glyph_HEAT_3 = "▄"
colour_HEAT_4 = 0x3990C4;       glyph_HEAT_4 = "▆"
colour_HEAT_5 = BLUE;           glyph_HEAT_5 = "█"

colour_LOST = VERMILION;        glyph_LOST = "▼";       shape_LOST = 11
colour_AT_RISK = ORANGE;        glyph_AT_RISK = "◆";    shape_AT_RISK = 13
colour_SAFE = GREEN;            glyph_SAFE = "○";       shape_SAFE = 6

colour_PRODUCED = INK;          glyph_PRODUCED = ""
colour_DISTINCT = 0x9CCFEE;     glyph_DISTINCT = "░"
colour_DUPLICATE = VERMILION;   glyph_DUPLICATE = "█"
colour_SKIPPED = PURPLE;        glyph_SKIPPED = "▓"
colour_BACKLOG = ORANGE;        glyph_BACKLOG = "▒"

colour(ink) = value("colour_" . INKS[int(ink)])
glyph(ink) = value("glyph_" . INKS[int(ink)])
shape(ink) = value("shape_" . INKS[int(ink)])
field(row, column) = real(word(row, column))

unset border
unset tics
unset grid
unset key
set margins at screen 0, at screen 1, at screen 0, at screen 1
set xrange [0 : WIDTH - IS_TEXT]
set yrange [HEIGHT - IS_TEXT : 0]

# Styles: plain, heading, title, and black or white over a box.
array FONTS[4] = ["Arial,13", "Arial Bold,13", "Arial Bold,18", "Arial,12"]
brightness(rgb) = 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255)
text_colour(ink, style) = style < 4 ? colour(ink) : brightness(colour(ink)) < 135 ? 0xFFFFFF : INK

do for [i = 1 : LABELS_COUNT] {
    row = $LABELS[i]
    style = int(field(row, 4))
    set label i TEXTS[i] at field(row, 1), field(row, 2) front font FONTS[style] \
        textcolor rgb text_colour(field(row, 3), style)
    if (field(row, 5) == 1) { set label i center }
    if (field(row, 5) == 2) { set label i right }
}

# gnuplot fails on a layer that has no data, so the command is put together from those that have.
layer(count, command) = count > 0 ? ", " . command : ""

if (IS_TEXT) {
    array STRIPES[INKS_COUNT]
    do for [ink = 1 : INKS_COUNT] {
        STRIPES[ink] = ""
        do for [column = 1 : WIDTH] { STRIPES[ink] = STRIPES[ink] . glyph(ink) }
    }
    # Outside a box its stripe is empty, not undefined: gnuplot 5.4 crashes on labels that are all undefined.
    stripe(ink, length, inside) = inside ? substr(STRIPES[int(ink)], 1, int(length)) : ""
    layers = layer(BOXES_COUNT, 'for [y = 0 : HEIGHT - 1] $BOXES \
                 using 1:(y):(stripe($5, $3 - $1, $2 <= y && y < $4)) with labels left') . \
             layer(MARKS_COUNT, '$MARKS using 1:2:(glyph($3)) with labels left')
} else {
    set style fill solid noborder
    layers = layer(BOXES_COUNT, '$BOXES using 1:2:1:3:2:4:(colour($5)) with boxxyerror fillcolor rgb variable') . \
             layer(AREAS_COUNT, 'for [i = 1 : AREAS_COUNT] $POINTS \
                 every ::field($AREAS[i], 1)::field($AREAS[i], 2) \
                 with filledcurves closed fillcolor rgb colour(field($AREAS[i], 3))') . \
             layer(LINES_COUNT, 'for [i = 1 : LINES_COUNT] $POINTS \
                 every ::field($LINES[i], 1)::field($LINES[i], 2) \
                 with lines linewidth 1.5 linecolor rgb colour(field($LINES[i], 3))') . \
             layer(MARKS_COUNT, '$MARKS using 1:2:(shape($3)):(colour($3)) \
                 with points pointtype variable linewidth 1.5 linecolor rgb variable')
}
evaluate "plot NaN" . layers
