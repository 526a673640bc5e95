from masthead.cli.app import main

main()
