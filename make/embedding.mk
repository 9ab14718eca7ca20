# What programs that embed the runtime need: its public header, and a pkg-config file.
