"""For a shortcut, which can't count on the PATH."""

from cli.launch import main

main()
