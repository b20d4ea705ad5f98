## The rules of tests/unit/.
