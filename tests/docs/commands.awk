# Prints "FILE:LINE<tab>ARGUMENTS" for each peakbench command in Markdown files: in a block, in
# backticks, or in a table whose heading names the program.
function emit(arguments) {
  sub(/(^| +)(#|\||\|\||&&?|2?>|<|;)( .*|$)/, "", arguments)
  gsub(/^ +| +$/, "", arguments)
  print FILENAME ":" FNR "\t" arguments
}

# Variables or a launcher may stand before the program.
function emit_command(text) {
  if (match(text, /(^|[ (])([^ ]*\/)?(peakbench|scripts\/run)( |$)/) && text !~ /^ *(#|cd |mkdir )/) {
    emit(substr(text, RSTART + RLENGTH))
  }
}

FNR == 1 { fenced = table = 0; rest = "" }

/^ *```/ {
  fenced = !fenced
  language = $1
  rest = ""
  next
}

fenced {
  text = rest $0
  rest = ""
  if (sub(/\\$/, "", text)) {
    rest = text
  } else if (language ~ /sh$/ || text ~ /^(\$ )?peakbench( +[-a-z#]|$)/) {
    emit_command(text)
  }
  next
}

!/^\|/ { table = 0 }
/^$/ { rest = "" }

{
  # A span may run over the end of a line, so an open one is kept for the next.
  count = split(rest $0, pieces, "`")
  rest = count > 0 && count % 2 == 0 ? "`" pieces[count] " " : ""
  for (i = 2; i < count; i += 2) {
    if (pieces[i] ~ /^(build\/)?(peakbench|scripts\/run) /) {
      # Prose that only names a command does not show its arguments.
      emit_command(pieces[i] (pieces[i] ~ /^[^ ]+ [a-z]+$/ ? " ..." : ""))
    } else if (table) {
      emit(pieces[i])
    }
  }
}

/^\|.*run `(build\/)?peakbench` with/ { table = 1 }
