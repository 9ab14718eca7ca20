# awk -v style=1|bash|zsh|fish -v version=VERSION -f fill.awk HELP TEMPLATE
#
# Fills a template from the commands' own --help, so that it cannot drift from them. HELP has the
# text of each after a line `@COMMAND`. In the template, the line `@OPTIONS COMMAND@` becomes that
# command's options, and `@USAGE@` the forms of hsc's command line.

function add(command, name, value, text,    at) {
  at = ++count[command]
  names[command, at] = name
  values[command, at] = value
  texts[command, at] = text
}

# "  --name VALUE    what it does"
function read_option(line,    head, text, words, at) {
  match(line, /  +/)
  head = substr(line, 1, RSTART - 1)
  text = substr(line, RSTART + RLENGTH)
  split(head, words, " ")
  if (text == "likewise")
    text = texts[command, count[command]]
  if (!match(text, /; so are /)) {
    add(command, words[1], words[2], text)
    if (command == "hsc" && (text ~ /^with list/ || words[1] == "--help"))
      add("list", words[1], words[2], text)
    return
  }
  # The line stands for several of hsc's own options.
  text = " " words[1] ", " substr(text, RSTART + RLENGTH) ","
  for (at = 1; at <= count["hsc"]; at++)
    if (index(text, " " names["hsc", at] ","))
      add(command, names["hsc", at], values["hsc", at], texts["hsc", at])
}

# The words that an option's value is one of, or "".
function choices_of(name, value, text,    words) {
  if (name == "--target")
    return "native portable x86-64 x86-64-v2 x86-64-v3 x86-64-v4"
  if (name == "--output-depth")
    return "8 16 24 32 float double"
  words = value ~ /\|/ ? value : ""
  if (value == "" && match(text, /=[a-z]+(\|[a-z]+)+/))
    words = substr(text, RSTART + 1, RLENGTH - 1)
  gsub(/\|/, " ", words)
  return words
}

function kind_of(value, choices) {
  if (choices != "")
    return value == "" ? "optional" : "choice"
  if (value == "FILE" || value == "DIR" || value == "PIPELINE")
    return tolower(value)
  return value == "" ? "none" : "other"
}

function replace(text, old, new,    at, done) {
  for (done = ""; (at = index(text, old)) > 0; text = substr(text, at + length(old)))
    done = done substr(text, 1, at - 1) new
  return done text
}

function roff(text) {
  return replace(replace(text, "-", "\\-"), "'", "\\(aq")
}

# The same quoting suits bash, zsh and fish.
function quoted(text) {
  return "'" replace(text, "'", "'\\''") "'"
}

function print_roff(name, value, text) {
  print ".TP"
  print "\\fB" roff(name) "\\fR" (value == "" ? "" : " \\fI" roff(value) "\\fR")
  print "\\&" roff(text)
}

function print_bash(name, kind, choices) {
  print "      [" name "]=" quoted(kind (choices == "" ? "" : " " choices))
}

function print_zsh(name, value, text, kind, choices,    action) {
  text = "[" replace(replace(text, "[", "\\["), "]", "\\]") "]"
  action = kind == "file" ? "_files" : kind == "dir" ? "_files -/" : " "
  action = kind == "pipeline" ? "_hsc_filters" : choices != "" ? "(" choices ")" : action
  if (kind == "optional")
    text = "=-" text "::form:" action
  else if (kind != "none")
    text = (name ~ /^--/ ? "=" : "+") text ":" value ":" action
  print "      " quoted("*" name text)
}

function print_fish(command, name, text, kind, choices,    words) {
  words = name ~ /^--/ ? "-l " substr(name, 3) : (length(name) == 2 ? "-s " : "-o ") substr(name, 2)
  if (kind == "file")
    words = words " -r -F"
  else if (kind == "dir")
    words = words " -x -a '(__fish_complete_directories)'"
  else if (kind == "pipeline")
    words = words " -x -a '(__hsc_filters)'"
  else if (kind != "none")
    words = words (kind == "optional" ? " -f" : " -x") (choices == "" ? "" : " -a " quoted(choices))
  print "complete -c hsc -n '__hsc_is_in " command "' " words " -d " quoted(text)
}

function print_options(command,    at, name, value, text, choices, kind) {
  if (!count[command]) {
    print FILENAME ":" FNR ": the help has no options of '" command "'" >"/dev/stderr"
    exit 1
  }
  for (at = 1; at <= count[command]; at++) {
    name = names[command, at]
    value = values[command, at]
    text = texts[command, at]
    choices = choices_of(name, value, text)
    kind = kind_of(value, choices)
    if (style == "bash")
      print_bash(name, kind, choices)
    else if (style == "zsh")
      print_zsh(name, value, text, kind, choices)
    else if (style == "fish")
      print_fish(command, name, text, kind, choices)
    else
      print_roff(name, value, text)
  }
}

function print_usage(    at, parts) {
  for (at = 1; at <= usage_count; at++) {
    split(usages[at], parts, /  +/)
    print ".TP"
    print "\\fB" roff(parts[1]) "\\fR"
    print "\\&" roff(parts[2])
  }
}

FNR == NR {
  if (/^@/) {
    command = substr($0, 2)
    is_in_options = 0
  } else if (command == "hsc" && /^(Usage:|      ) hsc /) {
    usages[++usage_count] = substr($0, 8)
  } else if (/^Options/) {
    is_in_options = 1
  } else if (is_in_options && /^  -/) {
    read_option(substr($0, 3))
  }
  next
}

/^ *@OPTIONS [a-z]+@$/ { print_options(substr($2, 1, length($2) - 1)); next }
/^@USAGE@$/ { print_usage(); next }
{ print replace($0, "@VERSION@", version) }
