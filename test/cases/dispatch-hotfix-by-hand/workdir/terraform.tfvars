batch = "20"
