revision = "second"
