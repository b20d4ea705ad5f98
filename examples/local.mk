## The rules of examples/.
