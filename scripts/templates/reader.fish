# Fish completion for reader. @NOTICE@

function __reader_look_up
    switch $argv[1]
@TABLE@
        case '*'
            return 1
    end
    return 0
end

function __reader_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l command reader
    for word in (string match -v -- '-*' $words[2..])
        __reader_look_up "$command $word" >/dev/null; and set command "$command $word"
    end
    set -l previous $words[-1]
    set -l prefix ''
    if set -l parts (string match -r -- '^(--[^=]+)=(.*)' "$current")
        set prefix $parts[2]=
        set previous $parts[2]
        set current $parts[3]
    end
    if string match -q -- '--*' $previous; and set -l offers (__reader_look_up "$command $previous")
        set -q offers[1]; or set offers (__fish_complete_path "$current")
        string join \n -- $prefix$offers
    else if string match -q -- '-*' "$current"
        __reader_look_up "$command -"
    else
        __reader_look_up $command
        test $command = reader; or __fish_complete_path "$current"
    end
end

complete --command reader --no-files --arguments '(__reader_complete)'
