"""Gives a program many inputs, each in a fresh copy of this interpreter. Its file is the argument.

Each input on standard input ends with a NUL, and so does each output. It stops at the first input
on which the program fails or prints a NUL.
"""

import os
import runpy
import sys

del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
with open(0, "rb", closefd=False) as all_inputs:
    inputs = all_inputs.read().split(b"\0")[:-1]

for text in inputs:
    with open("firenet.in", "wb") as input_file:
        input_file.write(text)
    child = os.fork()
    if child == 0:
        os.dup2(os.open("firenet.in", os.O_RDONLY), 0)
        os.dup2(os.open("firenet.out", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
        runpy.run_path(sys.argv[0], run_name="__main__")
        sys.exit()
    _, status = os.waitpid(child, 0)
    with open("firenet.out", "rb") as output_file:
        output = output_file.read()
    if status != 0 or b"\0" in output:
        sys.exit(1)
    with open(1, "wb", closefd=False) as all_outputs:
        all_outputs.write(output + b"\0")
