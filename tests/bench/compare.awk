# Reads "ROUND VENDOR SIDE NAME VALUE" and prints a Markdown table: for each name and vendor the
# native median, and how the other sides compare within each round, as median (quartiles).
# With -v by=ratio they are divided by the native value; otherwise it is subtracted.

function quantile(values, count, fraction,    i, j, held) {
  for (i = 2; i <= count; i++)
    for (j = i; j > 1 && values[j - 1] > values[j]; j--) {
      held = values[j]; values[j] = values[j - 1]; values[j - 1] = held
    }
  return values[int(1.5 + fraction * (count - 1))]
}

function cell(row, side,    round, list, native, other) {
  for (round = 1; round <= rounds; round++) {
    native = value[round, row, "native"]
    other = value[round, row, side]
    list[round] = side == "native" ? native : by == "ratio" ? other / native : other - native
  }
  if (rounds == 1) return sprintf("%.0f", list[1])
  if (side == "native") return sprintf("%.1f", quantile(list, rounds, 0.5))
  return sprintf("%.2f (%.2f to %.2f)", quantile(list, rounds, 0.5), quantile(list, rounds, 0.25),
                 quantile(list, rounds, 0.75))
}

{
  row = $4 " | " $2
  if (!(row in seen)) rows[seen[row] = ++row_count] = row
  if (!($3 in seen)) sides[seen[$3] = ++side_count] = $3
  value[$1, row, $3] = $5
  rounds = $1
}

END {
  for (s = 1; s <= side_count; s++) { head = head " " sides[s] " |"; rule = rule "---|" }
  print "| | vendor |" head "\n|---|---|" rule
  for (r = 1; r <= row_count; r++) {
    line = "| " rows[r] " |"
    for (s = 1; s <= side_count; s++) line = line " " cell(rows[r], sides[s]) " |"
    print line
  }
}
