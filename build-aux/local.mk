## The rules of build-aux/.
