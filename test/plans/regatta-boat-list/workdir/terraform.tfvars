boats = ["heron", "osprey", "tern"]
