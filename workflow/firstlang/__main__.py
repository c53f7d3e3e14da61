from firstlang.cli import main

main()
