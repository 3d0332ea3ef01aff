environment = "staging"
agent       = "3.2.4"
