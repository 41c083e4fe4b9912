from ludo.cli import main

main(prog_name="ludo")
