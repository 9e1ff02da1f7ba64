# Splits a Markdown page into steps, as files in the folder `into`, and prints one line for each step:
#   LINE save NAME    LINE.text is a scenario to save as NAME
#   LINE run          LINE.command is a command, and LINE.text what it should print

function begin_step(action) {
    if (text) close(text)
    text = into "/" NR ".text"
    printf "" > text
    print NR, action
}

!fenced && match($0, /^ *```/) {
    fenced = 1
    indent = RLENGTH - 3
    kind = substr($1, 4)
    in_step = (kind == "scn" && NF == 2)
    if (in_step) begin_step("save " $2)
    next
}

!fenced { next }

/^ *``` *$/ { fenced = 0; next }

{ line = substr($0, indent + 1) }

kind == "console" && (continued || line ~ /^\$ /) {
    if (!continued) {
        begin_step("run")
        in_step = 1
        command = into "/" NR ".command"
        line = substr(line, 3)
    }
    print line >> command
    close(command)
    continued = line ~ /\\$/
    next
}

in_step { print line > text }
