## The rules of include/.
