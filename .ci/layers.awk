# Reads the table of layers, then the facts that .ci/layers lists. Prints what goes the wrong way.

function tree_of(file,    tree) {
  for (tree in trees) if (index(file, tree "/") == 1) return tree
  return ""
}

function part_of(file,    tree, rest) {
  tree = tree_of(file)
  rest = substr(file, length(tree) + 2)
  sub("/.*", "", rest)
  return tree "/" rest
}

function may_use(user, used) {
  return part_of(user) == part_of(used) || rank[part_of(used)] < rank[part_of(user)]
}

function complain(text) {
  if (!said[text]++) print text " (see " table ")"
  failed = 1
}

FNR == NR {
  table = FILENAME
  if (/^#/ || !NF) next
  trees[$1]
  for (i = 2; i <= NF; i++)
    for (j = split($i, names, ","); j > 0; j--) rank[$1 "/" names[j]] = i
  next
}

$1 == "source" && !(part_of($2) in rank) { complain(part_of($2) " has no place among the layers") }
$1 == "includes" && tree_of($2) == tree_of($3) && !may_use($2, $3) { complain($2 " includes " $3) }
$1 == "uses" { uses[$2 " " $3] }
$1 == "defines" { definers[tree_of($2), $3] = definers[tree_of($2), $3] " " $2; built[tree_of($2)] }

END {
  for (tree in trees)
    if (!(tree in built)) complain(tree " has no objects with debugging information in _build")
  for (use in uses) {
    split(use, words, " ")
    allowed = 0
    count = split(definers[tree_of(words[1]), words[2]], files, " ")
    for (i = 1; i <= count; i++) if (may_use(words[1], files[i])) allowed = 1
    # Any library may call the interface of MPI, whichever of ours answers.
    if (count && !allowed && words[2] !~ /^P?MPIX?_/)
      complain(words[1] " uses " words[2] " of " files[1])
  }
  exit failed
}
