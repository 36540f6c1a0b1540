# Turns lines of "row tool seconds cpu-seconds peak-KiB" into two Markdown tables: the figures, and the targets.
# A line of "row what number" is a figure that is no time.

function median(values, row, tool,    n, i, j, sorted, value) {
  n = runs[row, tool]
  for (i = 1; i <= n; i++) {
    value = values[row, tool, i]
    for (j = i; j > 1 && sorted[j - 1] > value; j--) sorted[j] = sorted[j - 1]
    sorted[j] = value
  }
  return (sorted[int((n + 1) / 2)] + sorted[int(n / 2) + 1]) / 2
}

function judge(what, value, bound, limit, unit) {
  printf "| %s | %s %s%s | %.*f%s | %s |\n", what, bound, limit, unit, (unit == "" || (unit == " MB" && limit > 10) ? 0 : 2), value, unit,
    ((bound == "at least" ? value >= limit : value <= limit) ? "met" : "**missed**")
}

function ratio(what, row, tool, otherRow, otherTool, bound, limit) {
  if (runs[row, tool] && runs[otherRow, otherTool])
    judge(what, median(wall, row, tool) / median(wall, otherRow, otherTool), bound, limit, "x")
}

# A jar cannot carry the options that size its heap, so the launcher is judged where it was run.
function memory(row, limit,    tool) {
  tool = runs[row, "launcher"] ? "launcher" : "runner"
  if (runs[row, tool]) judge(row ": peak memory", peak[row, tool], "under", limit, " MB")
}

function time(row, limit) {
  if (runs[row, "runner"]) judge(row, median(wall, row, "runner"), "at most", limit, " s")
  if (runs[row, "launcher"]) judge(row ", launcher", median(wall, row, "launcher"), "at most", limit, " s")
}

function number(row, what, bound, limit, unit) {
  if ((row, what) in counted) judge(row ": " what, counted[row, what], bound, limit, unit)
}

# Compares a row such as "3 launches" with that of ten times the number, if there is one.
function tenfold(row,    large) {
  large = row
  if (!sub(/ /, "0 ", large) || !runs[large, "runner"]) return
  ratio(large " / " (row + 0) ": time", large, "runner", row, "runner", "at most", 10)
  judge(large " / " (row + 0) ": memory", peak[large, "runner"] / peak[row, "runner"], "at most", 10, "x")
}

BEGIN { FS = "\t" }

NF == 3 {
  if ($3 + 0 >= counted[$1, $2]) counted[$1, $2] = $3 + 0
  next
}

{
  n = ++runs[$1, $2]
  if (!seen[$1]++) rows[++rowCount] = $1
  if (n == 1) tools[$1, ++toolCount[$1]] = $2
  wall[$1, $2, n] = $3 + 0
  cpu[$1, $2, n] = $4 + 0
  if (n == 1 || $3 < fastest[$1, $2]) fastest[$1, $2] = $3 + 0
  if ($3 > slowest[$1, $2]) slowest[$1, $2] = $3 + 0
  if ($5 * 1024 / 1e6 > peak[$1, $2]) peak[$1, $2] = $5 * 1024 / 1e6
}

END {
  print "| Work | Tool | Runs | Median, s | Range, s | Controller CPU, s | Largest process, MB |"
  print "|---|---|--:|--:|--:|--:|--:|"
  for (r = 1; r <= rowCount; r++)
    for (t = 1; t <= toolCount[row = rows[r]]; t++) {
      tool = tools[row, t]
      printf "| %s | %s | %d | %.2f | %.2f to %.2f | %.2f | %.0f |\n", (t == 1 ? row : ""), tool, runs[row, tool],
        median(wall, row, tool), fastest[row, tool], slowest[row, tool], median(cpu, row, tool), peak[row, tool]
    }

  print "\n| Measure | Target | Measured | |"
  print "|---|---|--:|---|"
  split("16 nodes, first run;16 nodes, re-run", sixteen, ";")
  for (r = 1; r <= 2; r++) {
    row = sixteen[r]
    ratio(row ": Ansible / runner", row, "ansible", row, "runner", "at least", 20)
    ratio(row ": Mitogen / runner", row, "mitogen", row, "runner", "at least", 10)
    ratio(row ": launcher / floor", row, "launcher", row, "floor", "at most", 1.7)
  }
  ratio("2 nodes: Ansible / runner", "2 nodes", "ansible", "2 nodes", "runner", "at least", 10)
  ratio("128 nodes / 16 nodes", "128 nodes", "runner", sixteen[1], "runner", "at most", 9)
  memory("128 nodes", 512)
  time("`--version`", 0.3)
  time("`--syntax-check`", 0.8)
  time("`doctor`, 16 nodes", 5)
  split("runner launcher", ours, " ")
  for (t = 1; t <= 2; t++) {
    tool = ours[t]
    ratio("1 GiB to 2 nodes: " tool " / scp", "1 GiB to 2 nodes", tool, "1 GiB to 2 nodes", "scp", "at most", 2)
    row = "8 nodes x 4 rails"
    ratio(row ": 3461c08 / " tool, row, "3461c08", row, tool, "at least", 3)
    ratio(row ": " tool " / floor", row, tool, row, "floor", "at most", 2)
    ratio("sweep of 128 nodes / 32", "sweep of 128 nodes", tool, "sweep of 32 nodes", tool, "at most", 4)
  }
  row = "1,024 nodes x 8 rails, simulated"
  number(row, "rounds", "at most", 40, "")
  number(row, "threads", "at most", 1024, "")
  number(row, "results", "under", 200, " MB")
  time("`report` on 1,024 nodes", 10)
  time("`compare` on 1,024 nodes", 10)
  number("`report` on 1,024 nodes", "report.html", "under", 5, " MB")
  memory("1 GiB to 2 nodes", 256)
  for (r = 1; r <= rowCount; r++) tenfold(rows[r])
}
