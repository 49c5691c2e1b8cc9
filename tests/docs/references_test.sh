#!/usr/bin/env bash
# What the docs point to exists: linked pages and headings, and the source files that they name.
# shellcheck disable=SC2016 # the backticks are Markdown's
# shellcheck source=tests/setup/harness.sh
source "${BASH_SOURCE[0]%/*}/../setup/harness.sh"

without_code_blocks() { sed '/^```/,/^```/d' "$1"; }

# As GitHub makes them from the headings.
anchors() {
  without_code_blocks "$1" | sed -nE '/^#+ /{s/^#+ //; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p}'
}

# broken_references ROOT prints those of ROOT's pages.
broken_references() (
  cd "$1"
  local page link file path
  for page in *.md docs/*.md; do
    while read -r link; do
      file=$(dirname "$page")/${link%%#*}
      [[ $link != '#'* ]] || file=$page
      if [[ ! -e $file ]] || { [[ $link == *'#'* ]] && ! grep -qxFe "${link#*#}" <(anchors "$file"); }; then
        echo "$page: $link"
      fi
    done < <(without_code_blocks "$page" | grep -oP '\]\(\K(?!https?:)[^)]+')
    while read -r path; do
      [[ -e $path ]] || echo "$page: $path"
    done < <(grep -oP '`\K(core|specs|cpu|gpu|counters|suites|results|cli|tests|docs|cmake|scripts)/[\w./-]*(?=[` ])' "$page")
  done
)

test_none_is_broken() {
  broken_references "$source_dir" >out
  lacks out .
}

test_a_broken_one_is_found() {
  mkdir docs
  cat >README.md <<'END'
[a](docs/a.md#two-words) [b](docs/a.md#comment) [c](docs/c.md) `docs/a.md` `core/gone.h`
END
  cat >docs/a.md <<'END'
## Two, `words`
[a](#two-words) [b](#none) [c](../README.md)
```sh
# comment
```
END
  broken_references . >out
  printf '%s\n' 'README.md: '{docs/a.md#comment,docs/c.md,core/gone.h} 'docs/a.md: #none' | diff - out
}

"$1"
