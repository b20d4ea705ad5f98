## The rules of tests/loader/.
