# Reads the table of layers, then the facts that .ci/layers lists. Prints what goes the wrong way,
# and writes each pair of files of which one uses the other to the file `uses_file`.

function top_of(file) {
  sub("/.*", "", file)
  return file
}

function part_of(tree, file,    rest) {
  rest = substr(file, length(tree) + 2)
  sub("/.*", "", rest)
  return (tree "/" rest) in rank || !((tree "/*") in rank) ? tree "/" rest : tree "/*"
}

function may_use(user, used,    tree) {
  if (top_of(user) == "trampoline" && top_of(used) == "wrapper") return 0
  if (top_of(user) == "wrapper" && top_of(used) == "trampoline") return used ~ "^trampoline/runtime/"
  for (tree in trees)
    if (index(user, tree "/") == 1 && index(used, tree "/") == 1 &&
        part_of(tree, user) != part_of(tree, used) && rank[part_of(tree, used)] >= rank[part_of(tree, user)])
      return 0
  return 1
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

$1 == "source" {
  for (tree in trees)
    if (index($2, tree "/") == 1 && !(part_of(tree, $2) in rank))
      complain(part_of(tree, $2) " has no place among the layers")
  name = $2
  sub(".*/", "", name)
  # Each foreign interface has an interface.h, by which the shared sources are told apart.
  if (name in named && name != "interface.h") complain($2 " has the name of " named[name])
  named[name] = $2
}
$1 == "includes" && !may_use($2, $3) { complain($2 " includes " $3) }
$1 == "uses" { uses[$2 " " $3] }
$1 == "defines" && !seen[$0]++ { definers[top_of($2), $3] = definers[top_of($2), $3] " " $2; built[top_of($2)] }

END {
  for (tree in trees)
    if (!(top_of(tree) in built)) complain(tree " has no objects with debugging information in _build")
  for (use in uses) {
    split(use, words, " ")
    # Any library may call the interface of MPI, whichever of ours answers.
    if (words[2] ~ /^P?MPIX?_/) continue
    allowed = 0
    count = split(definers[top_of(words[1]), words[2]], files, " ")
    for (i = 1; i <= count; i++) if (may_use(words[1], files[i])) allowed = 1
    if (count && !allowed) complain(words[1] " uses " words[2] " of " files[1])
    if (count == 1) print words[1], files[1] >uses_file
  }
  exit failed
}
