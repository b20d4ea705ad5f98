## The rules of trampoline/.
