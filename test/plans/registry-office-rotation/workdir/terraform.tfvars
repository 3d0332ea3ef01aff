seal = "wax"
