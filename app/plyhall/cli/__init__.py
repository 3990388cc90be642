"""The command line: a module or a folder for each command. Commands share only `common`."""
