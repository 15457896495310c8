/**
 * The scripts know no command, so they never go stale. Each passes the words up to the cursor to
 * this hidden command, and gets `files` or `words`, then a line for each candidate: the word, a
 * tab and its description.
 */
export const COMPLETE = '__complete';

const bash = `_parapet() {
  local line kind='' current=\${COMP_WORDS[COMP_CWORD]} word words=()
  # bash makes words of the = in --option=value and of the colons in an address.
  local -i at joins=0
  for ((at = 1; at < COMP_CWORD; at++)); do
    word=\${COMP_WORDS[at]}
    if [[ $word == = && \${COMP_WORDS[at - 1]} == --* ]]; then continue; fi
    if [[ $word == [:=] ]] && ((\${#words[@]})); then joins=2; fi
    if ((joins)); then words[\${#words[@]} - 1]+=$word; joins+=-1; else words+=("$word"); fi
  done
  [[ $current == = ]] && current=''
  COMPREPLY=()
  while IFS= read -r line; do
    if [[ $kind ]]; then COMPREPLY+=("\${line%%$'\\t'*}"); else kind=$line; fi
  done < <(parapet ${COMPLETE} "\${words[@]}" "$current" 2>/dev/null)
  if [[ $kind == files ]]; then compopt -o default 2>/dev/null; fi
  return 0
}
complete -F _parapet parapet
`;

const zsh = `#compdef parapet
_parapet() {
  local -a lines candidates
  local line
  lines=("\${(@f)$(parapet ${COMPLETE} "\${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)}")
  [[ $PREFIX == --*=* ]] && compset -P 1 '*='
  for line in "\${(@)lines[2,-1]}"; do candidates+=("\${line/$'\\t'/:}"); done
  _describe parapet candidates && return
  [[ $lines[1] == files ]] && _files
}
if [[ $funcstack[1] == _parapet ]]; then _parapet "$@"; else compdef _parapet parapet; fi
`;

const fish = `function __parapet_complete
    set -l words (commandline -opc)
    set -e words[1]
    set -l current (commandline -ct)
    set -l lines (parapet ${COMPLETE} $words "$current" 2>/dev/null); or return
    set -l option (string match -r -- '^--[^=]+=' "$current")
    for line in $lines[2..-1]
        printf '%s%s\\n' "$option" $line
    end
    if test "$lines[1]" = files
        for path in (__fish_complete_path (string replace -r -- '^--[^=]+=' '' "$current"))
            printf '%s%s\\n' "$option" $path
        end
    end
end
complete -c parapet -f -a '(__parapet_complete)'
`;

export const SCRIPTS = { bash, zsh, fish };
export type Shell = keyof typeof SCRIPTS;
