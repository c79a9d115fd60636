"""`pushfold app`: the viewer, with a solver behind it.

`serving` opens the sockets. Each request passes the `guard`, and one of the `routes` gives it to a
`worker`, which runs one of the `jobs` in another process. Only that process loads the solvers.
"""
