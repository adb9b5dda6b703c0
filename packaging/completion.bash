# Completion for linkcable. The words come from its help, and anything else is a file.
_linkcable() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    demo) choices='gb gba ngp' ;;
    --model) choices='dmg cgb ngp ngpc' ;;
    --players) choices='1 2 3 4' ;;
    --cable) choices=$("$1" --help | sed -n '/^  --cable/{n;s/,\| or//g;p}') ;;
    esac
    if [[ $word == -* ]]; then
        choices="--help --version $("$1" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p')"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
    if [[ $COMP_CWORD == 1 && $word != -* ]]; then
        compopt -o filenames 2>/dev/null
        choices=$("$1" --help | sed -n 's/^  linkcable \([a-z]\+\).*/\1/p')
        mapfile -t COMPREPLY < <(compgen -W "$choices" -f -- "$word")
    fi
}
complete -o default -F _linkcable linkcable
