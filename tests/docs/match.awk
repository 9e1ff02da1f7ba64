# usage: awk -f match.awk SHOWN PRINTED
# Succeeds if the lines agree, where a line of "..." in SHOWN stands for any lines. Spaces at the end of a line, and
# blank lines at the very end, do not count.

{ sub(/[ \t]+$/, "") }
FILENAME == ARGV[1] { shown[++shown_count] = $0; next }
{ printed[++printed_count] = $0 }

END {
    while (shown_count && shown[shown_count] == "") shown_count--
    while (printed_count && printed[printed_count] == "") printed_count--
    s = p = 1
    while (p <= printed_count) {
        if (s <= shown_count && shown[s] ~ /^ *\.\.\.$/) {
            after_gap = ++s
            gap_end = p
        } else if (s <= shown_count && shown[s] "" == printed[p] "") {
            s++
            p++
        } else if (after_gap) {
            s = after_gap
            p = ++gap_end
        } else {
            exit 1
        }
    }
    while (s <= shown_count && shown[s] ~ /^ *\.\.\.$/) s++
    exit s <= shown_count
}
