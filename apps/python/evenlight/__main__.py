from _evenlight_command import main

main()
