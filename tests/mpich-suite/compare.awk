# Prints the counts and the differences. Reads the list of tests, then the results/VENDOR-BUILD files.
# Exits with 1 if a test that passes natively does not pass through the trampoline.
BEGIN { FS = "\t" }
FILENAME == ARGV[1] { tests[++total] = $1; next }
{ verdict[substr(FILENAME, length("results/") + 1), $1] = $2 }

function language_of(test) { return test ~ /^f[0-9]/ ? substr(test, 1, 3) : "C" }

function compare(vendor, build,    i, test, language, native, ours, n, l) {
    for (i = 1; i <= total; i++) {
        test = tests[i]
        language = language_of(test)
        native = verdict[vendor "-native", test]
        ours = verdict[vendor "-" build, test]
        n[language, "tests"]++
        if (native == "pass") {
            n[language, "native"]++
            if (ours == "pass" || ours == "initializer") n[language, ours]++
            else if (ours == "") n[language, "pending"]++
            else {
                n[language, "differ"]++
                differences = differences sprintf("%-17s %-8s %s\n", vendor "-" build, ours, test)
            }
        } else if (native == "unbuilt") {
            n[language, "unbuilt"]++
            if (ours == "pass") n[language, "gained"]++
        }
    }
    for (i = 1; i <= 4; i++) {
        l = languages[i]
        if (n[l, "tests"])
            printf row, l, vendor, build, n[l, "tests"], n[l, "native"] + 0, n[l, "pass"] + 0,
                n[l, "initializer"] + 0, n[l, "differ"] + 0, n[l, "pending"] + 0,
                n[l, "gained"] + 0 " of " n[l, "unbuilt"] + 0
    }
}

# One vendor's binaries on another. A failure counts if the test passes on both of the other sides.
function compare_foreign(side, first, second,    i, test, outcome, n, l) {
    for (i = 1; i <= total; i++) {
        test = tests[i]
        outcome = verdict[side, test]
        if (outcome ~ /fail|timeout/) {
            if (verdict[first, test] verdict[second, test] == "passpass") {
                differences = differences sprintf("%-17s %-8s %s\n", side, outcome, test)
                outcome = "differ"
            } else outcome = "native"
        }
        n[language_of(test), "tests"]++
        n[language_of(test), outcome]++
    }
    for (i = 1; i <= 4; i++) {
        l = languages[i]
        if (n[l, "tests"])
            printf foreign_row, l, side, n[l, "tests"], n[l, "unbuilt"] + 0, n[l, "pass"] + 0,
                n[l, "native"] + 0, n[l, "differ"] + 0, n[l, ""] + 0
    }
}

END {
    split("C f77 f90 f08", languages, " ")
    if (sides ~ /native|late|constant/) {
        row = "%-4s %-8s %-9s %6s %14s %10s %12s %7s %8s %10s\n"
        printf row, "", "vendor", "handles", "tests", "pass natively", "also pass", "initializer", "differ", "not run", "gained"
        compare("mpich", "late"); compare("mpich", "constant")
        compare("openmpi", "late"); compare("openmpi", "constant")
    }
    if (sides ~ /foreign|-on-/) {
        foreign_row = "%-4s %-26s %6s %8s %6s %18s %7s %8s\n"
        printf foreign_row, "", "side", "tests", "unbuilt", "pass", "fail natively too", "differ", "not run"
        count = split(sides, list, " ")
        for (i = 1; i <= count; i++) {
            home = direct = list[i]
            if (sub(/-on-.*/, "-native", home) && sub(/-on-/, "-directly-on-", direct)) compare_foreign(list[i], home, direct)
            if (list[i] ~ /-foreign$/) compare_foreign(list[i], "mpich-native", "openmpi-native")
        }
    }
    if (differences != "") {
        printf "\nDifferences (output in results/SIDE.logs/):\n%s", differences
        exit 1
    }
}
