from plyhall.cli import main

main()
