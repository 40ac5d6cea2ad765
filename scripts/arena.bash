# shellcheck shell=bash
# The program writes its own completion, so that it knows every command, flag and game.
eval "$(arena --bash-completion)"
