## The rules of tests/commands/.
