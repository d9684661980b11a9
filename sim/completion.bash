# shellcheck shell=bash
# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`. It reads the
# program's own --help.

_texsim_words() {
    local program=${COMP_WORDS[0]} typed=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}
    local help
    if [ "$COMP_CWORD" -eq 1 ]; then
        "$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p' | uniq
    elif [ "$COMP_CWORD" -eq 2 ] && [ "$before" = import ]; then
        "$program" --help | sed -n 's/^  import \([a-z-]*\) .*/\1/p'
    else
        help=$("$program" "${COMP_WORDS[@]:1:2}" --help)
        if [[ $typed == -* ]]; then
            sed -n 's/^  \(--[a-z-]*\) .*/\1/p' <<<"$help"
        else
            # The choices of the option before, such as "both|on-demand".
            awk -v option="$before" '$1 == option && $2 ~ /\|/ { print $2 }' <<<"$help" |
                tr '|' '\n' | grep '^[a-z]'
        fi
    fi
}

_texsim() {
    local word
    COMPREPLY=()
    while read -r word; do
        if [[ -n $word && $word == "${COMP_WORDS[COMP_CWORD]}"* ]]; then
            COMPREPLY+=("$word")
        fi
    done <<<"$(_texsim_words 2>/dev/null)"
}

complete -o default -F _texsim texsim
