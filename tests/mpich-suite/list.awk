# Turns the suite's test lists into "FOLDER/PROGRAM RANKS OPTION..." lines that fit a small machine.
# The first file is `caps`; the others are named FOLDER/testlist or FOLDER/testlist.dtp.
BEGIN { most_ranks = 4; most_gigabytes = 1 }
{ sub(/#.*/, "") }
NF == 0 { next }
FILENAME == ARGV[1] {
    for (i = 2; i <= NF; i++) caps[$1] = caps[$1] " " $i
    next
}
{
    name = FILENAME
    sub(/testlist[.a-z]*$/, $1, name)
    ranks = $2 > most_ranks ? most_ranks : $2
    options = ""
    for (i = 3; i <= NF; i++) {
        if ($i ~ /^xfail=/ || $i ~ /^mem=/ && substr($i, 5) + 0 > most_gigabytes) next
        if ($i ~ /^(arg|resultTest)=|^env=MPIR_CVAR_QMPI/) options = options " " $i
    }
    if (FILENAME ~ /dtp$/) {
        # One line for each of the two element types, at the smallest count above one where there is one.
        if (options ~ /-(count|sendcnt)=/ && options !~ /-(count|recvcnt)=(17|512) / && \
            name !~ /fkeyvaltype|pingping_barrier/) next
        if (variants[name, $3]++) next
        sub(/-testsize=[0-9]+/, "-testsize=4", options)
    }
    own_caps = ""
    for (pattern in caps)
        if (name ~ "^(" pattern ")$") own_caps = own_caps caps[pattern]
    count = split(own_caps, cap, " ")
    for (i = 1; i <= count; i++) {
        if (cap[i] == "omit") next
        else if (cap[i] ~ /^omit=/) { if (index($0, substr(cap[i], 6))) next }
        else if (cap[i] ~ /^ranks=/) ranks = substr(cap[i], 7)
        else {
            split(cap[i], part, "=")
            if (!sub("arg=" part[2] "=[^ ]*", cap[i], options)) options = options " " cap[i]
        }
    }
    line = name " " ranks options
    if (!seen[line]++) print line
}
