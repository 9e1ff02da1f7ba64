# Runs before every script. It is given FORMAT ("svg", "png", "pdf" or "text"), WIDTH and HEIGHT.

set encoding utf8
IS_TEXT = FORMAT eq "text"

# In every format, letters are 13 of the picture's pixels high. A PNG has two dots to the pixel, for projectors.
if (FORMAT eq "svg") {
    set terminal svg size WIDTH, HEIGHT dynamic noenhanced font "Arial,13" background "white"
}
if (FORMAT eq "png") {
    set terminal pngcairo size 2 * WIDTH, 2 * HEIGHT noenhanced font "Arial,13" fontscale 1.5 linewidth 2 \
        pointscale 3
}
if (FORMAT eq "pdf") {
    set terminal pdfcairo size WIDTH / 96.0, HEIGHT / 96.0 noenhanced font "Arial,13" fontscale 0.5625 \
        linewidth 1.4 pointscale 1.2
}
if (IS_TEXT) {
    set terminal dumb size WIDTH, HEIGHT noenhanced nofeed
}

# Okabe and Ito's palette, whose colours stay apart under each kind of colour blindness.
BLUE = 0x0072B2
ORANGE = 0xE69F00
GREEN = 0x009E73
PURPLE = 0xCC79A7
SKY = 0x56B4E9
VERMILION = 0xD55E00
YELLOW = 0xF0E442

INK = 0x1F2933
GREY = 0x616E7C
FAINT = 0xE4E7EB

set border 3 linecolor rgb GREY
set tics nomirror out scale 0.5 textcolor rgb INK
if (!IS_TEXT) {
    set grid xtics ytics linetype 1 linecolor rgb FAINT
}
